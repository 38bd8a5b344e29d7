import { leaveGrant } from "../../discipline/grants.js";
import type { Step } from "../rehearsal/index.js";
import type { Ruling } from "../types.js";

/** Leaves the git hooks word of each escape that a shell comment made use of. Gives a note where it cannot. */
export async function leaveGrants(step: Step, rulings: readonly Ruling[]): Promise<Ruling[]> {
  const { repo } = step.place;
  const escaped = rulings.filter(({ bypass }) => bypass?.mechanism === "comment");
  leaveGrant(repo, "allow-conflict-markers", [...new Set(escaped.flatMap(({ file }) => file ?? []))]);
  if (!("refs" in step) || !escaped.some(({ check }) => check === "wip-push")) return [];
  if (step.hasCommitted) {
    const message =
      "The comment allow-wip-push cannot vouch for a commit that the same command has yet to make.";
    const hint = "If the pre-push hook refuses, run git push with that comment as a command of its own.";
    return [
      { check: "wip-push", answer: "note", severity: "warning", code: "left-to-git-hooks", message, hint },
    ];
  }
  const input = step.refs.map(({ localSha }) => `${localSha}\n`).join("");
  const range = step.refs.map(({ remoteSha }) => remoteSha).concat(`refs/remotes/${step.remote}/HEAD`);
  const commits = await repo.git.text(["rev-list", "--ignore-missing", "--stdin", "--not", ...range, "--"], {
    input,
  });
  leaveGrant(repo, "allow-wip-push", commits.split("\n").filter(Boolean));
  return [];
}
