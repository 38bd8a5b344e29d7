import type { Repo } from "./repo.js";

/** The lines that `git diff --numstat` gives with git's default settings, whatever the user's are. */
export async function numstat(repo: Repo, from: string, to: string): Promise<string[]> {
  const output = await repo.git.text([
    ...["-c", "core.quotePath=true", "diff-tree", "-r", "--numstat", "--ignore-submodules=none"],
    ...["-M", "-l1000", from, to, "--"],
  ]);
  return output === "" ? [] : output.split("\n");
}
