import { type BuiltinCheck, defineCheck, type Finding, touchedPaths } from "../../kit/index.js";
import { levelled } from "./levels.js";
import { isContextFile, optionsNamed } from "./options.js";

const CURE =
  'Attach an open Issue with: vinaya session start --issue <number>. Or create one with: vinaya session start --title "<what>" --done-when "<outcome>"';

/** The verdict on a change, be it a commit or an agent's edit. */
export function missingIssue(
  open: { phase: string; issues: readonly unknown[] } | undefined,
): Finding<"no-issue">[] {
  if (open === undefined)
    return [
      levelled("no-issue", "No session is open in this worktree, so the change belongs to no Issue.", CURE),
    ];
  if (open.issues.length === 0) return [levelled("no-issue", "This worktree's session has no Issue.", CURE)];
  if (open.phase === "active") return [];
  return [
    levelled(
      "no-issue",
      "This worktree's session has not passed its start hooks.",
      "Run them again: vinaya session start",
    ),
  ];
}

export const sessionIssue: BuiltinCheck = defineCheck({
  name: "session-issue",
  summary: "Refuses a commit, and an agent's edit, unless an active session ties it to an Issue.",
  why: "Work that belongs to an Issue can be found, judged against its goal and taken over by someone else.",
  details: `A session belongs to one worktree, so a linked worktree needs its own. A commit of nothing but files under \`context.dir\` needs none, so that a session's context can be committed after its end.

CI has no session, and does not run this check.`,
  codes: {
    "no-issue": {
      meaning: "Level 3: `issues.required` is on, and the worktree has no active session with an Issue.",
      cure: "Run `vinaya session start` with `--issue` or `--title`.",
    },
    "vague-issue": {
      meaning: "Level 1, a warning: `vinaya session start` created an Issue without `--done-when`.",
      cure: "Add to the Issue what has to be true for it to be done.",
    },
  },
  options: optionsNamed("issues.required", "context.dir"),
  stages: ["pre-commit"],
  needs: "session",
  async run({ session, options, stage, candidate, head, deltas }) {
    const open = await session();
    if (stage === "ci" || !options["issues.required"]) return [];
    const missing = missingIssue(open);
    if (missing.length === 0) return [];
    const [staged = []] = candidate === "commit" ? [] : await deltas([{ parent: head }]);
    if (
      staged.length > 0 &&
      touchedPaths(staged).every((path) => isContextFile(path, options["context.dir"]))
    )
      return [];
    return missing;
  },
});
