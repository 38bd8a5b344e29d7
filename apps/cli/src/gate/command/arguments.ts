import type { CommandWork } from "../../policy/types.js";
import { isPlaceholder, type Placeholder, SCRIPT_PLACEHOLDER } from "../../policy/words.js";

export type Fillings = Partial<Record<Placeholder, readonly string[]>>;

/**
 * The arguments of one start. Linux allows more in all, but only 128 KiB in one argument, and wrappers
 * such as npm join theirs into one. On Windows, cmd.exe stops at 8,191 characters.
 */
const BATCH_BYTES = process.platform === "win32" ? 7_000 : 120_000;
/** A pointer and a closing NUL, or on Windows quotes and a space. */
const ARGUMENT_OVERHEAD = 9;

/** The command lines that together hand over every file. There is one unless the files are too many. */
export function commandLines(work: CommandWork, fillings: Fillings): string[][] {
  const long: Placeholder = fillings["{files}"] ? "{files}" : "{tests}";
  const line = (batch: readonly string[]): string[] =>
    work.kind === "command"
      ? work.words.flatMap((word) =>
          word === long ? batch : isPlaceholder(word) ? (fillings[word] ?? []) : word,
        )
      : shellLine(work.script, long, batch, fillings);
  const uses = work.kind === "command" ? work.words.filter((word) => word === long).length : 1;
  const room = (BATCH_BYTES - size(line([]))) / Math.max(uses, 1);
  return batches(fillings[long] ?? [], room).map(line);
}

/** The values reach the script as arguments and variables, so the shell never reads one as code. */
function shellLine(
  script: string,
  long: Placeholder,
  batch: readonly string[],
  fillings: Fillings,
): string[] {
  const named: string[] = [];
  const body = script.replace(SCRIPT_PLACEHOLDER, (_whole, _quote, placeholder: Placeholder) => {
    if (placeholder === long) return '"$@"';
    return (fillings[placeholder] ?? []).map((value) => `"$vinaya_${named.push(value)}"`).join(" ");
  });
  const prologue = named.map((_, at) => `vinaya_${at + 1}=$1; shift; `).join("");
  return ["sh", "-c", prologue + body, "sh", ...named, ...batch];
}

function size(words: readonly string[]): number {
  return words.reduce((sum, word) => sum + Buffer.byteLength(word) + ARGUMENT_OVERHEAD, 0);
}

function batches(words: readonly string[], room: number): string[][] {
  let batch: string[] = [];
  const all = [batch];
  let used = 0;
  for (const word of words) {
    if (batch.length > 0 && used + size([word]) > room) {
      batch = [];
      all.push(batch);
      used = 0;
    }
    batch.push(word);
    used += size([word]);
  }
  return all;
}
