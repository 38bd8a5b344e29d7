import { type Built, withMemory } from "../../../../checks/formats/memory/pr-body.js";
import { liveEntries } from "../../../../checks/formats/memory/supersession.js";
import { counted, failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { FETCH_HISTORY } from "../git/base.js";
import { commitsBetween, mergeBase } from "../git/history.js";
import type { Repo } from "../git/repo.js";
import { unlessUnreadable } from "./body.js";

/** The body with the live entries of `base..head` in it, and what its author should know of that. */
export async function bodyWithMemory(
  repo: Repo,
  { base, head }: { base?: string; head: string },
  text: string,
): Promise<Outcome<{ body: string; notes: string[] }>> {
  if (base === undefined || (repo.shallow && (await mergeBase(repo, base, [head])) === undefined)) {
    const hint = repo.shallow ? FETCH_HISTORY : "Fetch the base branch, and name it with --base.";
    return failure(
      "base-missing",
      "The branch's commits are unknown, since its base is not in this clone.",
      hint,
    );
  }
  const work = commitsBetween(repo, base, head).then((commits) => withMemory(text, liveEntries(commits)));
  const read = await unlessUnreadable(work);
  const built: Outcome<Built> = read.ok ? read.value : read;
  if (!built.ok) return built;
  const { body, dropped } = built.value;
  const note = `The footer was rebuilt without ${counted(dropped, "trailer")} that no commit of the branch still stands by. To keep one, put it in a commit of the branch.`;
  return ok({ body, notes: dropped === 0 ? [] : [note] });
}
