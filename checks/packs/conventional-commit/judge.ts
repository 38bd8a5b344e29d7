import type { LintOptions, QualifiedRules } from "@commitlint/types";
import { parseCommitMessage, subjectOf } from "../../formats/commit-message.js";
import { oddSpaceNote } from "../../formats/odd-space.js";
import type { Finding } from "../../kit/index.js";
import type { Settings } from "./options.js";
import { cureFor, rulesInForce } from "./rules.js";

/** The parser calls itself for each line of a footer, and some patterns are quadratic within a line. */
export const MOST_LINES = 4000;
export const LONGEST_LINE = 4000;

export const LIMITS: string = `${MOST_LINES} lines, each of at most ${LONGEST_LINE} characters`;

/** Where the parser of config-conventional differs from the one that commitlint falls back on. */
const CONVENTIONAL_PARSER = {
  headerPattern: /^(\w*)(?:\((.*)\))?!?: (.*)$/,
  breakingHeaderPattern: /^(\w*)(?:\((.*)\))?!: (.*)$/,
  noteKeywords: ["BREAKING CHANGE", "BREAKING-CHANGE"],
};

export async function judgeWith(settings: Settings): Promise<(text: string) => Promise<Finding[]>> {
  const { lint } = await import("./commitlint.js");
  const rules = rulesInForce(settings);
  const patterns = (settings.ignores ?? []).map((source) => new RegExp(source));
  const shared = {
    defaultIgnores: settings.defaultIgnores,
    parserOpts: parserOptions(settings),
    plugins: { own: { rules: { "trailer-exists": trailerExists } } },
  } as LintOptions;
  const help = settings.helpUrl ? ` See ${settings.helpUrl}` : "";

  return async (text) => {
    if (text.trim() === "") return [];
    let tooLarge = false;
    // Asked last, so a message that is passed over anyway may have any size.
    const isTooLarge = (): boolean => {
      const lines = text.trimEnd().split("\n");
      tooLarge = lines.length > MOST_LINES || lines.some(({ length }) => length > LONGEST_LINE);
      return tooLarge;
    };
    const ignores = [() => patterns.some((pattern) => pattern.test(text)), isTooLarge];
    const { errors, warnings } = await lint(text, rules as QualifiedRules, { ...shared, ignores });
    if (tooLarge) {
      const hint = "Shorten or wrap it. Logs and data belong in files.";
      return [{ code: "message-past-limits", message: `A message may have ${LIMITS}.`, hint }];
    }
    // Commitlint finds neither part in a header of another form, and says only that each is empty.
    const missing = errors.filter(({ name }) => name === "type-empty" || name === "subject-empty");
    const cause = (name: string): string =>
      missing.length === 2 && name.match(/^(type|subject)-empty$/)
        ? ` The first line is not of the form type(scope): subject.${oddSpaceNote(subjectOf(text))}`
        : "";
    return [...errors, ...warnings].map(({ name, level, message }) => ({
      code: name,
      severity: level === 1 ? "warning" : "error",
      message: `${message.charAt(0).toUpperCase()}${message.slice(1)}.${cause(name)}`,
      hint: cureFor(name, rules[name]) + help,
    }));
  };
}

function parserOptions({
  preset,
  parser = preset === "none" ? "angular" : "conventional",
  headerPattern,
  headerCorrespondence,
  issuePrefixes,
  noteKeywords,
}: Settings): object {
  return {
    ...(parser === "conventional" && CONVENTIONAL_PARSER),
    ...(headerPattern !== undefined && { headerPattern: new RegExp(headerPattern) }),
    ...(noteKeywords?.length && { noteKeywords }),
    headerCorrespondence,
    // An empty list would make a reference of every word.
    issuePrefixes: issuePrefixes?.length ? issuePrefixes : [/(?!)/],
    // No rule reads what it finds, and it is quadratic in white space.
    revertPattern: undefined,
  };
}

/** Commitlint's own starts `git interpret-trailers --parse` for each message, which skips comments and stops at `---`. */
function trailerExists({ raw }: { raw?: string | null }, when = "always", value = ""): [boolean, string] {
  const [above = ""] = (raw ?? "").split(/^---\s/m, 1);
  const { trailers } = parseCommitMessage(above.replace(/^#.*\n?/gm, ""));
  const found =
    value === "" || trailers.some((trailer) => `${trailer.key}: ${trailer.value}`.startsWith(value));
  const wanted = when !== "never";
  return [found === wanted, `message ${wanted ? "must" : "must not"} have \`${value}\` trailer`];
}
