import { placeBlock } from "../../../../checks/formats/body/index.js";
import { formatEvidence } from "../../../../checks/formats/evidence.js";
import type { Outcome } from "../../../../checks/kit/index.js";
import { FETCH_HISTORY } from "../git/base.js";
import { numstat } from "../git/diff.js";
import { unlessUnreadable } from "./body.js";
import type { Clone } from "./clone.js";
import { askGate, type Setting } from "./judge.js";
import { type WriteResult, withoutNotes } from "./result.js";

/** Runs `check --all --diff-only` and describes it. There is no block unless the run reached its verdicts. */
export async function gather(clone: Clone, setting: Setting): Promise<WriteResult> {
  const select = { kind: "all", without: ["evidence-fresh"] } as const;
  const asked = await askGate(clone, { ...setting, select, stage: "manual", diffOnly: true });
  if (!asked.ok) return asked;
  // The warnings about the config are for `doctor` and `check`. Here they would come again after each push.
  const standing = clone.policy?.warnings ?? [];
  const report = withoutNotes(asked.value, (note) =>
    standing.some(({ code }) => note.startsWith(`${code}: `)),
  );
  const [run] = report.runs;
  const head = run?.candidate?.head?.id;
  if (report.exitCode > 1 || run === undefined || head === undefined) return { evidence: { report } };
  if (run.base === undefined) {
    const message = "No base shares history with HEAD, so there is no change to describe.";
    const hint = clone.repo.shallow ? FETCH_HISTORY : "Fetch the base branch, and name it with --base.";
    return { evidence: { report }, problem: { code: "base-missing", message, hint } };
  }
  const lines = await numstat(clone.repo, run.base.id, head);
  return { evidence: { report, block: formatEvidence({ head, numstat: lines, checks: run.results }) } };
}

export function withBlock(body: string, block: string): Promise<Outcome<string>> {
  return unlessUnreadable(placeBlock(body, "EVIDENCE", block));
}
