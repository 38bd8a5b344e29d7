import type { Repo } from "./repo.js";

/** The lines that `git diff --numstat` gives with git's default settings, whatever the user's are. */
export async function numstat(repo: Repo, from: string, to: string): Promise<string[]> {
  const output = await repo.git.text([
    ...["-c", "core.quotePath=true", "diff-tree", "-r", "--numstat", "--ignore-submodules=none"],
    ...["-M", "-l1000", from, to, "--"],
  ]);
  return output === "" ? [] : output.split("\n");
}

/** How much each commit changes against its first parent. One git process serves them all. */
export async function commitSizes(
  repo: Repo,
  commits: readonly { id: string; parents: readonly string[] }[],
): Promise<Map<string, { files: number; insertions: number }>> {
  const input = commits.map(({ id, parents }) => `${[id, ...parents.slice(0, 1)].join(" ")}\n`).join("");
  const args = [
    "diff-tree",
    "--stdin",
    "--root",
    "-r",
    "--numstat",
    "--ignore-submodules=none",
    "-M",
    "-l200",
  ];
  const sizes = new Map<string, { files: number; insertions: number }>();
  let size = { files: 0, insertions: 0 };
  for (const line of (await repo.git.text(args, { input })).split("\n")) {
    const [first = "", deletions] = line.split("\t", 2);
    if (deletions === undefined) {
      size = { files: 0, insertions: 0 };
      sizes.set(first, size);
    } else {
      size.files++;
      // A binary file has dashes for its counts.
      size.insertions += Number(first) || 0;
    }
  }
  return sizes;
}
