// The step of `init` and `migrate` that tries the new policy on the team's latest commits.
import { shortList } from "../../../../checks/kit/index.js";
import type { Repo } from "../git/repo.js";
import type { ConfigDraft } from "../install/config-file.js";
import { whyWithheld } from "../install/look-back/offer.js";
import { describeTrial, describeWithheld, howToAccept } from "../install/look-back/text.js";
import {
  BUILT_IN_BOUNDS,
  COMMAND_BOUNDS,
  groupChecks,
  replayCommand,
  tryChecks,
} from "../install/look-back/trial.js";
import type { PastRefusals, Trial } from "../install/look-back/types.js";
import type { Survey } from "../install/plan-init.js";
import type { Questions } from "../output/ask.js";
import { printProblem } from "../output/print.js";
import { plain } from "../output/text.js";
import { type StopSignal, signalExitCode } from "../system/interrupt.js";
import { type ConsentFlags, tell } from "./carry-out.js";

export interface LookBackFlags extends ConsentFlags {
  replay: boolean;
  replayCommands?: boolean;
  startAdvisory?: boolean;
}

/** `data` is for `--json`. An exit code means that the user interrupted, and that nothing may be written. */
type LookedBack = { advisory: PastRefusals[]; data: object } | { exitCode: number };

const OBSTACLES = {
  "already-set-up": "Vinaya is already set up here",
  "short-history": "This clone has fewer than three commits",
  "partial-clone": "This partial clone would have to download each old file",
};

export async function lookBack(
  repo: Repo,
  found: Survey,
  config: ConfigDraft,
  flags: LookBackFlags,
  questions: Questions,
): Promise<LookedBack> {
  const skipped = flags.replay ? await obstacle(repo, found) : "no-replay";
  if (skipped !== undefined) {
    const wanted = flags.startAdvisory || flags.replayCommands || skipped === "partial-clone";
    if (wanted && skipped !== "no-replay")
      tell(`note: ${OBSTACLES[skipped]}, so no commit was replayed.`, flags);
    return { advisory: [], data: { skipped } };
  }

  const asks = questions.possible && !flags.yes && !flags.dryRun;
  const { builtIn, quick, others } = groupChecks(config.policy);
  const first = await tryChecks(repo, config.policy, builtIn, BUILT_IN_BOUNDS);
  if (typeof first === "string") return interrupted(first, flags);
  tell(describeTrial("the built-in rules", first), flags);
  tell("note: Rules about branches, pushes and pull requests cannot be tried on past commits.", flags);
  if (repo.shallow && first.planned < BUILT_IN_BOUNDS.commits)
    tell("note: This clone is shallow, so older commits were out of reach.", flags);

  const runs =
    quick.length > 0 &&
    !flags.dryRun &&
    (flags.replayCommands ?? (asks && (await questions.ask(mayRun(quick), false))));
  const second = runs ? await tryChecks(repo, config.policy, quick, COMMAND_BOUNDS) : undefined;
  if (typeof second === "string") return interrupted(second, flags);
  if (second !== undefined) tell(describeTrial(shortList(quick), second), flags);

  const notTried = second ? others : [...quick, ...others];
  const rules = [...first.rules, ...(second?.rules ?? [])];
  if (rules.length > 0) {
    const reach = Math.max(...rules.map(({ commits }) => commits));
    const command = await replayCommand(
      repo,
      rules.map(({ check }) => check),
      reach,
    );
    tell(`After the set-up, this shows each finding: ${command}`, flags);
  }
  if (notTried.length > 0) {
    const command = await replayCommand(repo, notTried, COMMAND_BOUNDS.commits);
    tell(`Not tried: ${shortList(notTried)}. After the set-up, run: ${command}`, flags);
  }

  const offered = rules.filter((rule) => {
    const why = whyWithheld(config, rule);
    if (why !== undefined) tell(describeWithheld(rule.check, why, config.path), flags);
    return why === undefined;
  });
  const advisory: PastRefusals[] = [];
  for (const rule of offered) {
    const question = `Start ${plain(rule.check)} as advisory, so that it only warns?`;
    if (flags.startAdvisory || (asks && (await questions.ask(question, false)))) advisory.push(rule);
  }
  if (advisory.length < offered.length && !asks)
    tell(howToAccept(offered, config.path, Boolean(flags.yes && !flags.dryRun)), flags);
  tell("", flags);

  const data = {
    shallow: repo.shallow,
    builtIn: reachOf(first),
    commands: second && reachOf(second),
    rules: rules.map((rule) => ({
      ...rule,
      offered: offered.includes(rule),
      advisory: advisory.includes(rule),
    })),
    notTried,
  };
  return { advisory, data };
}

async function obstacle(repo: Repo, { managed }: Survey): Promise<keyof typeof OBSTACLES | undefined> {
  if (managed !== undefined) return "already-set-up";
  // One or two commits say little of how a team works. A merge's second parent makes three.
  const third = (await repo.objects.commitId("HEAD~2")) ?? (await repo.objects.commitId("HEAD^2"));
  if (third === undefined) return "short-history";
  const isPartial = [...repo.config].some(
    ([key, value]) => /^remote\..+\.promisor$/.test(key) && value === "true",
  );
  return isPartial ? "partial-clone" : undefined;
}

function mayRun(checks: readonly string[]): string {
  const { commits, seconds } = COMMAND_BOUNDS;
  return `Also run ${plain(checks.join(", "))} on the last ${commits} commits, in a scratch checkout and for at most ${seconds} seconds?`;
}

function reachOf({ rules: _rules, ...reach }: Trial): Omit<Trial, "rules"> {
  return reach;
}

function interrupted(signal: StopSignal, { json }: LookBackFlags): LookedBack {
  const problem = {
    code: "set-up-interrupted",
    message: "Interrupted, so nothing was changed.",
    hint: "To set up without trying recent commits, run the command again with --no-replay.",
  };
  return { exitCode: printProblem(problem, { json, exitCode: signalExitCode(signal) }) };
}
