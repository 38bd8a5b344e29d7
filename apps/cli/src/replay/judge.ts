import { setMaxListeners } from "node:events";
import { type Commit, failure, type Outcome, ok, shellWord } from "../../../../checks/kit/index.js";
import type { ForgeClient } from "../forge/port.js";
import { WorkerHost } from "../gate/builtin/worker-host.js";
import { cacheInUse } from "../gate/cache/store.js";
import type { GateRun } from "../gate/results.js";
import { runGateOn } from "../gate/run-gate.js";
import { FETCH_HISTORY } from "../git/base.js";
import { readCommit } from "../git/history.js";
import { problemOrThrow } from "../git/run.js";
import { openSeries } from "../git/series.js";
import { isCommand, type ResolvedCheck } from "../policy/types.js";
import { openMemory } from "./memory.js";
import { timeless } from "./replayable.js";
import type { ReplayRequest } from "./types.js";

interface PastJudge {
  /** How many commits it can judge at once. */
  width: number;
  judge(commit: Commit): Promise<Outcome<GateRun>>;
  close(): void;
}

/** Side by side, commits share their waits for git and for the worker. */
const WIDTH = 16;

export const STOPPED: Outcome<never> = failure(
  "check-cancelled",
  "The replay was stopped.",
  "Let it finish.",
);

const NO_FORGE = new Proxy({ close() {}, kind: async () => undefined } as ForgeClient, {
  get: (own, name) =>
    name in own || name === "then"
      ? Reflect.get(own, name)
      : async () => failure("forge-none", "A replay does not ask the forge.", "Look it up there yourself."),
});

/** Puts one commit after another to the gate, with one worker and the same few git processes for them all. */
export function openJudge(
  request: ReplayRequest,
  checks: readonly ResolvedCheck[],
  stop: AbortSignal,
): PastJudge {
  const { policy, cache, repeatWith = [] } = request;
  setMaxListeners(0, stop);
  const env = timeless(request.env);
  const series = openSeries({ ...request.repo, branch: undefined });
  const { repo } = series;
  const { save, ...memory } = openMemory(cacheInUse(request));
  const host = new WorkerHost(env, { together: true });
  const select = { kind: "names", names: checks.map(({ name }) => name) } as const;
  // What a command changes in the scratch checkout is put back before the next one starts.
  const parallel = checks.some(({ work }) => isCommand(work)) ? 1 : undefined;

  async function judge(commit: Commit): Promise<Outcome<GateRun>> {
    const [parent] = commit.parents;
    // Git shows the edge of a shallow clone as a root, which would seem to add every file.
    if (parent === undefined && repo.shallow && (await readCommit(repo, commit.id))?.parents.length) {
      return failure("base-missing", "This clone is shallow, and lacks the commit's parent.", FETCH_HISTORY);
    }
    const report = await runGateOn(
      {
        ...{ repo, env, select, cache, parallel, forge: NO_FORGE, stage: "manual" },
        candidate: { kind: "commit", name: commit.id },
        base: parent ?? repo.emptyTree,
        away: { policy },
        replay: { commit, ...memory },
        repeat: ["vinaya", "replay", `${commit.id.slice(0, 12)}^!`, ...repeatWith].map(shellWord).join(" "),
      },
      host,
      stop,
    );
    if (!report.ok) return report;
    const [run] = report.value.runs;
    return run ? ok(run) : STOPPED;
  }

  return {
    // There is one scratch checkout.
    width: parallel ?? WIDTH,
    judge: (commit) =>
      judge(commit).catch((error) => {
        const problem = problemOrThrow(error);
        return { ok: false, problem };
      }),
    close() {
      host.close();
      series.close();
      save();
    },
  };
}
