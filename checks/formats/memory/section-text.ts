import { parseBody } from "../body/index.js";
import { issueSection } from "../body/sections.js";
import { readEntries } from "./entries.js";

/** The Memory section of a pull request's body, without its heading. Throws `CannotJudge` past a body's limits. */
export function memorySectionText(body: string): string | undefined {
  const lines = issueSection(parseBody(body), "memory")?.map(({ text }) => text);
  const end = lines?.findIndex((line) => line.startsWith("🤖") || readEntries(`-\n${line}`).length > 0);
  return lines
    ?.slice(0, end === -1 ? undefined : end)
    .join("\n")
    .trim();
}
