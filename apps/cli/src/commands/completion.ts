import type { Command } from "commander";
import { builtinChecks } from "../../../../checks/registry.js";
import bash from "../../../../config/templates/completion-bash.tpl";
import fish from "../../../../config/templates/completion-fish.tpl";
import zsh from "../../../../config/templates/completion-zsh.tpl";
import { bashReplies, readLine } from "../completion/bash.js";
import { suggest, type Vocabulary } from "../completion/suggest.js";
import { knownCodes } from "./code-tables.js";
import { policyHere } from "./explain.js";

const SCRIPTS = { bash, zsh, fish };
type Shell = keyof typeof SCRIPTS;

const VOCABULARY: Vocabulary = {
  // A prompt is no place for an error, be it a missing git or a file that cannot be read.
  checks: async () =>
    (await policyHere().catch(() => ({ checks: builtinChecks }))).checks.map(({ name }) => name),
  codes: knownCodes,
};

export function printCompletionScript(shell: Shell): number {
  process.stdout.write(SCRIPTS[shell]);
  return 0;
}

/**
 * Answers a script: `files` or `words`, then a word on each line. Bash sends the line up to the cursor and
 * the piece that it will replace. The other shells send the words.
 */
export async function complete(program: Command, shell: string, sent: string[]): Promise<number> {
  const [line = "", piece = ""] = sent;
  const found = await suggest(program, shell === "bash" ? readLine(line).words.slice(1) : sent, VOCABULARY);
  const words = found.kind === "words" ? found.words : [];
  const replies = shell === "bash" ? bashReplies(words, line, piece) : words;
  process.stdout.write(`${[found.kind, ...replies].join("\n")}\n`);
  return 0;
}
