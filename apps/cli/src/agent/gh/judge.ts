import { type Commit, type Outcome, ok } from "../../../../../checks/kit/index.js";
import { commitsBetween } from "../../git/history.js";
import { chooseTarget } from "../../write/base.js";
import { sendable } from "../../write/body.js";
import type { Clone } from "../../write/clone.js";
import { editPullRequest } from "../../write/edit.js";
import { fillFrom } from "../../write/fill.js";
import { checkedOutBranch, headNamed } from "../../write/head.js";
import { validate } from "../../write/judge.js";
import type { WriteResult } from "../../write/result.js";
import { type GhCall, isGlab } from "./calls.js";
import { type Given, unreadable } from "./read.js";

export function fills(gh: GhCall): boolean {
  return gh.has("f", "fill", "fill-first", "fill-verbose");
}

export async function judgeCreate(clone: Clone, gh: GhCall, given: Given): Promise<WriteResult> {
  const { repo, forge } = clone;
  const named = given.head === undefined ? checkedOutBranch(repo, "name it with --head") : ok(given.head);
  if (!named.ok) return named;
  const head = headNamed(repo, named.value.slice(named.value.indexOf(":") + 1));
  if (!head.ok) return head;
  const { branch, commit } = head.value;
  const base = given.base ?? repo.config.get(`branch.${branch}.gh-merge-base`);
  const target = await chooseTarget(clone, head.value, base);
  if (!target.ok) return target;

  const { ref } = target.value;
  const filled = fill(
    gh,
    fills(gh) && ref !== undefined ? await commitsBetween(repo, ref, commit) : [],
    branch,
  );
  const { title = filled?.title ?? "", body = filled?.text, labels } = given;
  if (body === undefined) {
    return unreadable(
      fills(gh)
        ? `--fill finds no commit that ${branch} has and its base lacks`
        : "the command gives no body",
    );
  }
  const fitting = await sendable(forge, body);
  if (!fitting.ok) return fitting;
  const pr = { title, body: body + appendedBy(gh), labels, draft: gh.has("d", "draft", "wip") };
  return validate(clone, { head: head.value, target: target.value, pr });
}

/** What glab adds to a description. It comes below a footer. */
function appendedBy(gh: GhCall): string {
  const issue = gh.values("related-issue").at(-1)?.text;
  const signed = isGlab(gh) && gh.has("signoff") ? "\n\nSigned-off-by: the author" : "";
  return (issue === undefined ? "" : `\n\nCloses #${issue}`) + signed;
}

function fill(gh: GhCall, commits: readonly Commit[], branch: string): ReturnType<typeof fillFrom> {
  const filled = fillFrom(gh.has("fill-first") ? commits.slice(0, 1) : commits, branch);
  if (filled === undefined || !gh.has("fill-verbose", "fill-commit-body") || commits.length < 2)
    return filled;
  const items = commits.flatMap((commit) => fillFrom([commit], branch) ?? []);
  const text = items.map(({ title, text }) => `- **${title}**\n${text.replace(/^(?=.)/gm, "  ")}`).join("\n");
  return { ...filled, text };
}

export async function judgeEdit(clone: Clone, given: Given): Promise<WriteResult> {
  const { title, body, base, labels: label, droppedLabels: dropLabel } = given;
  if ((title ?? body ?? base ?? label[0] ?? dropLabel[0]) === undefined) return {};
  const number = await numberOf(clone, given.selector);
  if (!number.ok) return number;
  return editPullRequest(clone, number.value, { title, body, base, label, dropLabel, validateOnly: true });
}

/** A pull request may be named by its number, its address or its branch. */
export async function numberOf(
  { forge, repo }: Clone,
  selector?: string,
): Promise<Outcome<number | undefined>> {
  if (selector === undefined || selector === repo.branch) return ok(undefined);
  const [, digits] =
    /^[#!]?(\d+)$/.exec(selector) ??
    /^https?:.*?\/(?:pull|merge_requests)\/(\d+)(?:$|[/#?])/.exec(selector) ??
    [];
  if (digits !== undefined) return ok(Number(digits));
  const found = await forge.openPullRequestFor(selector.slice(selector.indexOf(":") + 1));
  if (!found.ok) return found;
  return found.value
    ? ok(found.value.number)
    : unreadable(`${selector} has no open pull request`, "Give its number.");
}
