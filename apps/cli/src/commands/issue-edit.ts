import { hasName } from "../../../../checks/formats/names.js";
import { trancheOf } from "../../../../checks/formats/task-branch.js";
import { failure, type Issue, type Outcome, ok } from "../../../../checks/kit/index.js";
import type { ForgeClient, Milestone } from "../forge/port.js";
import { incomplete } from "../write/attach.js";
import { givenBody, sendable } from "../write/body.js";
import { type Clone, openClone } from "../write/clone.js";
import { findIssue } from "../write/find.js";
import { validateIssue } from "../write/issue/judge.js";
import { milestoneNamed, trancheMilestone } from "../write/issue/milestone.js";
import { amend, dropped, type IssueFlags } from "../write/issue/send.js";
import { requireFreeId } from "../write/issue/taken.js";
import { mayGoOn, printResult, type WriteResult } from "../write/result.js";
import { inRepo } from "./in-repo.js";

export function issueEdit(number: number, flags: IssueFlags): Promise<number> {
  return inRepo(flags.json === true, async (repo, forge) =>
    printResult(await edit(await openClone(repo, forge), number, flags), flags.json),
  );
}

async function edit(clone: Clone, number: number, flags: IssueFlags): Promise<WriteResult> {
  const wanted = await readEdit(clone, flags);
  if (!wanted.ok) return wanted;
  const found = await findIssue(clone, number);
  if (!found.ok) return found;
  const live = found.value;

  const { title = live.title, body = live.body, label = [], removeLabel = [] } = wanted.value;
  const removed = live.labels.filter((name) => hasName(removeLabel, name));
  const kept = live.labels.filter((name) => !removed.includes(name));
  const labels = [...kept, ...label.filter((name) => !hasName(kept, name))];
  const milestones = await chooseMilestone(clone.forge, live, labels, flags.milestone);
  if (!milestones.ok) return milestones;
  const { next, due } = milestones.value;

  const afterwards = { number, title, body, labels, milestone: next?.title ?? live.milestone };
  const judged = await validateIssue(clone, { ...afterwards, dueMilestone: due?.title }, flags.validateOnly);
  if (!mayGoOn(judged)) return judged;
  const free = await requireFreeId(clone, afterwards, live);
  if (!free.ok) return { ...judged, ...free };
  if (flags.validateOnly) return judged;
  return { ...judged, ...(await send(clone.forge, live, { ...wanted.value, removeLabel: removed }, next)) };
}

/** The flags, with the body read. */
async function readEdit(clone: Clone, flags: IssueFlags): Promise<Outcome<IssueFlags>> {
  const body = await givenBody(flags);
  if (!body.ok) return body;
  const fitting = await sendable(clone.forge, body.value ?? "");
  if (!fitting.ok) return fitting;
  const { title, milestone, label = [], removeLabel = [], assignee = [] } = flags;
  const changes =
    (title ?? body.value ?? milestone ?? label[0] ?? removeLabel[0] ?? assignee[0]) !== undefined;
  if (!changes && !flags.validateOnly) {
    const hint = "Give --body-file, --title or another change. To check the live Issue, add --validate-only.";
    return failure("usage", "There is nothing to change.", hint);
  }
  if (title?.trim() === "") return failure("usage", "--title is empty.", "Give it some text.");
  const both = label.find((name) => hasName(removeLabel, name));
  if (both === undefined) return ok({ ...flags, body: body.value });
  return failure(
    "usage",
    `The label ${both} is both added and removed.`,
    "Name it with only one of the flags.",
  );
}

/** Where the edit puts the Issue, if it moves it, and where its tranche wants it. */
async function chooseMilestone(
  forge: ForgeClient,
  live: Issue,
  labels: readonly string[],
  flag: string | undefined,
): Promise<Outcome<{ next?: Milestone; due?: Milestone }>> {
  const named = flag === undefined ? ok(undefined) : await milestoneNamed(forge, flag);
  if (!named.ok) return named;
  const tranche = trancheOf(labels);
  const due = await trancheMilestone(forge, tranche, named.value?.title ?? live.milestone);
  if (!due.ok) return due;
  const joins = tranche !== trancheOf(live.labels);
  return ok({ next: named.value ?? (joins ? due.value : undefined), due: due.value });
}

async function send(
  forge: ForgeClient,
  { number, url }: Issue,
  wanted: IssueFlags,
  milestone: Milestone | undefined,
): Promise<WriteResult> {
  const { title, body } = wanted;
  const changesFields = (title ?? body ?? milestone) !== undefined;
  const updated = changesFields
    ? await forge.updateIssue(number, { title, body, milestone: milestone?.id })
    : undefined;
  if (updated?.ok === false) return updated;
  const { changed, left } = await amend(forge, number, wanted);
  const lost = updated ? dropped(updated.value, [], milestone) : [];
  return { written: changesFields || changed, url, problem: incomplete("issue", number, [...lost, ...left]) };
}
