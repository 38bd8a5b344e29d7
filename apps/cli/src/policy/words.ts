import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { isCommand, type Work } from "./types.js";

const PLACEHOLDERS = ["{files}", "{tests}", "{message}", "{args}"] as const;
export type Placeholder = (typeof PLACEHOLDERS)[number];

const NAMES = "files|tests|message|args";
/** A placeholder that is a whole word of a shell script, in quotes or not. Group 2 is the placeholder. */
export const SCRIPT_PLACEHOLDER: RegExp = new RegExp(
  `(?<=^|[\\s;&|(\`<>])(["']?)(\\{(?:${NAMES})\\})\\1(?=$|[\\s;&|)\`<>])`,
  "g",
);
const ANY_PLACEHOLDER = new RegExp(`(?<!\\$)\\{(?:${NAMES})\\}`);
const OPERATORS = ["&&", "||", "|", ";"];

export function isPlaceholder(word: string): word is Placeholder {
  return (PLACEHOLDERS as readonly string[]).includes(word);
}

export function placeholdersOf(work: Work): Placeholder[] {
  if (!isCommand(work)) return work.kind === "forbid" ? ["{files}"] : [];
  const words =
    work.kind === "command" ? work.words : [...work.script.matchAll(SCRIPT_PLACEHOLDER)].map((hit) => hit[2]);
  return PLACEHOLDERS.filter((placeholder) => words.includes(placeholder));
}

/** A placeholder that is only part of a word, and so would reach the program as it stands. */
export function strayPlaceholder(work: Work): string | undefined {
  if (!isCommand(work)) return undefined;
  const rest =
    work.kind === "command"
      ? work.words.filter((word) => !isPlaceholder(word)).join(" ")
      : work.script.replace(SCRIPT_PLACEHOLDER, "");
  return ANY_PLACEHOLDER.exec(rest)?.[0];
}

/** Splits a command as a shell would, but expands nothing. */
export function splitWords(command: string): Outcome<string[]> {
  const words: string[] = [];
  let start: number | undefined;
  let word = "";
  let quote: string | undefined;
  for (let at = 0; at <= command.length; at++) {
    const char = command[at];
    const next = command[at + 1];
    if (quote === undefined && (char === undefined || /\s/.test(char))) {
      if (start === undefined) continue;
      if (OPERATORS.includes(command.slice(start, at))) {
        const message = `The command holds ${word}, which only a shell understands.`;
        return failure(
          "config-command",
          message,
          "Add shell: true to the check, or quote it to pass it as text.",
        );
      }
      words.push(word);
      [start, word] = [undefined, ""];
      continue;
    }
    if (char === undefined) {
      return failure(
        "config-command",
        `The command opens a quote (${quote}) and never closes it.`,
        "Close the quote.",
      );
    }
    if (char === "\\" && next === "\n" && quote !== "'") {
      at++;
      continue;
    }
    start ??= at;
    if (char === quote) quote = undefined;
    else if (quote === undefined && (char === '"' || char === "'")) quote = char;
    else if (
      char === "\\" &&
      next !== undefined &&
      (quote === undefined || (quote === '"' && /["\\$`]/.test(next)))
    ) {
      word += command[++at];
    } else word += char;
  }
  return ok(words);
}
