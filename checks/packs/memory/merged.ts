import { subjectOf } from "../../formats/commit-message.js";
import { LOST_IN_MERGE, lostInMerge, RESTORE_MEMORY } from "../../formats/memory/merged.js";
import { type BuiltinCheck, type CheckContext, type Commit, defineCheck } from "../../kit/index.js";

export const memoryMerged: BuiltinCheck = defineCheck({
  name: "memory-merged",
  summary: "Reports a merge into the default branch that has dropped a pull request's memory.",
  why: "A forge can be set to squash with the title alone, and then nothing that a branch recorded reaches the history.",
  details: `It does what \`vinaya memory verify --merged\` does, for each first-parent commit from the base to the tip. Give it the branch's former tip as \`BASE_SHA\`; where the base leaves no commits, it judges the tip alone. It has no work on another branch or in a pull request. The generated \`audits\` workflow runs it after each push.

The default branch is \`CI_DEFAULT_BRANCH\`, else the target of \`origin/HEAD\`, else \`main\` or \`master\`.`,
  codes: {
    "body-dropped": {
      meaning: "A squash commit's message is only its subject.",
      cure: "Set the forge to squash with the pull request's description, and record what was lost in a new commit.",
    },
    "memory-dropped": {
      meaning: "A merged commit's message has a `## Memory` line and no memory key.",
      cure: "Record what the section says in the trailers of a new commit. `vinaya memory pr-body` writes the footer that was missing.",
    },
  },
  stages: ["ci"],
  scope: "full",
  env: ["CI_DEFAULT_BRANCH"],
  needs: "branch",
  async run(context) {
    const { branch, prNumber, env } = context;
    const trunk = env.CI_DEFAULT_BRANCH || context.defaultBranch;
    // A fork's pull request may come from a branch of the same name.
    if (prNumber !== undefined || !(trunk ? [trunk] : ["main", "master"]).includes(branch ?? "")) return [];
    return (await newOnFirstParent(context)).flatMap(({ id, message }) => {
      const code = lostInMerge(message);
      if (code === undefined) return [];
      const it = `${id.slice(0, 12)} "${subjectOf(message).slice(0, 72)}"`;
      return [{ code, commit: id, message: `${it} ${LOST_IN_MERGE[code]}`, hint: RESTORE_MEMORY }];
    });
  },
});

/** Oldest first. */
async function newOnFirstParent({
  head,
  commits,
  ancestry,
}: Pick<CheckContext, "head" | "commits" | "ancestry">): Promise<Pick<Commit, "id" | "message">[]> {
  if (head === undefined) return [];
  const byId = new Map((await commits())?.map((commit) => [commit.id, commit]));
  if (byId.size === 0) return [{ id: head, message: (await ancestry([head], 1)).messages[head] ?? "" }];
  const line: Commit[] = [];
  for (let commit = byId.get(head); commit; commit = byId.get(commit.parents[0] ?? "")) line.push(commit);
  return line.reverse();
}
