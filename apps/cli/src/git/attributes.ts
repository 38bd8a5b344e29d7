import { tempPath } from "../system/temp.js";
import { PLAIN_INDEX } from "./index-tree.js";
import type { Repo } from "./repo.js";

/** Those of the paths for which the tree sets the attribute, or makes it `true`. */
export async function withAttribute(
  repo: Repo,
  tree: string,
  name: string,
  paths: readonly string[],
): Promise<string[]> {
  if (paths.length === 0) return [];
  // Before 2.40, git reads attributes from the disk or from an index, and never from a tree.
  const env = { GIT_INDEX_FILE: tempPath("index") };
  await repo.git.bytes([...PLAIN_INDEX, "read-tree", tree], { env });
  const fields = await repo.git.fields([...PLAIN_INDEX, "check-attr", "--cached", "--stdin", "-z", name], {
    env,
    input: `${paths.join("\0")}\0`,
  });
  return paths.filter((_, at) => ["set", "true"].includes(fields[at * 3 + 2] ?? ""));
}
