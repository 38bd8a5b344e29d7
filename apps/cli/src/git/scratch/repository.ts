// A scratch checkout is a repository of its own that borrows the user's objects. Nothing that a check does
// to its refs, stash or config reaches the user's, and no worktree is registered there.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { literalGlob } from "../../../../../checks/kit/index.js";
import { readIfExists, stampOf } from "../../system/files.js";
import type { Repo } from "../repo.js";
import type { Git } from "../run.js";
import type { Frozen } from "../snapshot.js";

/** Written anew for each run, so that nothing is left of what the last run's checks did. */
export async function writeRepository(repo: Repo, root: string, { kind, head }: Frozen): Promise<void> {
  const gitDir = join(root, ".git");
  const refs = await repo.git.bytes(["for-each-ref", "--format=%(objectname) %(refname)"]);
  for (const name of ["refs", "logs", "hooks", "index.lock"])
    rmSync(join(gitDir, name), { recursive: true, force: true });
  for (const name of ["refs/remotes/origin", "objects/info", "info"])
    mkdirSync(join(gitDir, name), { recursive: true });

  const put = (name: string, content: string | Buffer | undefined): void =>
    content === undefined
      ? rmSync(join(gitDir, name), { force: true })
      : writeFileSync(join(gitDir, name), content);
  put("config", config(repo));
  put("objects/info/alternates", `${join(repo.commonDir, "objects")}\n`);
  put("packed-refs", refs);
  put("HEAD", headOf(repo, head?.id));
  put("refs/remotes/origin/HEAD", repo.defaultBranch && `ref: refs/remotes/origin/${repo.defaultBranch}\n`);
  put("MERGE_HEAD", kind === "commit" ? undefined : readIfExists(join(repo.gitDir, "MERGE_HEAD")));
  for (const name of ["shallow", "info/attributes"]) put(name, readIfExists(join(repo.commonDir, name)));
}

/** Keeps what was brought in from looking untracked, as a symlink does to a pattern for folders. */
export function writeExcludes(repo: Repo, root: string, paths: readonly string[]): void {
  const own = readIfExists(join(repo.commonDir, "info/exclude")) ?? "";
  writeFileSync(join(root, ".git/info/exclude"), `${own}\n${paths.map(literalGlob).join("\n")}\n`);
}

/** Gives a function that says whether something has since been staged in the checkout that held `tree`. */
export function watchIndex(git: Git, tree: string): () => Promise<boolean> {
  const index = join(git.cwd, ".git/index");
  const before = stampOf(index);
  return async () =>
    stampOf(index) !== before &&
    (await git.attempt(["diff-index", "--cached", "--quiet", tree])).exitCode === 1;
}

function headOf({ branch, refs }: Repo, commit: string | undefined): string {
  const current = `refs/heads/${branch}`;
  const ref =
    refs.get(current) === commit
      ? current
      : [...refs].find(([name, id]) => id === commit && name.startsWith("refs/heads/"))?.[0];
  return ref === undefined ? `${commit}\n` : `ref: ${ref}\n`;
}

function config({ commonDir, gitDir, emptyTree }: Repo): string {
  const quoted = (path: string): string => `"${path.replace(/["\\]/g, "\\$&")}"`;
  const format =
    emptyTree.length === 40
      ? "repositoryformatversion = 0"
      : "repositoryformatversion = 1\n[extensions]\nobjectformat = sha256";
  return `[core]
${format}
[lfs]
storage = ${quoted(join(commonDir, "lfs"))}
[include]
path = ${quoted(join(commonDir, "config"))}
path = ${quoted(join(gitDir, "config.worktree"))}
[core]
bare = false
hooksPath = .git/hooks
fsmonitor = false
ignoreStat = false
sparseCheckout = false
splitIndex = false
[index]
sparse = false
[gc]
auto = 0
[maintenance]
auto = false
[submodule]
recurse = false
`;
}
