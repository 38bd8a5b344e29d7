// Commitlint's rules: what each takes as its value, and how a message comes to meet it.
import preset from "@commitlint/config-conventional";
import type { CodeHelp } from "../../kit/index.js";

export type Entry = readonly unknown[];
type Rules = Readonly<Record<string, Entry>>;
export type Takes = "nothing" | "length" | "text" | "texts" | "cases" | "scopes" | "scope-cases";

interface Rule {
  takes: Takes;
  /** Finishes "The rule is about …". */
  about: string;
  always: string;
  /** Absent where commitlint ignores the condition. */
  never?: string;
}

const rule = (takes: Takes, about: string, always: string, never?: string): Rule => ({
  takes,
  about,
  always,
  never,
});

const FORM = '"type(scope): subject", as in "fix(api): keep the header row"';

const KINDS: Readonly<Record<string, (part: string) => Rule>> = {
  case: (part) =>
    rule(
      part === "scope" ? "scope-cases" : "cases",
      `the letter case of the ${part}`,
      `Write the ${part} in a case that the rule names.`,
      `Write the ${part} in a case that the rule does not name, which usually means a small first letter. Text in quotes or backticks is passed over.`,
    ),
  empty: (part) =>
    rule(
      "nothing",
      `whether there is a ${part}`,
      `Remove the ${part}.`,
      {
        body: "Add a body below a blank line.",
        footer: 'Add a footer below a blank line, such as "Refs #12".',
      }[part] ?? `Write the first line as ${FORM}.`,
    ),
  enum: (part) =>
    rule(
      part === "scope" ? "scopes" : "texts",
      `which ${part}s are allowed`,
      `Use one of the listed ${part}s.`,
      `Use a ${part} that is not listed.`,
    ),
  "full-stop": (part) =>
    rule(
      "text",
      `the last character of the ${part}`,
      `End the ${part} with a full stop.`,
      `Remove the full stop that ends the ${part}.`,
    ),
  "leading-blank": (part) =>
    rule(
      "nothing",
      `the line above the ${part}`,
      `Put a blank line above the ${part}.${part === "footer" ? " The footer starts at the first line with an issue reference or BREAKING CHANGE." : ""}`,
      `Remove the blank line above the ${part}.`,
    ),
  "max-length": (part) => rule("length", `the greatest length of the ${part}`, `Shorten the ${part}.`),
  "min-length": (part) => rule("length", `the least length of the ${part}`, `Lengthen the ${part}.`),
  "max-line-length": (part) =>
    rule(
      "length",
      `the length of each line of the ${part} that holds no URL`,
      `Wrap the ${part}'s long lines.`,
    ),
};

const LENGTHS = ["max-length", "min-length"];
const KINDS_OF_PART = {
  header: ["case", "full-stop", ...LENGTHS],
  type: ["case", "empty", "enum", ...LENGTHS],
  scope: ["case", "empty", "enum", ...LENGTHS],
  subject: ["case", "empty", "full-stop", ...LENGTHS],
  body: ["case", "empty", "full-stop", "leading-blank", "max-line-length", ...LENGTHS],
  footer: ["empty", "leading-blank", "max-line-length", ...LENGTHS],
};

export const RULES: Readonly<Record<string, Rule>> = {
  ...Object.fromEntries(
    Object.entries(KINDS_OF_PART).flatMap(([part, kinds]) =>
      Object.entries(KINDS)
        .filter(([kind]) => kinds.includes(kind))
        .map(([kind, make]) => [`${part}-${kind}`, make(part)]),
    ),
  ),
  "header-trim": rule(
    "nothing",
    "white space around the header",
    "Remove the white space around the first line.",
  ),
  "scope-delimiter-style": rule(
    "texts",
    "what stands between several scopes",
    "Separate the scopes with a listed delimiter.",
    "Separate the scopes with a delimiter that is not listed.",
  ),
  "subject-exclamation-mark": rule(
    "nothing",
    "the ! that marks a breaking change",
    "Put ! before the colon of the first line.",
    "Remove the ! before the colon of the first line.",
  ),
  "breaking-change-exclamation-mark": rule(
    "nothing",
    "whether the ! and the BREAKING CHANGE footer come together",
    'Write both a ! before the colon and a "BREAKING CHANGE:" footer, or neither.',
    'Write either a ! before the colon or a "BREAKING CHANGE:" footer.',
  ),
  "references-empty": rule(
    "nothing",
    "whether the message refers to an issue",
    "Remove the references to issues.",
    'Refer to an issue, as in "Refs #12".',
  ),
  "signed-off-by": rule(
    "text",
    "the sign-off on the last line",
    "End the message with your sign-off, as git commit -s does.",
    "Remove the sign-off.",
  ),
  "trailer-exists": rule(
    "text",
    "whether the message has a certain trailer",
    "Add the trailer to the last paragraph, with no line of --- above it.",
    "Remove the trailer.",
  ),
};

/** The rules in force. An entry replaces the preset's whole, as in commitlint. */
export function rulesInForce(options: { preset?: unknown; rules?: unknown }): Rules {
  return { ...(options.preset === "none" ? {} : preset.rules), ...Object(options.rules) };
}

export function cureFor(name: string, [, when]: Entry = []): string {
  const { always = "", never = always } = RULES[name] ?? {};
  return when === "never" ? never : always;
}

export function ruleCodes(): Record<string, CodeHelp> {
  const defaults = rulesInForce({});
  return Object.fromEntries(
    Object.entries(RULES).map(([name, { about, always, never }]) => {
      const entry = defaults[name];
      const state = entry ? `\`${JSON.stringify(entry).replaceAll(",", ", ")}\`` : "off";
      const cure = never === undefined ? always : `Under \`always\`: ${always} Under \`never\`: ${never}`;
      return [
        name,
        { meaning: `The message breaks the rule on ${about}, which is ${state} by default.`, cure },
      ];
    }),
  );
}
