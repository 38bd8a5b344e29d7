import type { CodeHelp, Finding } from "../../kit/index.js";

export type Code =
  | "header"
  | "type"
  | "scope"
  | "title"
  | "sections"
  | "empty-section"
  | "hard-wrap"
  | "file-list"
  | "vague-impact"
  | "no-result"
  | "repeated-check"
  | "residual"
  | "internal-label"
  | "divider"
  | "co-author";

export const CODES: Readonly<Record<Code, CodeHelp>> = {
  header: {
    meaning: "Line 1 is not `type(scope): title`, or line 2 is not blank.",
    cure: 'Start with "type(scope): title" and a blank line. The scope is required: small letters and digits, and after the first also . _ / and -.',
  },
  type: { meaning: "The type is not in `types`.", cure: "Use one of the listed types." },
  scope: {
    meaning: "A warning: the scope is not in `scopes`.",
    cure: "Use a listed scope, or add this one to packs.commit-template.scopes.",
  },
  title: {
    meaning:
      "A warning: the title has 72 characters or more, or opens with a form of add, fix, update, remove, change, make, move or rename that is no command.",
    cure: 'Write a short command, such as "add the export".',
  },
  sections: {
    meaning: "The four headings do not each occur once and in order, or text stands above the first.",
    cure: 'Below the header write "Changes:", "Impact:", "Verification:" and "Residual limits:", in that order, each on a line of its own above its bullets.',
  },
  "empty-section": {
    meaning: "A section has no bullet with text.",
    cure: 'Add a line that starts with "- ". Residual limits may say "- None known".',
  },
  "hard-wrap": {
    meaning: "A line in a section is not a bullet.",
    cure: 'Join it to the bullet above, which may have any length, or start it with "- ".',
  },
  "file-list": {
    meaning: "Every bullet under Changes is a file name.",
    cure: "Say what behaves differently. Git already lists the files.",
  },
  "vague-impact": {
    meaning: "A bullet under Impact is one of `vaguePhrases`.",
    cure: "Say who notices the change, and what they notice.",
  },
  "no-result": {
    meaning: "A bullet under Verification gives no result.",
    cure: 'Add the result: pass, passed, passes, fail, failed, ok, clean, timed out, "exit <n>" or "not run: <reason>".',
  },
  "repeated-check": {
    meaning: "A warning: two bullets under Verification open with the same command.",
    cure: "Keep only the command's last run.",
  },
  residual: {
    meaning:
      "`- None known` is spelt otherwise, stands beside other limits, or stands though a check failed, timed out or was not run.",
    cure: 'List what is left unproved. Only if nothing is, write "- None known" alone.',
  },
  "internal-label": {
    meaning: "A warning: the text matches one of `internalLabels`.",
    cure: "Name the work itself. A later reader does not have the plan.",
  },
  divider: {
    meaning: "The trailers are not one last paragraph below a divider.",
    cure: 'After the last bullet write a blank line, "---", a blank line, and then only trailers, with no blank line among them.',
  },
  "co-author": {
    meaning:
      "A co-author is not `Name <email>`, is repeated or has another trailer below it, or the message does not end with `requiredCoAuthors`.",
    cure: 'End the message with one "Co-authored-by: Name <email>" for each, the required ones last.',
  },
};

const WARNINGS: readonly Code[] = ["scope", "title", "repeated-check", "internal-label"];

export type Fault = Finding<Code>;

export function fault(
  code: Code,
  line: number | undefined,
  message: string,
  hint: string = CODES[code].cure,
): Fault {
  const severity = WARNINGS.includes(code) ? "warning" : "error";
  return { code, severity, line, message: line === undefined ? message : `Line ${line}: ${message}`, hint };
}

export function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 60).trimEnd()}…` : text}"`;
}
