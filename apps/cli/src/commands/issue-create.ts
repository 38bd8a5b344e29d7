import { trancheOf } from "../../../../checks/formats/task-branch.js";
import { failure, ok } from "../../../../checks/kit/index.js";
import { incomplete } from "../write/attach.js";
import { givenBody, sendable } from "../write/body.js";
import { type Clone, openClone } from "../write/clone.js";
import { validateIssue } from "../write/issue/judge.js";
import { milestoneNamed, trancheMilestone } from "../write/issue/milestone.js";
import { amend, dropped, type IssueFlags } from "../write/issue/send.js";
import { requireFreeId } from "../write/issue/taken.js";
import { mayGoOn, printResult, type WriteResult } from "../write/result.js";
import { inRepo } from "./in-repo.js";

export function issueCreate(flags: IssueFlags): Promise<number> {
  return inRepo(flags.json === true, async (repo, forge) =>
    printResult(await create(await openClone(repo, forge), flags), flags.json),
  );
}

async function create(clone: Clone, flags: IssueFlags): Promise<WriteResult> {
  const { title = "", label: labels = [], milestone, validateOnly } = flags;
  if (title.trim() === "") return failure("usage", "The Issue has no title.", "Give --title.");
  const given = await givenBody(flags);
  if (!given.ok) return given;
  if (given.value === undefined)
    return failure("usage", "The Issue has no body.", "Give --body-file or --body.");
  const body = await sendable(clone.forge, given.value);
  if (!body.ok) return body;

  const judged = await validateIssue(clone, { title, body: body.value, labels, milestone }, validateOnly);
  if (!mayGoOn(judged) || validateOnly) return judged;
  const sent = await send(clone, { title, body: body.value, labels }, flags);
  return { ...judged, ...sent, notes: [...(judged.notes ?? []), ...(sent.notes ?? [])] };
}

async function send(
  clone: Clone,
  text: { title: string; body: string; labels: string[] },
  flags: IssueFlags,
): Promise<WriteResult> {
  const { forge } = clone;
  const free = await requireFreeId(clone, text);
  if (!free.ok) return free;
  const named = flags.milestone === undefined ? ok(undefined) : await milestoneNamed(forge, flags.milestone);
  if (!named.ok) return named;
  const due = await trancheMilestone(forge, trancheOf(text.labels), named.value?.title);
  if (!due.ok) return due;
  const milestone = named.value ?? due.value;

  // People are assigned afterwards, since only then does the forge show whom it left out.
  const created = await forge.createIssue({ ...text, assignees: [], milestone: milestone?.id });
  if (!created.ok) return created;
  const { number, url } = created.value;
  const { left } = await amend(forge, number, { assignee: flags.assignee });
  const astray = due.value !== undefined && due.value.id !== milestone?.id;
  return {
    written: true,
    url,
    notes: astray
      ? [`Its tranche's Milestone is "${due.value?.title}". An edit will have to move it there.`]
      : [],
    problem: incomplete("issue", number, [...dropped(created.value, text.labels, milestone), ...left]),
  };
}
