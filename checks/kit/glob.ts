import micromatch from "micromatch";

export type Matcher = (path: string) => boolean;

/**
 * Matches repository paths as `.gitignore` would. A pattern without a slash matches at any depth, a
 * leading slash anchors it, and a trailing slash or a plain folder name covers everything below.
 * A pattern that starts with `!` takes back what earlier ones matched.
 */
export function globMatcher(patterns: readonly string[]): Matcher {
  const rules = patterns.map((pattern) => {
    const negated = pattern.startsWith("!") && !pattern.startsWith("!(");
    return { negated, forms: spellOut((negated ? pattern.slice(1) : pattern).normalize()).map(toRegExp) };
  });
  // A list that opens with an exception means "everything but".
  const otherwise = rules[0]?.negated ?? false;
  // An accent may be one character or two, and both look the same.
  const hasAccents = patterns.some((pattern) => /[^\0-~]/.test(pattern));
  return (given) => {
    const path = hasAccents ? given.normalize() : given;
    const rule = rules.findLast(({ forms }) => forms.some((form) => form.test(path)));
    return rule === undefined ? otherwise : !rule.negated;
  };
}

/** A pattern that matches the path itself, or what lies below it, whatever characters it holds. */
export function literalGlob(path: string): string {
  return `/${path.replace(/[\\*?[\]{}()!+@|]/g, "\\$&")}`;
}

function spellOut(pattern: string): string[] {
  const folderOnly = pattern.endsWith("/");
  const trimmed = folderOnly ? pattern.slice(0, -1) : pattern;
  const glob = trimmed.includes("/") ? trimmed.replace(/^\.?\//, "") : `**/${trimmed}`;
  if (glob === "" || trimmed === "" || trimmed === "." || glob === ".") return pattern === "" ? [] : ["**"];
  if (folderOnly) return [`${glob}/**/*`];
  // `*.js` must not take in the files of a folder named `next.js`.
  const lastName = glob.slice(glob.lastIndexOf("/") + 1);
  return /[*?]/.test(hideLiterals(lastName)) ? [glob] : [glob, `${glob}/**/*`];
}

/** Checks tend to share their globs. */
const compiled = new Map<string, RegExp>();

function toRegExp(glob: string): RegExp {
  const regExp = compiled.get(glob) ?? compile(glob);
  compiled.set(glob, regExp);
  return regExp;
}

function compile(glob: string): RegExp {
  // Most globs only name file endings, and the library takes milliseconds to load.
  const [, one, several] = /^\*\*\/\*\.(?:(\w+)|\{(\w+(?:,\w+)+)\})$/.exec(glob) ?? [];
  if (one ?? several) return new RegExp(`\\.(?:${one ?? several?.replaceAll(",", "|")})$`);
  // Parentheses are part of a name, as in `app/(shop)/**`, unless they belong to an extglob.
  const escaped = hideLiterals(glob).replace(/(?<![?*+@!])\(([^()|]*)\)/g, "\\($1\\)");
  const { source } = micromatch.makeRe(escaped, { dot: true, nonegate: true, windows: false });
  // The `s` flag lets `**` cross a name that holds a line break.
  return new RegExp(withoutRetries(source.replace(/\\?\uFFFF(?=[\da-f]{4})/g, "\\u")), "s");
}

/** A `*`, and in group 1 the characters between it and another `*` of the same name. */
const BETWEEN_STARS =
  /\[\^\/\]\*\?((?:\\[^/]|\[\^\/\]|\[[\w-]+\]|\(\?:\\\[[\w-]+\\\]\|\[[\w-]+\]\)|[^\\()[\]{}|*+?^$./])+?)(?=\[\^\/\]\*\?)/g;

/** The first place where those characters fit is as good as any. To try the others, each `*` multiplies the time. */
function withoutRetries(source: string): string {
  return source.replace(BETWEEN_STARS, "(?:(?!$1)[^/])*$1");
}

export const LONGEST_GLOB = 4096;
/** The `**` and the groups in brackets that follow each other. Each multiplies the ways to try a path. */
export const MOST_GLOB_CHOICES = 10;

/** What a glob that a person wrote must be, if it is not. It completes the sentence "… must be". */
export function globFault(glob: string): string | undefined {
  if (glob.length > LONGEST_GLOB) return `a glob of at most ${LONGEST_GLOB.toLocaleString("en")} characters`;
  if (/^[“‘„].*[”’“]$/s.test(glob)) return "a glob in straight quotes";
  let [depth, choices] = [0, 0];
  for (const [mark] of glob.matchAll(/\\.|\*\*+|[{}()]/gs)) {
    if (mark === "}" || mark === ")") depth = Math.max(depth - 1, 0);
    else if (mark[0] !== "\\" && depth === 0) choices++;
    if (mark === "{" || mark === "(") depth++;
  }
  return choices > MOST_GLOB_CHOICES
    ? `a glob with at most ${MOST_GLOB_CHOICES} ** and groups in a row`
    : undefined;
}

/**
 * Swaps characters that stand for themselves for their codes, behind a Unicode noncharacter. micromatch
 * drops double quotes, misreads `$$` and `^^`, and never returns from a pattern that ends in four backslashes.
 */
function hideLiterals(glob: string): string {
  return glob.replace(/\\[^/]|\\$|["$]|(?<!\[)\^/g, (literal) => {
    const code = literal.charCodeAt(literal.length - 1);
    return `\uFFFF${code.toString(16).padStart(4, "0")}`;
  });
}

/** Matches whole names, such as branches and logins. `renovate[bot]` matches itself. */
export function nameMatcher(patterns: readonly string[]): Matcher {
  const names = patterns.map((pattern) => pattern.normalize());
  const forms = names.filter((pattern) => /[*?{]/.test(pattern)).map(toRegExp);
  return (name) => names.includes(name.normalize()) || forms.some((form) => form.test(name.normalize()));
}
