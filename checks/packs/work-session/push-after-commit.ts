import { type BuiltinCheck, defineCheck } from "../../kit/index.js";
import { optionsNamed } from "./options.js";
import { latePush } from "./push-after-commit-findings.js";

export const pushAfterCommit: BuiltinCheck = defineCheck({
  name: "push-after-commit",
  summary: "Keeps a session from ending, and an agent from stopping, while its work is only on this machine.",
  why: "Work that was never pushed is lost with the machine, and the next session cannot build on it.",
  details: `It never refuses a commit or a push. There it only warns of commits that have waited too long.

A session's commits are those made in its worktree while it is open: by \`git commit\`, a merge, a rebase, a cherry-pick, a revert or \`git am\`, with or without hooks. One that was amended or reset away no longer counts. Only those that \`HEAD\` leads to have to be pushed.

With \`push.mode: auto\`, each commit and each merge is followed by a push of the current branch, under the same name unless \`push.default\` is \`upstream\`. That push runs the hooks, is never forced and asks for no password. It is left out during a rebase, on a detached \`HEAD\` and while the session is locked. \`vinaya commit\` pushes only once its proof has passed. While the branch holds a commit that failed its proof, nothing is pushed for you, and an agent's \`git push\` is put to the person. Pushing it yourself ends that, and so does rewriting the commit.

The hooks, \`vinaya session status\` and the agent hook go by the tracking refs. \`vinaya session end\` asks the remote itself, and takes no answer within 30 seconds for a no. CI has no session, and does not run this check.`,
  codes: {
    "late-push": {
      meaning:
        "Level 1, a warning: a commit of the session has been unpushed for longer than `push.lateAfterSeconds`.",
      cure: "Push the branch.",
    },
    unpushed: {
      meaning:
        "Level 2: at an agent's stop or the session's end, `push.remote` lacks a commit of the session.",
      cure: "Push the branch.",
    },
    uncommitted: {
      meaning:
        "Level 2: at the session's end, a file is not committed and differs from what it was at the start.",
      cure: "Commit and push it, or have git ignore it.",
    },
    "left-behind": {
      meaning:
        "A warning: at the session's end, `push.remote` lacks a commit of the session that is on another branch.",
      cure: "Push that branch, or delete it.",
    },
    "push-held": {
      meaning:
        "A warning, or a question at an agent's push: a commit of `vinaya commit` has not passed its proof.",
      cure: "Look at the commit. Push the branch yourself to keep it, or rewrite it.",
    },
    "push-failed": {
      meaning:
        "A warning: the push that follows a commit was refused or could not reach the remote. The commit is kept.",
      cure: "Put right what is reported, and push the branch yourself.",
    },
  },
  options: optionsNamed("push.mode", "push.remote", "push.lateAfterSeconds"),
  stages: ["pre-commit", "pre-push"],
  needs: "session",
  async run({ session, options, checkedOutBranch: branch }) {
    const { unpushed = [] } = (await session()) ?? {};
    return latePush(unpushed, options["push.lateAfterSeconds"], { remote: options["push.remote"], branch });
  },
});
