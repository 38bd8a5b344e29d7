import { shellWord } from "../../../../checks/kit/index.js";
import { isCommand, type Policy, type ResolvedCheck } from "../policy/types.js";
import { amount, lasting, number } from "./amounts.js";
import type { CheckTally } from "./checks.js";
import type { Action, CheckFigures, Report } from "./types.js";

export const ENOUGH_RUNS = 10;
const MOST_ACTIONS = 5;
const MOST_OF_A_KIND = 2;
/** Anything can happen twice. */
const PATTERN = 3;
const SLOW_MS = 2000;
const STUCK_MS = 3_600_000;
/** A check that is silent for less than this may only have been lucky. */
const SILENT_RUNS = 50;
const SILENT_COST_MS = 60_000;

interface Evidence {
  report: Report;
  policy: Policy | undefined;
  tallies: ReadonlyMap<string, CheckTally>;
  /** How many runs each stage had. */
  stages: ReadonlyMap<string, number>;
  /** How many runs had the check in their policy. */
  runsWith(check: string): number;
  /** The words that make `vinaya log` read the same events. */
  source: readonly string[];
}

interface Subject extends Evidence {
  figures: CheckFigures;
  /** As today's policy has it. */
  check: ResolvedCheck | undefined;
  log(...flags: string[]): string;
}

/** Among actions of one kind, the greater weight comes first. */
type Proposal = Omit<Action, "kind" | "check"> & { weight: number };
type Rule = (subject: Subject) => Proposal | undefined;

const command = (...words: string[]): string => ["vinaya", ...words].map(shellWord).join(" ");

const flaky: Rule = ({ figures: { name }, report, log }) => {
  const found = report.flaky.find(({ check }) => check === name);
  return (
    found && {
      weight: found.inputs,
      title: `${name} is flaky.`,
      evidence: `It both passed and failed on ${amount(found.inputs, "unchanged input")}, last failing on ${found.latest.at.slice(0, 10)}.`,
      advice: "Make it advisory until it is mended, or people will learn to retry. To see its failures:",
      command: log("--check", name, "--outcome", "fail"),
    }
  );
};

const bypassed: Rule = ({ figures: { name, bypasses, refusals }, log }) => {
  if (bypasses < PATTERN) return undefined;
  return {
    weight: bypasses,
    title: `People go round ${name}.`,
    evidence: `It was bypassed ${amount(bypasses, "time")}, and refused ${amount(refusals, "time")}.`,
    advice: "Ask whether the rule is too wide. To see where and how:",
    command: log("--check", name, "--outcome", "bypass"),
  };
};

const broken: Rule = ({ figures: { name, errors, refusals }, log }) => {
  if (errors < PATTERN || errors * 4 < refusals) return undefined;
  return {
    weight: errors,
    title: `${name} stops changes without judging them.`,
    evidence: `In ${number(errors)} of its ${amount(refusals, "refusal")} it crashed, timed out or lacked something.`,
    advice: "Mend the check, or give it what it needs. To see the reasons:",
    command: log("--check", name),
  };
};

const late: Rule = ({ figures: { name, refusalsByRing }, check }) => {
  const count = refusalsByRing["pull-request"];
  if (!check || count < PATTERN || refusalsByRing.hooks > 0) return undefined;
  const needsForge =
    check.requiresOpenPr || check.ownWorkflow || check.validates === "body" || check.validates === "issue";
  if (needsForge || check.stages.some((stage) => stage !== "ci")) return undefined;
  return {
    weight: count,
    title: `${name} refuses only after the push.`,
    evidence: `It refused ${amount(count, "time")} on pull requests, and no hook runs it.`,
    advice: "Add pre-push to its stages, so that people hear sooner. To see its definition:",
    command: command("explain", name),
  };
};

const slow: Rule = ({ figures: { name, medianMs, p95Ms }, check, tallies }) => {
  const { timed = 0, totalMs = 0 } = tallies.get(name)?.inHooks ?? {};
  if (!check || check.stages.every((stage) => stage === "ci")) return undefined;
  if (timed < PATTERN || totalMs < timed * SLOW_MS) return undefined;
  const uncached = isCommand(check.work) && check.inputs === undefined;
  return {
    weight: totalMs,
    title: `${name} slows the hooks.`,
    evidence: `It took ${lasting(totalMs)} in ${amount(timed, "hook run")}. Its median is ${lasting(medianMs ?? 0)}, and its 95th percentile ${lasting(p95Ms ?? 0)}.`,
    advice: `${uncached ? "Declare its inputs, so that its passes are cached" : "Narrow its include"}, or move it to a later stage. To see its definition:`,
    command: command("explain", name),
  };
};

