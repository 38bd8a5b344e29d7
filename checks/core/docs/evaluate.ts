import { DOC_OWNERS, DOC_OWNERS_PATH, docOwnersIn, misnamedDocOwners } from "../../formats/doc-owners.js";
import { readSmallFile } from "../../formats/small-file.js";
import type { CheckContext, Finding, Forge, Outcome } from "../../kit/index.js";
import { unknownChanges } from "../shared/unknown-changes.js";
import { labelWaiver, type Waiver } from "../shared/waiver.js";
import { type DocCode, WAIVER_LABEL } from "./codes.js";
import { type Fault, findFaults } from "./faults.js";
import { describeVerdicts, lookupFailed, waiverUntrusted } from "./findings.js";
import { Inquiry } from "./inquiry.js";
import { weigh } from "./verdicts.js";

export interface Evaluation {
  set: "changed" | "committed";
  /** Takes the place of the lookup of the waiver label on the forge. */
  waiver?(): Promise<Outcome<Waiver>>;
  /** Asked only when there is something to report. If it holds, nothing is. */
  silenced?(inquiry: Inquiry): Promise<boolean>;
}

/** Judges changes against `.vinaya/doc-owners`. Only a finding makes it read a body or ask the forge. */
export async function evaluateDocs(
  context: CheckContext<unknown>,
  evaluation: Evaluation,
): Promise<Finding<DocCode>[]> {
  const changes = context[evaluation.set];
  if (changes?.length === 0) return [];
  const { bindings, problems } = docOwnersIn(await readSmallFile(context, DOC_OWNERS));
  const findings = problems.map((problem): Finding<DocCode> => ({ ...problem, file: DOC_OWNERS_PATH }));
  findings.push(...misnamedDocOwners((changes ?? []).flatMap(({ path, blob }) => (blob ? path : []))));
  if (changes === undefined && bindings.length > 0) findings.push(unknownChanges);
  const faults = await findFaults(context, bindings, changes ?? [], context.whole[evaluation.set] ?? []);
  if (faults.length === 0 && (findings.length === 0 || evaluation.silenced === undefined)) return findings;

  const inquiry = new Inquiry(context);
  await inquiry.readBodyOrDraft();
  if (await evaluation.silenced?.(inquiry)) return [];
  const { prNumber } = inquiry;
  findings.push(...(await unexcused(context, faults, inquiry, evaluation)));
  const foundPullRequest = inquiry.prNumber !== prNumber;
  return foundPullRequest && (await evaluation.silenced?.(inquiry)) ? [] : findings;
}

async function unexcused(
  context: CheckContext<unknown>,
  faults: readonly Fault[],
  inquiry: Inquiry,
  evaluation: Evaluation,
): Promise<Finding<DocCode>[]> {
  let verdicts = await weigh(context, faults, inquiry.declarations);
  if (verdicts.some(({ vouched }) => !vouched) && (await inquiry.readOpenPullRequest())) {
    const standing = verdicts.map(({ fault }) => fault);
    verdicts = await weigh(context, standing, inquiry.declarations);
  }
  if (verdicts.length === 0) return [];

  const waiver = await findWaiver(context.forge, inquiry, evaluation);
  if (waiver?.state === "granted") return [];
  const needsWaiver =
    context.stage === "ci" &&
    verdicts.some(({ vouched }) => vouched) &&
    (await mayHavePrincipals(context.forge, inquiry));
  const usesDraft = inquiry.inHook && inquiry.bodiless;
  return [
    ...describeVerdicts(verdicts, context, { usesDraft, needsWaiver }),
    ...(waiver?.state === "untrusted" ? [waiverUntrusted(waiver.actor)] : []),
    ...(inquiry.problem === undefined ? [] : [lookupFailed(inquiry.problem)]),
  ];
}

async function findWaiver(
  forge: Forge,
  inquiry: Inquiry,
  { waiver }: Evaluation,
): Promise<Waiver | undefined> {
  if (waiver !== undefined) return inquiry.answer(await waiver());
  if (inquiry.prNumber === undefined) return undefined;
  return inquiry.answer(await labelWaiver(forge, inquiry.prNumber, WAIVER_LABEL));
}

/** A failed fetch must not pass for an empty list, or an outage would waive. */
async function mayHavePrincipals(forge: Forge, inquiry: Inquiry): Promise<boolean> {
  const principals = await forge.principals();
  inquiry.answer(principals);
  return principals.ok ? principals.value.length > 0 : principals.problem.code !== "forge-none";
}
