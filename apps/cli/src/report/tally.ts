import { builtinChecks } from "../../../../checks/registry.js";
import { isNewer, type LoggedEvent } from "../events/event.js";
import { expectsReceipts } from "../policy/hooks.js";
import { isCommand, type Policy, type ResolvedCheck } from "../policy/types.js";
import { actionsOf, ENOUGH_RUNS } from "./actions.js";
import { BypassTally } from "./bypasses.js";
import { CheckTally } from "./checks.js";
import { Flakes } from "./flaky.js";
import { Parties } from "./parties.js";
import { PolicyChanges } from "./policies.js";
import { Streaks } from "./recovery.js";
import { AUDIT, type Run, Runs } from "./runs.js";
import { byText, entryOf, iso, type Seen, seenIn } from "./seen.js";
import { TimelineTally } from "./timeline.js";
import type { Action, CheckFigures, NeverFired, Report } from "./types.js";

const newTally = (): CheckTally => new CheckTally();

/** Takes events in the order of their times, one by one, and keeps none of them. */
export class Tally {
  readonly #policy: Policy | undefined;
  readonly #only: ReadonlySet<string> | undefined;
  readonly #stages = new Map<string, number>();
  readonly #runs = new Runs();
  readonly #checks = new Map<string, CheckTally>();
  readonly #parties = new Parties();
  readonly #timeline = new TimelineTally();
  readonly #streaks = new Streaks();
  readonly #bypasses = new BypassTally();
  readonly #policies = new PolicyChanges();
  readonly #flakes: Flakes;

  /** `policy` is today's, where it can be loaded. With `only`, the results of other checks are passed over. */
  constructor(policy: Policy | undefined, only?: readonly string[]) {
    this.#policy = policy;
    this.#only = only && new Set(only.flatMap((name) => [name, AUDIT + name]));
    const unsteady = [...builtinChecks, ...(policy?.checks.filter((check) => !isSteady(check)) ?? [])];
    const names = new Set(["policy", ...unsteady.map(({ name }) => name)]);
    this.#flakes = new Flakes((name) => !names.has(name));
  }

  add(event: LoggedEvent, time: number): void {
    if (isNewer(event)) return;
    this.#timeline.reach(time);
    const seen = seenIn(event, time);
    const run = this.#runs.take(event, seen);
    if (run !== undefined) this.#addRun(run, seen);
    else if (event.kind === "gate" && event.event === "bypass") this.#addBypass(event, seen);
  }

  #addRun(run: Run, seen: Seen): void {
    const { time, ring } = seen;
    if (this.#only) run.results = run.results.filter(({ name }) => this.#only?.has(name));
    let refusals = 0;
    for (const result of run.results) {
      entryOf(this.#checks, result.name, newTally).add(result, ring);
      if (!result.refusal) continue;
      refusals += 1;
      this.#timeline.refusal(time, ring, result.name);
    }
    const runs = run.continues ? 0 : 1;
    this.#timeline.run(time, ring, runs);
    for (const totals of this.#parties.of(seen)) {
      totals.runs += runs;
      totals.refusals += refusals;
      totals.durationMs += run.durationMs;
      if (refusals > 0) totals.refusedRuns += runs;
    }
    if (run.policy === undefined) return;
    this.#stages.set(seen.stage, (this.#stages.get(seen.stage) ?? 0) + 1);
    this.#policies.add(run.policy, seen);
    this.#flakes.add(run, seen);
    if (ring !== "audits") this.#streaks.add(run, seen);
  }

  #addBypass(event: LoggedEvent, seen: Seen): void {
    const bypass = this.#bypasses.add(event, seen);
    if (bypass === undefined) return;
    this.#timeline.bypass(seen.time);
    for (const totals of this.#parties.of(seen, bypass.actor)) totals.bypasses += 1;
    if (bypass.check !== null) entryOf(this.#checks, bypass.check, newTally).counts.bypasses += 1;
  }

  /** All but the `actions`. */
  report(read: Report["read"]): Report {
    const policy = this.#policy;
    const today = new Set(
      policy?.checks.map(({ name }) => name).filter((name) => this.#only?.has(name) ?? true),
    );
    for (const name of today) entryOf(this.#checks, name, newTally);
    const recovery = this.#streaks.figures();
    const inPolicy = (name: string): boolean | null =>
      today.has(name) || (policy && this.#policies.runsWith(name) > 0 ? false : null);
    const checks = [...this.#checks]
      .map(([name, tally]) => tally.figures(name, inPolicy(name), recovery.of(name)))
      .sort((a, b) => b.refusals - a.refusals || b.totalMs - a.totalMs || byText(a.name, b.name));
    const sum = (key: "cached" | "runs" | "savedMs"): number =>
      checks.reduce((all, check) => all + check[key], 0);
    const { first, last } = this.#timeline;
    const { repos, totals, rings, who } = this.#parties.figures();
    return {
      span: first <= last ? { from: iso(first), to: iso(last) } : null,
      repos,
      read,
      totals,
      actions: [],
      enoughData: totals.runs >= ENOUGH_RUNS,
      timeline: this.#timeline.figures(),
      rings,
      checks,
      cache: { hits: sum("cached"), results: sum("runs"), savedMs: sum("savedMs") },
      recovery: recovery.all,
      flaky: this.#flakes.figures(),
      bypasses: this.#bypasses.figures(policy ? expectsReceipts(policy) : null),
      neverFired: policy ? this.#neverFired(checks) : null,
      policyChanges: this.#policies.figures(),
      who,
    };
  }

  /** `source` are the words that make `vinaya log` read the same events. */
  actions(report: Report, source: readonly string[]): Action[] {
    const runsWith = (name: string): number => this.#policies.runsWith(name);
    return actionsOf({
      report,
      policy: this.#policy,
      tallies: this.#checks,
      stages: this.#stages,
      runsWith,
      source,
    });
  }

  #neverFired(checks: readonly CheckFigures[]): NeverFired[] {
    return checks
      .filter(({ inPolicy, refusals }) => inPolicy && refusals === 0)
      .map(({ name, runs, advisory, warned }) => ({
        check: name,
        runs,
        remarks: advisory + warned + (this.#checks.get(name)?.waits ?? 0),
      }))
      .sort((a, b) => b.runs - a.runs || byText(a.check, b.check));
  }
}

/** Whether all that the check is given shows in its fingerprint. */
function isSteady(check: ResolvedCheck): boolean {
  const given = Object.keys(check.env).length > 0 || check.inheritEnv;
  return isCommand(check.work) && !given && !check.fix && !check.inPlace && !check.requiresOpenPr;
}
