import { setTimeout as pause } from "node:timers/promises";
import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { selectChecks } from "../gate/plan/select.js";
import { FETCH_HISTORY } from "../git/base.js";
import { countCommits } from "../git/history.js";
import { GitError } from "../git/run.js";
import { walkLog } from "../git/walk.js";
import { openJudge, STOPPED } from "./judge.js";
import { sortChecks } from "./replayable.js";
import { noVerdicts, tally } from "./tally.js";
import type { Replay, ReplayRequest } from "./types.js";

export type * from "./types.js";

/** Ctrl-C ends our git processes too, and their end may be heard of before the signal is. */
const SIGNAL_LAG_MS = 20;

/**
 * Judges each commit of a range against its first parent, newest first. It logs nothing, and touches neither the
 * work tree nor the forge. It does not listen for Ctrl-C: for that, pass the signal of `interruptible`.
 */
export async function replay(request: ReplayRequest): Promise<Outcome<Replay>> {
  const { repo, policy, range, checks: names, signal = new AbortController().signal, onProgress } = request;
  const selected = names
    ? await selectChecks(policy, { select: { kind: "names", names }, stage: "manual" })
    : ok(policy.checks);
  if (!selected.ok) return selected;
  const { replayable, notReplayed } = sortChecks(selected.value);
  const total = await sizeOf(request);
  if (!total.ok) return total;

  const found: Replay = {
    totals: { commits: total.value, replayed: 0, refused: 0, unjudged: 0, advisory: 0, passed: 0 },
    checks: replayable.map(({ name }) => noVerdicts(name)),
    commits: [],
    notReplayed,
    notes: policy.localNote === undefined ? [] : [policy.localNote],
    stopped: false,
  };
  if (replayable.length === 0 || total.value === 0) return ok(found);

  const { width, judge, close } = openJudge(request, replayable, signal);
  try {
    onProgress?.({ done: 0, total: total.value });
    for await (const commits of inGroups(walkLog(repo, range), width)) {
      if (signal.aborted) break;
      // From parent to child, a search of the whole tree reads only what the commit changed.
      const oldestFirst = commits.toReversed().map(async (commit) => [commit, await judge(commit)] as const);
      const judged = (await Promise.all(oldestFirst)).reverse();
      if (judged.some(([, run]) => !run.ok || run.value.results.some(({ status }) => status === "error")))
        await pause(SIGNAL_LAG_MS);
      if (signal.aborted) break;
      for (const [commit, run] of judged) tally(found, commit, run, request.detailed);
      onProgress?.({ done: found.totals.replayed, total: total.value });
    }
  } catch (error) {
    await pause(SIGNAL_LAG_MS);
    if (!signal.aborted) throw error;
  } finally {
    close();
  }
  return ok({ ...found, stopped: signal.aborted && found.totals.replayed < total.value });
}

/** The first comes alone, so that a stop has something to show as soon as can be. */
async function* inGroups<T>(items: AsyncIterable<T>, size: number): AsyncGenerator<T[]> {
  const group: T[] = [];
  let wanted = 1;
  for await (const item of items) {
    if (group.push(item) < wanted) continue;
    yield group.splice(0);
    wanted = size;
  }
  if (group.length > 0) yield group;
}

async function sizeOf({ repo, range, signal }: ReplayRequest): Promise<Outcome<number>> {
  try {
    return ok(await countCommits(repo, range));
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    if (signal?.aborted) return STOPPED;
    const hasCommits = (await repo.objects.commitId("HEAD")) !== undefined;
    const usage = hasCommits
      ? "Name commits as for git log: main~20..main, v1.0..HEAD, or HEAD for the whole history."
      : "This branch has no commit yet. Make one, or name a branch that has some.";
    return failure(
      "range-unknown",
      `"${range.join(" ")}" is no range of commits in this clone.`,
      repo.shallow ? `${usage} ${FETCH_HISTORY}` : usage,
    );
  }
}
