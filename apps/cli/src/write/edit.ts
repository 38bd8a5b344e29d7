import { anchored, parseBody } from "../../../../checks/formats/body/index.js";
import { hasName } from "../../../../checks/formats/names.js";
import { failure, type Problem, type PullRequest } from "../../../../checks/kit/index.js";
import { type AttachFlags, attach, attaches } from "./attach.js";
import { chooseTarget, namedTarget, targetOf } from "./base.js";
import { type BodyFlags, givenBody, sendable, unlessUnreadable } from "./body.js";
import { type Clone, intercepts } from "./clone.js";
import { findPullRequest } from "./find.js";
import { guardFreeze } from "./freeze.js";
import { headNamed, headOf, requireInStep } from "./head.js";
import { unchecked, validate } from "./judge.js";
import { mayGoOn, type WriteResult, withNotes } from "./result.js";
import { bodyWithMemory } from "./with-memory.js";

export interface EditFlags extends BodyFlags, AttachFlags {
  title?: string;
  base?: string;
  memory?: boolean;
  validateOnly?: boolean;
  /** Labels to judge it without, for an edit that another program sends. */
  dropLabel?: string[];
  json?: boolean;
}

/** The flags, with the body read. */
type Edit = Omit<EditFlags, "bodyFile">;

export async function editPullRequest(
  clone: Clone,
  number: number | undefined,
  flags: EditFlags,
): Promise<WriteResult> {
  const body = await givenBody(flags);
  if (!body.ok) return body;
  if (flags.memory) return editWithMemory(clone, number, { ...flags, body: body.value });
  const fitting = await sendable(clone.forge, body.value ?? "");
  if (!fitting.ok) return fitting;
  const wanted: Edit = { ...flags, body: body.value };
  if (!changesFields(wanted) && !attaches(wanted) && !wanted.validateOnly) {
    const hint = "Give --body-file, --title or another change. To check the live body, add --validate-only.";
    return failure("usage", "There is nothing to change.", hint);
  }
  if (wanted.title?.trim() === "") return failure("usage", "--title is empty.", "Give it some text.");

  const pull = await findPullRequest(clone, number);
  if (!pull.ok) return (await judgeWithoutForge(clone, number, wanted, pull.problem)) ?? pull;
  const judged = intercepts(clone) ? await judge(clone, pull.value, wanted) : unchecked(clone);
  if (!mayGoOn(judged) || wanted.validateOnly) return judged;
  const sent = await send(clone, pull.value, wanted);
  const lost = sent.written ? await lostEvidence(pull.value, wanted) : [];
  return { ...judged, ...sent, notes: [...(judged.notes ?? []), ...lost] };
}

/** With no body given, it is the live one that gets the section and the footer. */
async function editWithMemory(clone: Clone, number: number | undefined, wanted: Edit): Promise<WriteResult> {
  const pull = await findPullRequest(clone, number);
  if (!pull.ok) return pull;
  const head = await headOf(clone, pull.value);
  if (!head.ok) return head;
  const target = namedTarget(clone, wanted.base ?? pull.value.baseRef);
  if (!target.ok) return target;
  const range = { base: target.value.ref, head: head.value.commit };
  const built = await bodyWithMemory(clone.repo, range, wanted.body ?? pull.value.body);
  if (!built.ok) return built;
  const flags = { ...wanted, body: built.value.body, bodyFile: undefined, memory: false };
  return withNotes(built.value.notes, await editPullRequest(clone, pull.value.number, flags));
}

/** `evidence-fresh` passes a body with no block, so nothing later would show that it is gone. */
async function lostEvidence(
  { number, body: before }: PullRequest,
  { body = before }: Edit,
): Promise<string[]> {
  const hasBlock = async (text: string) => anchored(parseBody(text), "EVIDENCE") !== undefined;
  const blocks = await unlessUnreadable(Promise.all([hasBlock(before), hasBlock(body)]));
  if (!blocks.ok || !blocks.value[0] || blocks.value[1]) return [];
  return [`The old body's evidence block is gone. To put it back, run: vinaya pr report --push ${number}`];
}

function changesFields({ title, body, base }: Edit): boolean {
  return title !== undefined || body !== undefined || base !== undefined;
}

async function judge(clone: Clone, pull: PullRequest, wanted: Edit): Promise<WriteResult> {
  const head = await headOf(clone, pull);
  if (!head.ok) return head;
  const target = namedTarget(clone, wanted.base ?? pull.baseRef);
  if (!target.ok) return target;
  const { title = pull.title, body = pull.body, label = [], dropLabel = [] } = wanted;
  const kept = pull.labels.filter((name) => !hasName(dropLabel, name));
  const pr = { ...pull, title, body, labels: [...new Set([...kept, ...label])] };
  const proposal = { head: head.value, target: target.value, pr };
  const validated = await validate(clone, proposal);
  if (!mayGoOn(validated)) return validated;
  const judged = { ...validated, ...(await guardFreeze(clone, proposal, pull.body)) };
  if (!mayGoOn(judged) || wanted.validateOnly) return judged;
  const inStep = await requireInStep(clone.repo, head.value, pull.headSha);
  return inStep.ok ? judged : { ...judged, problem: inStep.problem };
}

/** A given body can be checked with no forge, on the branch that is checked out. */
async function judgeWithoutForge(
  clone: Clone,
  number: number | undefined,
  { validateOnly, title, body, base, label = [] }: Edit,
  cause: Problem,
): Promise<WriteResult | undefined> {
  const { branch } = clone.repo;
  if (!validateOnly || body === undefined || branch === undefined || !cause.code.startsWith("forge-"))
    return undefined;
  const head = headNamed(clone.repo, branch);
  if (!head.ok) return head;
  const target = await chooseTarget(clone, head.value, base);
  if (!target.ok) return target;
  const pr = { number, title, body, labels: label };
  const judged = await validate(clone, { head: head.value, target: target.value, pr });
  return { notes: [`${cause.message} So the body was judged against ${branch}.`], ...judged };
}

async function send(clone: Clone, pull: PullRequest, wanted: Edit): Promise<WriteResult> {
  const { forge } = clone;
  const { title, body } = wanted;
  const base = wanted.base && targetOf(clone, wanted.base).branch;
  const updated = changesFields(wanted)
    ? await forge.updatePullRequest(pull.number, { title, body, base })
    : undefined;
  if (updated?.ok === false) return updated;
  const { added, problem } = await attach(forge, pull, wanted);
  return { written: updated !== undefined || added, url: pull.url, problem };
}
