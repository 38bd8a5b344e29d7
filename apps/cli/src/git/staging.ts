// Turning what a fixer left on disk into blobs, and putting those in the index.
import { existsSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import type { TreeEntry } from "../../../../checks/kit/index.js";
import { tempFile, tempPath } from "../system/temp.js";
import { editIndex } from "./index-edit.js";
import type { Repo } from "./repo.js";
import { Git } from "./run.js";
import { blobId } from "./work-tree.js";

/** One path that a fixer changed. A side is absent where there is no file. */
export interface Edit {
  path: string;
  before?: TreeEntry;
  after?: TreeEntry;
}

export interface IndexEntry {
  entry: TreeEntry;
  /** As `git ls-files -v` gives it: `S` for skip-worktree, and lower case for assume-unchanged. */
  tag: string;
}
type Index = Map<string, IndexEntry>;

const MARKS = { "--skip-worktree": /s/i, "--assume-unchanged": /[a-z]/ };

/** Stores the files under `root` as `git add` would, and keeps those edits that come to something. */
export async function recordEdits(repo: Repo, root: string, touched: readonly Edit[]): Promise<Edit[]> {
  if (touched.length === 0) return [];
  // An index of these paths alone gives git the old modes and line ends to go by.
  const git = new Git(root, { ...repo.git.env, GIT_WORK_TREE: root, GIT_INDEX_FILE: tempPath("index") });
  const quiet = [
    "-c",
    "core.splitIndex=false",
    "-c",
    "core.safecrlf=false",
    "-c",
    "core.sparseCheckout=false",
  ];
  await git.bytes([...quiet, "update-index", "-z", "--index-info"], {
    input: indexInfo(repo, touched, "before"),
  });
  const paths = touched.map(({ path }) => `${path}\0`).join("");
  await git.bytes([...quiet, "update-index", "--add", "--remove", "-z", "--stdin"], { input: paths });
  const now = await indexEntries(git);
  const edits = touched.map(({ path, before }) => ({ path, before, after: now.get(path)?.entry }));
  return edits.filter(({ before, after }) => !sameEntry(before, after));
}

/** Stages the edits, unless one of their files was staged anew meanwhile. Gives the paths of any such. */
export async function stageEdits(repo: Repo, edits: readonly Edit[]): Promise<string[]> {
  const stale = await editIndex(repo, repo.indexFile, async (git) => {
    const index = await indexEntries(git);
    const paths = edits.filter((edit) => isStale(repo, index, edit)).map(({ path }) => path);
    if (paths.length === 0) await update(repo, git, index, edits);
    return paths;
  });

  // `git commit <path>` commits from a temporary index, and holds the one that comes after it as a lock.
  // Where the index is a symlink, the lock lies beside its target.
  const usual = join(repo.gitDir, "index");
  const next = `${existsSync(usual) ? realpathSync(usual) : usual}.lock`;
  if (stale.length === 0 && basename(repo.indexFile).startsWith("next-index-") && existsSync(next)) {
    await editIndex(repo, next, async (git) => {
      const later = await indexEntries(git);
      const fitting = edits.filter((edit) => !isStale(repo, later, edit));
      await update(repo, git, later, fitting);
    });
  }
  return stale;
}

async function update(repo: Repo, git: Git, index: Index, edits: readonly Edit[]): Promise<void> {
  await git.bytes(["update-index", "-z", "--index-info"], { input: indexInfo(repo, edits, "after") });
  // A new entry has no marks, and the next `commit -a` would take a hidden edit or delete a sparse file.
  for (const [flag, tag] of Object.entries(MARKS)) {
    const marked = edits.filter(({ path, after }) => after && tag.test(index.get(path)?.tag ?? ""));
    const input = marked.map(({ path }) => `${path}\0`).join("");
    if (input !== "") await git.bytes(["update-index", flag, "-z", "--stdin"], { input });
  }
}

/** `ours` with the changes from `base` to `theirs`, or `undefined` when they do not merge cleanly. */
export async function mergeBytes(
  repo: Repo,
  ours: Buffer,
  base: Buffer,
  theirs: Buffer,
): Promise<Buffer | undefined> {
  const files = [ours, base, theirs].map((bytes) => tempFile("merge", bytes));
  const { exitCode, stdout } = await repo.git.attempt(["merge-file", "-p", "-q", ...files]);
  return exitCode === 0 ? stdout : undefined;
}

/** The edits as a patch for people. */
export async function patchOf(repo: Repo, edits: readonly Edit[]): Promise<string> {
  const treeOf = async (side: "before" | "after"): Promise<string> => {
    const env = { GIT_INDEX_FILE: tempPath("index") };
    const input = indexInfo(repo, edits, side);
    await repo.git.bytes(["-c", "core.splitIndex=false", "update-index", "-z", "--index-info"], {
      env,
      input,
    });
    return repo.git.text(["write-tree"], { env });
  };
  const trees = await Promise.all([treeOf("before"), treeOf("after")]);
  return repo.git.text(["-c", "core.quotePath=false", "diff-tree", "-r", "-p", "-U1", ...trees]);
}

function isStale(repo: Repo, index: Index, { path, before, after }: Edit): boolean {
  const staged = index.get(path)?.entry;
  // `git add -N` leaves an empty entry that is no part of the candidate.
  if (before === undefined && staged?.blob === blobId(repo, new Uint8Array())) return false;
  // A fixer may have run `git add` on its own work.
  return !sameEntry(before, staged) && !sameEntry(after, staged);
}

export async function indexEntries(git: Git): Promise<Index> {
  const entries = (await git.fields(["ls-files", "-z", "-v", "--stage"])).map(
    (line): [string, IndexEntry] => {
      const tab = line.indexOf("\t");
      const path = line.slice(tab + 1);
      return [
        path,
        { tag: line.charAt(0), entry: { path, mode: line.slice(2, 8), blob: line.slice(9, tab - 2) } },
      ];
    },
  );
  return new Map(entries);
}

export function indexInfo({ emptyTree }: Repo, edits: readonly Edit[], side: "before" | "after"): string {
  const gone = `0 ${"0".repeat(emptyTree.length)}`;
  return edits
    .map(({ path, [side]: entry }) => `${entry ? `${entry.mode} ${entry.blob}` : gone}\t${path}\0`)
    .join("");
}

export function sameEntry(a: TreeEntry | undefined, b: TreeEntry | undefined): boolean {
  return a?.blob === b?.blob && a?.mode === b?.mode;
}
