import { type Candidate, type Change, isRegularFile } from "../../kit/index.js";
import { spansFor } from "./languages.js";
import { codeLines } from "./scan.js";

const READ_TOGETHER = 128;

/** Whether two versions of a file differ in nothing but blank lines and lines that are wholly comments. */
export function holdSameCode(path: string, before: string, after: string): boolean {
  const [old, current] = [before, after].map((text) => codeLines(text, spansFor(path, text)).join("\n"));
  return old === current;
}

/** The first of the changes that does more than edit comments and blank lines. */
export async function firstCodeChange(
  candidate: Candidate,
  changes: readonly Change[],
): Promise<Change | undefined> {
  // In batches, so that a large change is neither held in memory nor read to its end for nothing.
  for (let start = 0; start < changes.length; start += READ_TOGETHER) {
    const batch = changes.slice(start, start + READ_TOGETHER);
    const neutral = await Promise.all(batch.map((change) => isNeutral(candidate, change)));
    if (neutral.includes(false)) return batch[neutral.indexOf(false)];
  }
  return undefined;
}

async function isNeutral(candidate: Candidate, change: Change): Promise<boolean> {
  if (change.status === "renamed" || change.blob === change.oldBlob) return false;
  const modes = [change.oldBlob && change.oldMode, change.blob && change.mode];
  if (modes.some((mode) => mode && !isRegularFile({ mode }))) return false;
  const [before, after] = await Promise.all([
    sourceOf(candidate, change.oldBlob),
    sourceOf(candidate, change.blob),
  ]);
  return (before !== "" || after !== "") && holdSameCode(change.path, before, after);
}

/** One character to a byte: as UTF-8, two different invalid bytes would read as the same character. */
async function sourceOf(candidate: Candidate, blob: string | undefined): Promise<string> {
  if (blob === undefined) return "";
  const text = Buffer.from(await candidate.blob(blob)).toString("latin1");
  return text.replace(/^\xEF\xBB\xBF/, "").replaceAll("\r\n", "\n");
}
