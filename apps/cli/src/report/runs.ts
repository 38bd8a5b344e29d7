import { type Fields, fieldsOf } from "../../../../checks/formats/json.js";
import { checksOf, isSummary, type LoggedEvent } from "../events/event.js";
import { textsIn } from "../system/stored.js";
import { entryOf, keepLatest, millisecondsIn, type Seen, textIn } from "./seen.js";

export interface Result {
  name: string;
  /** `error` is a crash, a timeout or anything else that is no verdict. */
  verdict: "pass" | "fail" | "error" | "wait" | "cancelled";
  refusal: boolean;
  warned: boolean;
  cached: boolean;
  /** `null` unless the check did its work in this run. */
  durationMs: number | null;
  fingerprint: string | null;
  basis: string | null;
}

/** A run of the gate, an audit, or a denial by the agent hook. */
export interface Run {
  results: Result[];
  durationMs: number;
  /** It adds refusals to a run that was counted already. */
  continues?: boolean;
  policy?: { version: string; checks: Fields | undefined; local: boolean };
}

/** An audit goes by its name after this, since a check may have the same name. */
export const AUDIT = "audit:";

/** The lines of one run lie side by side, so few runs are ever under way. */
const MOST_UNDER_WAY = 1000;

/** Puts together the events that tell of one run. */
export class Runs {
  /** For summaries that do not say how each check ended. */
  readonly #checked = new Map<string, Fields[]>();
  /** The agent hook logs what the gate refused, and then denies the call for it. */
  readonly #refusedToAgent = new Map<string, string[]>();

  /** Gives the run that this event ends, if it ends one. */
  take(event: LoggedEvent, seen: Seen): Run | undefined {
    const { kind, event: name } = event;
    if (isSummary(event)) return this.#summary(event, seen);
    if (kind === "agent" && name === "denied") return this.#denial(event, seen);
    if (kind === "audit" && name === "audited") return auditOf(event);
    if (kind === "gate" && name === "checked") {
      const earlier = entryOf(this.#checked, seen.runId, () => []);
      if (earlier.length < MOST_UNDER_WAY) earlier.push(event);
      keepLatest(this.#checked, MOST_UNDER_WAY);
    }
    return undefined;
  }

  #summary(event: LoggedEvent, { runId, stage, host }: Seen): Run {
    const payload = fieldsOf(event.payload);
    const checked = this.#checked.get(runId);
    if (checked) this.#checked.delete(runId);
    // Git goes on whatever these hooks say.
    const canStop = !stage.startsWith("post-");
    const results: Result[] = [];
    for (const entry of checksOf(event)) {
      const { name, status } = entry;
      if (status === "skipped") continue;
      const ending = status === "pass" ? PASSED : endingOf(entry, checked, payload.refused === true);
      const verdict = verdictOf(ending.outcome);
      const cached = entry.cached === true;
      const worked = !cached && verdict !== "cancelled" && ending.outcome !== "unavailable_dependency";
      results.push({
        name,
        verdict,
        refusal: canStop && ending.refused && (verdict === "fail" || verdict === "error"),
        warned: typeof entry.warnings === "number" && entry.warnings > 0,
        cached,
        durationMs: worked ? millisecondsIn(entry.duration_ms) : null,
        fingerprint: textIn(entry.fingerprint),
        basis: textIn(entry.basis),
      });
    }
    if (host === "agent" && payload.refused === true) {
      entryOf(this.#refusedToAgent, runId, () => []).push(...refusersIn(results));
      keepLatest(this.#refusedToAgent, MOST_UNDER_WAY);
    }
    const durationMs = millisecondsIn(event.duration_ms) ?? 0;
    return { results, durationMs, policy: policyOf(event, payload, results) };
  }

  #denial(event: Fields, { runId }: Seen): Run {
    const counted = this.#refusedToAgent.get(runId) ?? [];
    this.#refusedToAgent.delete(runId);
    const results = textsIn(fieldsOf(event.payload).checks)
      .filter((name) => !counted.includes(name))
      .map((name) => plainResult(name, "fail", null));
    return { results, durationMs: 0, continues: counted.length > 0 };
  }
}

function refusersIn(results: readonly Result[]): string[] {
  return results.filter(({ refusal }) => refusal).map(({ name }) => name);
}

const PASSED = { outcome: "pass", refused: false };

function endingOf(
  { name, status, outcome, refused }: Fields,
  checked: readonly Fields[] | undefined,
  runRefused: boolean,
): { outcome: unknown; refused: boolean } {
  if (typeof refused === "boolean") return { outcome: outcome ?? status, refused };
  const own = checked?.findLast(({ check }) => check === name);
  return { outcome: own?.outcome ?? status, refused: runRefused && fieldsOf(own?.payload).advisory !== true };
}

function verdictOf(outcome: unknown): Result["verdict"] {
  return outcome === "pass" || outcome === "fail" || outcome === "wait" || outcome === "cancelled"
    ? outcome
    : "error";
}

function policyOf({ policy_version: version }: Fields, payload: Fields, results: Result[]): Run["policy"] {
  const checks = payload.policy === undefined ? undefined : fieldsOf(payload.policy);
  // The version of a refused config is a digest of its faults.
  if (typeof version !== "string" || (!checks && results[0]?.name === "config")) return undefined;
  return { version, checks, local: payload.local_policy === true };
}

function auditOf({ audit, outcome, duration_ms }: Fields): Run | undefined {
  if (typeof audit !== "string" || outcome === "skipped") return undefined;
  const verdict = outcome === "clean" ? "pass" : outcome === "found" ? "fail" : "error";
  const durationMs = millisecondsIn(duration_ms);
  return { results: [plainResult(AUDIT + audit, verdict, durationMs)], durationMs: durationMs ?? 0 };
}

function plainResult(name: string, verdict: Result["verdict"], durationMs: number | null): Result {
  const refusal = verdict === "fail";
  return { name, verdict, refusal, warned: false, cached: false, durationMs, fingerprint: null, basis: null };
}
