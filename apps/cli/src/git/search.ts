import { globMatcher, type TreeEntry } from "../../../../checks/kit/index.js";
import type { Repo } from "./repo.js";
import { gitFailed } from "./run.js";
import type { Tree } from "./tree.js";

/** The text files of the tree that match any of the globs and hold any of the texts. */
export async function search(
  repo: Repo,
  tree: Tree,
  globs: readonly string[],
  texts: readonly string[],
): Promise<TreeEntry[]> {
  const args = [
    "grep",
    "-l",
    "-z",
    "-I",
    "-F",
    "--no-color",
    ...texts.flatMap((text) => ["-e", text]),
    tree.id,
  ];
  const { exitCode, stdout, stderr } = await repo.git.attempt(args);
  if (exitCode !== 0 && exitCode !== 1) throw gitFailed(args, stderr);
  const found = new Set(
    stdout
      .toString()
      .split("\0")
      .map((name) => name.slice(tree.id.length + 1)),
  );
  const matches = globMatcher(globs);
  return (await tree.entries()).filter(({ path }) => found.has(path) && matches(path));
}
