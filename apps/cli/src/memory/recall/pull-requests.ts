import { parseBody } from "../../../../../checks/formats/body/index.js";
import { hasContent, memorySection } from "../../../../../checks/formats/memory/pr-memory.js";
import { CannotJudge, type PullRequest } from "../../../../../checks/kit/index.js";
import type { ForgeClient } from "../../forge/port.js";
import type { Note, RecalledPullRequest } from "./types.js";

type Fetched = Omit<RecalledPullRequest, "superseded">;

/** Those of the newest merged pull requests that have a Memory section. `undefined` if they cannot be had. */
export async function mergedWithMemory(
  forge: ForgeClient,
  limit: number,
  note: Note,
): Promise<Fetched[] | undefined> {
  const skip = (reason: string): undefined => void note(`Pull requests are skipped. ${reason}`);
  const identity = await forge.identity();
  if (!identity.ok) return skip(identity.problem.message);
  const { hasToken, host, loginCure } = identity.value;
  if (!hasToken) return skip(`There is no token for ${host}. ${loginCure}`);
  const merged = await forge.mergedPullRequests(limit);
  if (!merged.ok) return skip(`${merged.problem.message} ${merged.problem.hint}`);
  return merged.value.flatMap((pull) => {
    const memory = sectionOf(pull, note);
    return memory ? [{ number: pull.number, title: pull.title, mergedAt: pull.endedAt ?? null, memory }] : [];
  });
}

function sectionOf({ number, body }: PullRequest, note: Note): string | undefined {
  try {
    const { lines = [] } = memorySection(parseBody(body)) ?? {};
    // A template that nobody filled in leaves only headings and comments.
    if (!lines.some(hasContent)) return undefined;
    return lines
      .map(({ text }) => text)
      .join("\n")
      .trim();
  } catch (error) {
    if (!(error instanceof CannotJudge)) throw error;
    note(`Pull request #${number} is left out. ${error.message}`);
    return undefined;
  }
}