const stuck: Rule = ({ figures: { name, recovery }, check }) => {
  const { recovered, open, medianMs } = recovery;
  if (!check || recovered < PATTERN || medianMs === null || medianMs < STUCK_MS) return undefined;
  return {
    weight: medianMs * recovered,
    title: `Getting past ${name} takes long.`,
    evidence: `From a refusal to the next pass took a median of ${lasting(medianMs)}, over ${amount(recovered, "case")}; ${number(open)} more had no pass.`,
    advice: "See whether it tells people how to recover:",
    command: command("explain", name),
  };
};

const neverRan: Rule = ({ figures: { name, runs, bypasses }, check, stages, runsWith }) => {
  if (check?.state !== "additive" || check.ownWorkflow || runs + bypasses > 0) return undefined;
  // A laptop's log lacks the runs in CI, which may be the only ones that the check is meant for.
  const meant = check.stages.filter((stage) =>
    check.requiresOpenPr ? stage === "ci" : check.scope === "diff" || stage !== "pre-commit",
  );
  const chances = runsWith(name);
  if (
    Math.min(
      chances,
      meant.reduce((sum, stage) => sum + (stages.get(stage) ?? 0), 0),
    ) < SILENT_RUNS
  )
    return undefined;
  return {
    weight: chances,
    title: `${name} never ran.`,
    evidence: `It was in the policy for ${amount(chances, "run")}, and took part in none.`,
    advice: "Its include may match nothing. To see whether it would run now:",
    command: command("check", name, "--plan"),
  };
};

const neverRefused: Rule = ({ figures: { name, totalMs }, report, check }) => {
  const found = report.neverFired?.find((silent) => silent.check === name);
  if (!found || check?.fix || found.remarks > 0 || found.runs < SILENT_RUNS || totalMs < SILENT_COST_MS)
    return undefined;
  return {
    weight: totalMs,
    title: `${name} costs time and has found nothing.`,
    evidence: `It passed all of its ${amount(found.runs, "run")}, which took ${lasting(totalMs)}.`,
    advice: "Make sure that it can fail, and then think of leaving it to CI. To see its definition:",
    command: command("explain", name),
  };
};

/** What wears down trust in the gate comes before what only costs time. */
const RULES: [Action["kind"], Rule][] = [
  ["flaky", flaky],
  ["broken", broken],
  ["bypassed", bypassed],
  ["late", late],
  ["slow", slow],
  ["stuck", stuck],
  ["never-ran", neverRan],
  ["never-refused", neverRefused],
];

export function actionsOf(evidence: Evidence): Action[] {
  const { report, policy, source } = evidence;
  if (!report.enoughData) return [];
  const log = (...flags: string[]): string => command("log", ...source, ...flags);
  const defined = new Map(policy?.checks.map((check) => [check.name, check]));
  const subjects = report.checks
    .filter(({ inPolicy, name }) => inPolicy !== false && /^[^-\p{Cc}]\P{Cc}*$/u.test(name))
    .map((figures): Subject => ({ ...evidence, figures, check: defined.get(figures.name), log }));

  const actions: Action[] = [];
  for (const [kind, rule] of RULES) {
    const proposals: (Proposal & { check?: string })[] = subjects.flatMap((subject) => {
      const check = subject.figures.name;
      const proposal = actions.some((action) => action.check === check) ? undefined : rule(subject);
      return proposal ? [{ check, ...proposal }] : [];
    });
    if (kind === "bypassed") proposals.push(...skippedHooks(report, log));
    const best = proposals.sort((a, b) => b.weight - a.weight).slice(0, MOST_OF_A_KIND);
    actions.push(...best.map(({ weight: _, ...action }) => ({ kind, ...action })));
  }
  return actions.slice(0, MOST_ACTIONS);
}

function skippedHooks({ bypasses }: Report, log: Subject["log"]): Proposal[] {
  const kinds = bypasses.kinds.items.filter(({ reason }) => reason === "no-verify" || reason === "disabled");
  const count = kinds.reduce((sum, kind) => sum + kind.count, 0);
  if (count < PATTERN) return [];
  return [
    {
      weight: count,
      title: "People skip the hooks.",
      evidence: `A hook was skipped or switched off ${amount(count, "time")}: ${kinds.map(({ reason, count }) => `${number(count)} ${reason}`).join(", ")}.`,
      advice: "Ask what was in the way. To see on which branches:",
      command: log("--outcome", "bypass"),
    },
  ];
}
