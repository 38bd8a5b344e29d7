// Judges what `gh pr merge` or `glab mr merge` would put into history.
import { namedTarget } from "../../write/base.js";
import type { Clone } from "../../write/clone.js";
import { findPullRequest } from "../../write/find.js";
import { forgeHeadOf } from "../../write/head.js";
import { validate } from "../../write/judge.js";
import type { WriteResult } from "../../write/result.js";
import type { Scene } from "../types.js";
import { type GhCall, ghCallOf, isGlab } from "./calls.js";
import { numberOf } from "./judge.js";
import { textOf, unreadable } from "./read.js";

export async function judgeMerge(clone: Clone, gh: GhCall, scene: Scene): Promise<WriteResult> {
  const { calls, gitCalls } = scene.script;
  const earlier = calls.slice(0, calls.indexOf(gh.call));
  const selector = gh.operands[2];
  const moves = selector === undefined ? ["push", "switch", "checkout"] : ["push"];
  const isChanged =
    earlier.some((call) => ["create", "edit"].includes(ghCallOf(call)?.verb ?? "")) ||
    gitCalls.some(({ call, subcommand }) => earlier.includes(call) && moves.includes(subcommand));
  if (isChanged)
    return unreadable("this command changes it before the merge", "Merge in a command of its own.");
  if (selector?.known === false)
    return unreadable("only running the command would name it", "Spell its number out.");

  const method = methodOf(gh);
  const option = !isGlab(gh) ? "body" : method === "squash" ? "squash-message" : "message";
  const message = await textOf(gh, option, scene);
  if (!message.ok) return message;
  // With a squash, GitLab may still make a merge commit.
  const other = isGlab(gh) && method !== "squash" ? "squash-message" : isGlab(gh) ? "message" : "subject";
  const subject = await textOf(gh, other, scene);
  if (!subject.ok) return subject;

  const number = await numberOf(clone, selector?.text);
  const pull = number.ok ? await findPullRequest(clone, number.value) : number;
  if (!pull.ok) return pull;
  const head = await forgeHeadOf(clone, pull.value);
  if (!head.ok) return head;
  const target = namedTarget(clone, pull.value.baseRef);
  if (!target.ok) return target;
  const merge = { method, subject: subject.value, message: message.value };
  return validate(clone, { head: head.value, target: target.value, pr: pull.value, merge });
}

/** Told no method, gh leaves it to a merge queue, which may squash. The rebase of glab comes before a merge. */
function methodOf(gh: GhCall): "squash" | "merge" | "rebase" {
  if (gh.has("s", "squash")) return "squash";
  if (isGlab(gh) || gh.has("m", "merge")) return "merge";
  return gh.has("r", "rebase") ? "rebase" : "squash";
}
