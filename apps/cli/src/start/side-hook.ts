// What prepare-commit-msg, post-commit and post-merge do for a pack. It never stops a commit.
import { afterCommit } from "../commands/post-commit.js";
import { offerSkeleton } from "../discipline/skeleton-comment.js";
import { openRepo } from "../git/repo.js";
import { printProblem, say } from "../output/print.js";
import { runToExit } from "./finish.js";

void runToExit(async ([, hook, file]) => {
  const { env } = process;
  const opened = await openRepo(process.cwd(), env);
  if (!opened.ok) return printProblem(opened.problem);
  const repo = opened.value;
  try {
    if (hook === "prepare-commit-msg" && file !== undefined) await offerSkeleton(repo, env, file);
    if (hook === "post-commit" || hook === "post-merge")
      for (const text of await afterCommit(repo, env, hook)) say("stderr", `vinaya: ${text}`);
    return 0;
  } finally {
    repo.objects.close();
  }
});
