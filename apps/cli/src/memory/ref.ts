import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import type { Repo } from "../git/repo.js";

/** The commit that a user's ref names. It takes two steps, as `:/text` would swallow a `^{commit}`. */
export async function commitNamed(repo: Repo, ref: string): Promise<Outcome<string>> {
  const named = /^[^\0\r\n]+$/.test(ref)
    ? await repo.git.attempt(["rev-parse", "--verify", "--quiet", "--end-of-options", ref])
    : undefined;
  const id = named?.exitCode === 0 ? named.stdout.toString().trim() : "";
  const commit = /^[0-9a-f]+$/.test(id) ? await repo.objects.commitId(id) : undefined;
  if (commit !== undefined) return ok(commit);
  return failure(
    "not-a-commit",
    `"${ref}" names no commit in this clone.`,
    "Give a branch, a tag or a hash that this clone has. See: git log --oneline --all",
  );
}
