import { parseBody } from "../body/index.js";
import { readEntries } from "./entries.js";
import { memorySection } from "./pr-memory.js";

/** The Memory section of a pull request's body, without its heading. Throws `CannotJudge` past a body's limits. */
export function memorySectionText(body: string): string | undefined {
  const lines = memorySection(parseBody(body))?.lines.map(({ text }) => text);
  const end = lines?.findIndex((line) => readEntries(`-\n${line}`).length > 0);
  return lines
    ?.slice(0, end === -1 ? undefined : end)
    .join("\n")
    .trim();
}
