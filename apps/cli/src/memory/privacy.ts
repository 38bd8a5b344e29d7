// The one privacy scan: secrets, and the terms of the denylist. The terms never leave it.
import { createContext, Script } from "node:vm";
import { findTerms, type Term } from "../../../../checks/formats/memory/private-terms.js";
import { findSecrets, type Step } from "../../../../checks/formats/secrets.js";
import type { LabelledText, PrivacyFinding, Problem } from "../../../../checks/kit/index.js";
import { type PrivacyPlace, readDenylist, scannable } from "./privacy-input.js";

export type { PrivacyFinding };

interface Manner {
  /** For all texts together. */
  timeoutMs?: number;
  /** For CI: a denylist that only the config names, and that is not there, is reported and the scan goes on. */
  mayLackDenylist?: boolean;
}

/** Below a built-in check's own limit, so that the scan is the one to report it. */
const TIMEOUT_MS = 10_000;

/** Any finding blocks. It never rejects: whatever keeps it from judging is a finding too. */
export async function scanPrivacy(
  place: PrivacyPlace,
  texts: LabelledText | readonly LabelledText[],
  { timeoutMs = TIMEOUT_MS, mayLackDenylist = false }: Manner = {},
): Promise<PrivacyFinding[]> {
  const findings: PrivacyFinding[][] = [];
  try {
    const terms = readDenylist(place, mayLackDenylist);
    if (!terms.ok) {
      findings.push([scanFailed(terms.problem)]);
      if (terms.problem.code !== "denylist-absent") return findings.flat();
    }
    const step = stoppedAfter(timeoutMs);
    for (const text of [texts].flat()) findings.push(await scan(text, terms.ok ? terms.value : [], step));
  } catch (error) {
    // The error's own words may quote the text. That of a timeout is no `Error` of this realm.
    const late = Object(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    const message = `The privacy scan ${late ? `was stopped after ${timeoutMs / 1000} seconds` : "broke down"}.`;
    const hint = "Take logs and other bulk out of the text, and try again.";
    findings.push([scanFailed({ code: late ? "timeout" : "scanner", message, hint })]);
  }
  return findings.flat();
}

export function scanFailed({ code, message, hint }: Problem): PrivacyFinding {
  return { code: "scan-failed", rule: code, message, hint };
}

async function scan({ label, text }: LabelledText, terms: Term[], step: Step): Promise<PrivacyFinding[]> {
  const clean = scannable(label, text);
  if (!clean.ok) return [{ ...scanFailed(clean.problem), label }];
  const secrets = (await findSecrets(clean.value, "text", step)).map(({ rule, kind, line }) => ({
    ...{ code: "secret" as const, rule, label, line },
    message: `${label} holds what looks like a secret (${kind}) on line ${line}.`,
    hint: "Take it out, and revoke it if it has left this machine.",
  }));
  const denied = step(() => findTerms(clean.value, terms)).map(({ line, listedAt }) => ({
    ...{ code: "denied-term" as const, rule: `denylist:${listedAt}`, label, line },
    message: `${label} holds a private term on line ${line}.`,
    hint: `Say it without the term, which is on line ${listedAt} of the denylist.`,
  }));
  const once = new Map([...secrets, ...denied].map((one) => [`${one.line} ${one.rule}`, one]));
  return [...once.values()].sort((a, b) => a.line - b.line);
}

/** No timer fires while a regular expression backtracks, but V8 can end a script, and all that it has called. */
function stoppedAfter(limitMs: number): Step {
  const script = new Script("work()");
  const scope = createContext();
  const deadline = performance.now() + limitMs;
  return (work) => {
    const timeout = Math.ceil(deadline - performance.now());
    if (timeout < 1) throw Object.assign(new Error("Out of time."), { code: "ERR_SCRIPT_EXECUTION_TIMEOUT" });
    return script.runInContext(Object.assign(scope, { work }), { timeout });
  };
}
