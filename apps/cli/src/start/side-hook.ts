// What prepare-commit-msg and post-commit do for a pack. It never stops a commit.
import { afterCommit } from "../discipline/post-commit.js";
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
    const warning = hook === "post-commit" ? await afterCommit(repo, env) : undefined;
    if (warning !== undefined) say("stderr", `vinaya: ${warning}`);
    return 0;
  } finally {
    repo.objects.close();
  }
});
