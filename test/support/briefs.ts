import { createHash } from "node:crypto";

export const OBJECTIVES =
  "## Objectives\nO1. A failed job is tried again.\nO2. A job is dropped after five tries.\n";

/** A brief that keeps every rule. */
export const BRIEF = `**For:** Ines
**Project:** jobs
**Tier:** 1
Closes #31

${OBJECTIVES}## 4. Surface map
libs/queue/src/retry.ts, covered by services/mailer/send.test.ts
## 5. Before starting
Run \`git worktree add ../retry -b task/issue-31 origin/main\`.
## 6. Work
Part 1 (O1, O2) — count the tries.
## 7. Documentation update list
The page on queues.
## 8. Test Plan
Test Plan: unit-tests-only
## 9. Stop conditions
The job format has to change. Short of that, do not stop to ask clarifying questions.
`;

/** The brief with each key replaced by its value. */
export function briefWith(edits) {
  return Object.entries(edits).reduce((brief, [from, to]) => {
    if (!brief.includes(from)) throw new Error(`The brief has no "${from}".`);
    return brief.replace(from, () => to);
  }, BRIEF);
}

/** The comment that freezes a brief. */
export function frozen(brief, version = 1) {
  const hash = createHash("sha256").update(`${brief.trimEnd()}\n`).digest("hex");
  return `<!-- aeg:brief:v${version} -->\nBrief hash: ${hash}\n${brief}`;
}

/** A workspace in which the mailer depends on the queue. */
export const WORKSPACE = {
  "package.json": { workspaces: ["libs/*", "services/*"] },
  "libs/queue/package.json": { name: "@jobs/queue" },
  "libs/queue-ui/package.json": { name: "@jobs/queue-ui" },
  "services/mailer/package.json": { name: "mailer", dependencies: { "@jobs/queue": "*" } },
};
