import { type BuiltinCheck, defineCheck } from "../../kit/index.js";
import { levelled } from "./levels.js";

const REVIEW = "A person looks at what happened, and runs `vinaya session review <id> --reason <text>`.";

export const noBypass: BuiltinCheck = defineCheck({
  name: "no-bypass",
  summary: "Denies an agent's attempt to get round the git hooks, and locks a session in which anyone did.",
  why: "Every other rule of the pack rests on the hooks, and one flag switches them off.",
  details: `A passing \`commit-msg\` stamps the staged tree, and a passing \`pre-push\` the commits that it sends. A commit of the session is a bypass if \`git commit\` made it without a stamp, or if it reached \`push.remote\` without one. \`post-commit\` and \`post-merge\` see \`--no-verify\` at once. A commit made while all hooks were off, and a push, are seen by the next hook or session command.

Git runs no \`commit-msg\` for what a rebase, a cherry-pick or a revert replays, so those need only the stamp of the push. A commit on a branch whose config does not have the pack yet needs neither.

A bypass is reported on the session's Issues, and locks the session until it is reviewed: commits, pushes and \`vinaya session end\` are refused. The commit itself is left as it is. CI has no session, and does not run this check.`,
  codes: {
    "bypass-attempt": {
      meaning:
        "Level 4: an agent's command has `--no-verify` on commit, push, merge, rebase or am, has `-n` on commit, or sets `core.hooksPath`. It is denied, and locks nothing.",
      cure: "Run the command with the hooks, and put right what they report.",
    },
    "review-by-agent": {
      meaning: "An agent's command would run `vinaya session review`, which is for people. It is denied.",
      cure: REVIEW,
    },
    "hook-bypass": {
      meaning: "Level 4: a commit of the session was made or pushed past the git hooks.",
      cure: REVIEW,
    },
    "session-locked": {
      meaning: "A commit, a push or the session's end was refused, because a bypass awaits its review.",
      cure: REVIEW,
    },
  },
  stages: ["pre-push"],
  needs: "session",
  async run({ session }) {
    const { bypasses = [] } = (await session()) ?? {};
    return bypasses.map(({ message, hint, commit }) => ({
      ...levelled("hook-bypass", message, hint),
      commit,
    }));
  },
});
