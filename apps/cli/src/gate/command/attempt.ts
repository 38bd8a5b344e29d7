import { type Finding, pathArgument, shellWord, shortList } from "../../../../../checks/kit/index.js";
import { ignoredAmong } from "../../git/checkout.js";
import { watchIndex } from "../../git/scratch/repository.js";
import { LOCAL_FILE } from "../../policy/layers.js";
import { MOVE_STAGES } from "../../policy/stages.js";
import type { KnownPasses } from "../cache/passes.js";
import { type Attempt, endedAs, passes, toWire } from "../results.js";
import { commandEnv } from "./env.js";
import type { Place } from "./place.js";
import { leavesArtifacts, type Placement, staysInPlace } from "./placement.js";
import { namedFiles, type Reach, reachOf } from "./reach.js";
import { type CommandJob, runCommand } from "./run.js";
import { startedScripts } from "./started-scripts.js";

export interface Surroundings {
  places: Placement;
  note(text: string): void;
  /** Whether a fixer's changes are kept. */
  keepFixes: boolean;
}

/** Tries a configured command on the candidate: from the cache if it can, and otherwise where the candidate is. */
export async function attemptCommand(job: CommandJob, around: Surroundings): Promise<Attempt> {
  const { planned, run } = job;
  const { check } = planned;
  const { places } = around;
  const reach = await reachOf(planned, job.work, run);
  for (const script of await forgottenScripts(job)) {
    around.note(
      `${check.name} starts ${script}, which git does not have, so CI and other clones will lack it. Run: git add ${shellWord(pathArgument(script))}`,
    );
  }
  const followsMove = MOVE_STAGES.includes(run.request.stage);
  const insists = staysInPlace(check, run) && run.snapshot.kind !== "worktree" && (!followsMove || check.fix);
  const unstaged = insists ? await places.disk.differences(reach) : [];
  if (unstaged.length > 0) {
    around.note(
      `${check.name} ran in place, where the disk differs from what is judged: ${shortList(unstaged)}.`,
    );
  }

  const cacheable =
    check.inputs !== undefined && run.request.cache !== false && !followsMove && unstaged.length === 0;
  const memory = cacheable ? await remembered(job, reach, around) : undefined;
  const { fingerprint, warnings = [] } = memory ?? {};
  if (memory?.complete)
    return { ...endedAs({ kind: "exited", code: 0 }), findings: warnings, cached: true, fingerprint };

  const files = memory?.remaining ?? planned.files;
  const rest = {
    ...job,
    planned: { ...planned, files, rewrites: planned.rewrites && (files ?? planned.rewrites) },
  };
  const place = (await places.needsScratch(planned)) ? await places.scratch(job.signal) : places.disk;
  const stagedInScratch = place === places.disk ? undefined : watchIndex(place.git, run.snapshot.tree);
  const keep = memory?.watch(place);
  const attempt = check.fix
    ? await attemptFixer(rest, place, new Set(unstaged), around)
    : await runCommand(rest, place.root);
  await keep?.(attempt);
  if (!check.fix && !run.request.away && stagedInScratch !== undefined && (await stagedInScratch())) {
    around.note(
      `What ${check.name} staged is not in your index, since it ran in a scratch checkout. Declare it with fix: true and its outputs.`,
    );
  }

  const leftOut = place === places.disk || passes(attempt) ? [] : await places.leftOut();
  const findings = [
    ...warnings,
    ...attempt.findings,
    ...(leftOut.length > 0 ? [toWire(check.name, incomplete(leftOut))] : []),
  ];
  const modified = run.request.away && !job.signal.aborted ? await places.undo(check) : undefined;
  return { ...attempt, findings, fingerprint, modified };
}

/** An untracked script is run from the disk. In a hook that would hide that it was left out of the commit. */
async function forgottenScripts({ planned: { check }, work, run }: CommandJob): Promise<string[]> {
  if (!["pre-commit", "pre-push"].includes(run.request.stage) || check.source === LOCAL_FILE) return [];
  const { loose } = await namedFiles(check, work, run, startedScripts(work));
  const ignored = loose.length === 0 ? [] : await ignoredAmong(run.request.repo, loose);
  return loose.filter((path) => !ignored.includes(path) && !path.includes("node_modules/"));
}

async function remembered(
  job: CommandJob,
  reach: Reach,
  { places, note }: Surroundings,
): Promise<KnownPasses | undefined> {
  const { planned, run } = job;
  const env = await commandEnv(planned.check, run, run.request.repo.root);
  if (!env.ok || env.value.missing.length > 0) return undefined;
  // What an earlier check built is an input, and it lies where that check ran.
  const builtOn = run.plan.some(
    ({ check }) => planned.check.after.includes(check.name) && leavesArtifacts(check),
  );
  const place = builtOn
    ? ((await places.needsScratch(planned)) ? await places.scratch(job.signal) : places.disk).afresh()
    : places.disk;
  const memory = await (await import("../cache/passes.js")).knownPasses(job, env.value, reach, place);
  if (memory.ok) return memory.value;
  note(`${memory.problem.message} ${memory.problem.hint}`);
  return undefined;
}

async function attemptFixer(
  job: CommandJob,
  place: Place,
  unstaged: Set<string>,
  around: Surroundings,
): Promise<Attempt> {
  const { check, files, rewrites = [] } = job.planned;
  const withheld = rewrites
    .filter(({ path }) => unstaged.has(path))
    .map(({ path }) =>
      toWire(check.name, {
        code: "fix-withheld",
        severity: "warning",
        message:
          "This file has unstaged edits, so a fixer that runs in place could neither fix nor judge it.",
        hint: `Stage the whole file, or remove inPlace from ${check.name}.`,
        file: path,
      }),
    );
  const planned = { ...job.planned, files: files?.filter(({ path }) => !unstaged.has(path)) };
  const { runFixer } = await import("../fix/fixer.js");
  const terms = { keep: around.keepFixes, unstaged, note: around.note };
  const attempt =
    planned.files?.length === 0
      ? endedAs({ kind: "exited", code: 0 })
      : await runFixer({ ...job, planned }, place, terms);
  return { ...attempt, findings: [...attempt.findings, ...withheld] };
}

function incomplete(leftOut: string[]): Finding {
  return {
    code: "scratch-incomplete",
    severity: "warning",
    message: `The check ran in a copy of the candidate without ${shortList(leftOut)}, which is too large to copy.`,
    hint: "If the check needs it, list it under scratch.link in the config; if not, under scratch.skip.",
  };
}
