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
    return { negated, forms: spellOut(negated ? pattern.slice(1) : pattern).map(toRegExp) };
  });
  // A list that opens with an exception means "everything but".
  const otherwise = rules[0]?.negated ?? false;
  return (path) => {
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
  return new RegExp(source.replace(/\\?\uFFFF(?=[\da-f]{4})/g, "\\u"), "s");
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
  const forms = patterns.filter((pattern) => /[*?{]/.test(pattern)).map(toRegExp);
  return (name) => patterns.includes(name) || forms.some((form) => form.test(name));
}
