import { failure, type Outcome, ok, type Problem } from "../../../../checks/kit/index.js";
import { dialectOf } from "../forge/dialects.js";
import { readDraft } from "../git/drafts.js";
import { commitsBetween } from "../git/history.js";
import type { Repo } from "../git/repo.js";
import { type AttachFlags, attach } from "../write/attach.js";
import { chooseTarget, type Target } from "../write/base.js";
import { type BodyFlags, givenBody, sendable } from "../write/body.js";
import { type Clone, intercepts, openClone } from "../write/clone.js";
import { fillFrom } from "../write/fill.js";
import { markerFor, postMarker } from "../write/freeze.js";
import { checkedOutBranch, type Head, headNamed, notPushed, requireInStep } from "../write/head.js";
import { validate } from "../write/judge.js";
import { mayGoOn, printResult, type WriteResult, withNotes } from "../write/result.js";
import { bodyWithMemory } from "../write/with-memory.js";
import { inRepo } from "./in-repo.js";

interface CreateFlags extends BodyFlags, AttachFlags {
  title?: string;
  base?: string;
  head?: string;
  draft?: boolean;
  fill?: boolean;
  memory?: boolean;
  validateOnly?: boolean;
  json?: boolean;
}

interface Text {
  title: string;
  body: string;
}

export function prCreate(flags: CreateFlags): Promise<number> {
  return inRepo(flags.json === true, async (repo, forge) =>
    printResult(await create(await openClone(repo, forge), flags), flags.json),
  );
}

async function create(clone: Clone, flags: CreateFlags): Promise<WriteResult> {
  const { repo } = clone;
  const named = flags.head === undefined ? checkedOutBranch(repo, "name it with --head") : ok(flags.head);
  if (!named.ok) return named;
  const [branch = "", owner = clone.forkOwner] = named.value.split(":").reverse();
  const head = headNamed(repo, branch);
  if (!head.ok) return head;
  const target = await chooseTarget(clone, head.value, flags.base);
  if (!target.ok) return target;
  const text = await compose(clone, head.value, target.value, flags);
  if (!text.ok) return text;

  const { notes, ...sent } = text.value;
  const pr = { ...sent, labels: flags.label ?? [], draft: flags.draft === true };
  const judged = withNotes(notes, await validate(clone, { head: head.value, target: target.value, pr }));
  if (!mayGoOn(judged) || flags.validateOnly) return judged;
  return { ...judged, ...(await send(clone, { ...head.value, owner }, target.value, sent, flags)) };
}

async function compose(
  clone: Clone,
  head: Head,
  target: Target,
  flags: CreateFlags,
): Promise<Outcome<Text & { notes: string[] }>> {
  const { repo, forge } = clone;
  const commits =
    flags.fill && target.ref !== undefined ? await commitsBetween(repo, target.ref, head.commit) : [];
  const filled = fillFrom(commits, head.branch);
  if (flags.fill && filled === undefined) {
    const message = `--fill found no commit that ${head.branch} has and its base lacks.`;
    return failure(
      "usage",
      message,
      "Commit your work first, or name a base that is in this clone with --base.",
    );
  }
  const title = flags.title ?? filled?.title ?? "";
  if (title.trim() === "" && !flags.validateOnly) {
    return failure(
      "usage",
      "The pull request has no title.",
      "Give --title, or take it from the commits with --fill.",
    );
  }
  const given = await givenBody(flags);
  if (!given.ok) return given;
  const { defuseCommands } = await dialectOf(forge);
  const text = filled && (defuseCommands?.(filled.text) ?? filled.text);
  const body = given.value === undefined ? bodyFromDraft(repo, head.branch, text) : ok(given.value);
  if (!body.ok) return body;
  // A body that Vinaya puts together should pass its own checks.
  const isOurs = flags.fill && given.value === undefined && clone.policy?.packs.includes("memory");
  const whole =
    flags.memory || isOurs
      ? await bodyWithMemory(repo, { base: target.ref, head: head.commit }, body.value)
      : ok({ body: body.value, notes: [] });
  if (!whole.ok) return whole;
  const fitting = await sendable(forge, whole.value.body);
  return fitting.ok ? ok({ title, ...whole.value }) : fitting;
}

function bodyFromDraft(repo: Repo, branch: string, filled: string | undefined): Outcome<string> {
  const draft = readDraft(repo, branch) ?? ok("");
  if (!draft.ok) return draft;
  if (draft.value.trim() !== "") {
    return filled ? ok(`${filled}\n\n${draft.value.replace(/^\uFEFF/, "")}`) : draft;
  }
  if (filled !== undefined) return ok(filled);
  return failure(
    "usage",
    `The pull request has no body, and ${branch} has no draft.`,
    "Give --body-file or --body, use --fill, or write a draft with: vinaya pr draft",
  );
}

async function send(
  clone: Clone,
  head: Head & { owner?: string },
  target: Target,
  text: Text,
  flags: CreateFlags,
): Promise<WriteResult> {
  const { repo, forge } = clone;
  const base = target.branch === undefined ? await forge.defaultBranch() : ok(target.branch);
  if (!base.ok) return base;
  const from = head.owner === undefined ? head.branch : `${head.owner}:${head.branch}`;
  if (from === base.value) {
    const message = `A pull request cannot go from ${from} into itself.`;
    return failure("usage", message, "Put the work on a branch of its own, or name another --base.");
  }
  const tip = await forge.branchTip(from);
  if (!tip.ok) return tip;
  if (tip.value === undefined) return notPushed(head.branch);
  const inStep = intercepts(clone) ? await requireInStep(repo, head, tip.value) : undefined;
  if (inStep?.ok === false) return inStep;

  const marker = await markerFor(clone, text.body);
  if (!marker.ok) return marker;

  const created = await forge.createPullRequest({
    ...text,
    base: base.value,
    head: from,
    draft: flags.draft === true,
  });
  if (!created.ok) return created;
  // The marker goes first, since the forge has already started CI.
  const unfrozen =
    marker.value === undefined ? undefined : await postMarker(clone, created.value, marker.value);
  const { problem } = await attach(forge, created.value, flags);
  return { written: true, url: created.value.url, problem: together(unfrozen, problem) };
}

function together(first: Problem | undefined, second: Problem | undefined): Problem | undefined {
  if (first === undefined || second === undefined) return first ?? second;
  return { ...first, message: `${first.message}\n${second.message}`, hint: `${first.hint}\n${second.hint}` };
}
