// Replays the newest commits, within bounds that a person who is setting up will wait for.
import { type Outcome, shellWord } from "../../../../../checks/kit/index.js";
import type { Repo } from "../../git/repo.js";
import { showProgress } from "../../output/progress.js";
import { isCommand, type Policy, type ResolvedCheck } from "../../policy/types.js";
import { type Replay, replay } from "../../replay/index.js";
import { sortChecks } from "../../replay/replayable.js";
import { errorText } from "../../system/files.js";
import { interruptible, onAbort, type StopSignal } from "../../system/interrupt.js";
import type { PastRefusals, Trial } from "./types.js";

interface Bounds {
  commits: number;
  seconds: number;
}

export const BUILT_IN_BOUNDS: Bounds = { commits: 50, seconds: 10 };
export const COMMAND_BOUNDS: Bounds = { commits: 5, seconds: 30 };

/**
 * The binding checks that can be replayed. `quick` are the commands that a commit would wait for anyway, without
 * the fixers, which would have mended a commit and not refused it.
 */
export function groupChecks({ checks }: Policy): Record<"builtIn" | "quick" | "others", string[]> {
  const binding = sortChecks(checks).replayable.filter(({ advisory }) => advisory !== true);
  const groupOf = ({ work, stages, scope, fix }: ResolvedCheck): string => {
    if (!isCommand(work)) return "builtIn";
    return stages.includes("pre-commit") && scope === "diff" && !fix ? "quick" : "others";
  };
  const named = (group: string): string[] =>
    binding.filter((check) => groupOf(check) === group).map(({ name }) => name);
  return { builtIn: named("builtIn"), quick: named("quick"), others: named("others") };
}

/** A merge repeats its branch's changes, and the edge of a shallow clone has no parent to be judged against. */
function newest(repo: Repo, commits: number): string[] {
  const judgeable = ["--no-merges", ...(repo.shallow ? ["--min-parents=1"] : [])];
  // A replay walks in this order, and the command that repeats it must count the same commits.
  return ["--topo-order", ...judgeable, `--max-count=${commits}`, "HEAD"];
}

/** Its range starts at an id, so that it still takes in the same commits after the set-up's own commit. */
export async function replayCommand(repo: Repo, checks: readonly string[], commits: number): Promise<string> {
  const listed = repo.git.atOnce(["rev-list", ...newest(repo, commits), "--"]);
  const oldest = listed.exitCode === 0 ? listed.stdout.toString().trim().split("\n").at(-1) : undefined;
  const before = oldest ? await repo.objects.commitId(`${oldest}^`) : undefined;
  const range = `${before === undefined ? "" : `${before.slice(0, 12)}..`}HEAD`;
  return ["vinaya replay", range, ...checks.map((name) => `--check ${shellWord(name)}`)].join(" ");
}

/** Gives the signal if the user interrupts. Whatever else goes wrong is the trial's `fault`. */
export function tryChecks(
  repo: Repo,
  policy: Policy,
  checks: readonly string[],
  bounds: Bounds,
): Promise<Trial | StopSignal> {
  return interruptible(async (interrupt) => {
    const stop = new AbortController();
    const deadline = setTimeout(() => stop.abort("SIGTERM"), bounds.seconds * 1000);
    onAbort(interrupt, () => stop.abort(interrupt.reason));
    const progress = showProgress();
    const trial = await replay({
      ...{ repo, policy, checks, env: process.env, range: newest(repo, bounds.commits), signal: stop.signal },
      // Until the user has agreed to the set-up, Vinaya keeps nothing in the repository.
      cache: false,
      detailed: 1,
      onProgress: (reached) => progress.update({ ...reached, running: ["recent commits tried"] }),
    }).then(asTrial, (error) => failed(errorText(error)));
    clearTimeout(deadline);
    progress.stop();
    return interrupt.aborted ? (interrupt.reason as StopSignal) : trial;
  });
}

function failed(fault: string): Trial {
  return { planned: 0, commits: 0, fault, rules: [], unjudged: [] };
}

function asTrial(replayed: Outcome<Replay>): Trial {
  if (!replayed.ok) return failed(replayed.problem.message);
  const { totals, checks, commits } = replayed.value;
  const problems = commits.flatMap(({ problem }) => problem ?? []);
  const judged = totals.replayed - problems.length;
  const rules = checks.flatMap(({ name, refused }): PastRefusals[] => {
    const [example] = commits.flatMap(({ sha, results }) => {
      const result = results.find(({ check, verdict }) => check === name && verdict === "refused");
      const { code, file, line } = result?.findings[0] ?? {};
      return result ? [{ commit: sha, code, file, line }] : [];
    });
    return example ? [{ check: name, refused, commits: judged, example }] : [];
  });
  return {
    planned: totals.commits,
    commits: judged,
    fault: problems[0]?.message,
    rules: rules.sort((a, b) => b.refused - a.refused),
    unjudged: checks.filter(({ unjudged }) => unjudged > problems.length).map(({ name }) => name),
  };
}
