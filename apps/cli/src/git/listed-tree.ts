// HEAD plus the working-tree state of some literal paths, built beside the user's index.
import { join, relative } from "node:path";
import {
  type Failure,
  failure,
  type Outcome,
  ok,
  shortList,
  type TreeEntry,
} from "../../../../checks/kit/index.js";
import { ignoredAmong } from "./checkout.js";
import { diffTrees } from "./diff.js";
import { type CommitObject, readCommit } from "./history.js";
import { copyIndex, PLAIN_INDEX, type WrittenTree } from "./index-tree.js";
import { lookOnDisk, nameInRepo, type OnDisk, typedPath } from "./listed-paths.js";
import type { Repo } from "./repo.js";
import { Git } from "./run.js";
import { type Edit, type IndexEntry, indexEntries, indexInfo } from "./staging.js";

interface ListedTree extends WrittenTree {
  /** Absent before the first commit. */
  head?: CommitObject;
  /** Sorted, each once, and spelt as git does. */
  paths: string[];
  /** One for each path, from `HEAD` to the tree. */
  edits: Edit[];
}

const FAULTS = {
  outside: ["Outside the work tree", "List files of this repository only."],
  folder: ["A folder, not a file", "List each file by name. This shows them: git status --short -uall"],
  nested: ["Inside a submodule or another repository", "Commit there, then list the submodule itself."],
  special: ["Neither a file nor a symlink", "Leave it out."],
  ignored: ["Ignored by git", "Leave it out, or stage it first with git add --force if it belongs."],
  unknown: ["No such file on disk or in HEAD", "Check the spelling. Globs are not expanded."],
  unchanged: ["Same on disk as in HEAD", "List only files that are changed, new or deleted."],
  unlisted: ["Replaced by a listed path, but not listed", "A file that swaps with a folder needs all names."],
} as const;

type Fault = keyof typeof FAULTS;
type Action = "read" | "remove" | "keep";

const SUBMODULE = "160000";

/** Paths are files, relative to the root or absolute. Each must differ from `HEAD`, or it is a `bad-path`. */
export async function listedTree(repo: Repo, given: readonly string[]): Promise<Outcome<ListedTree>> {
  const outside = given.filter((path) => nameInRepo(repo, path) === undefined);
  if (outside.length > 0) return badPath(repo, "outside", outside);
  const paths = [...new Set(given.flatMap((path) => nameInRepo(repo, path) ?? []))].sort();

  const head = await readCommit(repo, "HEAD");
  const base = head?.tree ?? repo.emptyTree;
  const index = copyIndex(repo);
  const git = new Git(repo.root, { ...repo.git.env, GIT_INDEX_FILE: index });
  const staged = await indexEntries(git);
  await git.bytes([...PLAIN_INDEX, "read-tree", "--reset", "--no-recurse-submodules", base]);
  const committed = await indexEntries(git);

  const onDisk = lookOnDisk(repo);
  const untracked = paths.filter((path) => !staged.has(path) && onDisk(path) === "file");
  // Git would read a leading colon as pathspec magic.
  const dotted = untracked.map((path) => `./${path}`);
  const ignored = new Set(dotted.length === 0 ? [] : await ignoredAmong(repo, dotted));
  const verdicts = paths.map((path) =>
    decide(onDisk(path), committed.has(path), staged.get(path), ignored.has(`./${path}`)),
  );
  const having = (wanted: Action | Fault): string[] => paths.filter((_, at) => verdicts[at] === wanted);
  const fault = verdicts.find((verdict): verdict is Fault => verdict in FAULTS);
  if (fault !== undefined) return badPath(repo, fault, having(fault));

  // As in `git add`, the staged entry gives the mode where the disk has none, and the line ends to go by.
  const seeds = [...having("read"), ...having("keep")].map((path) => ({
    path,
    after: (staged.get(path) ?? committed.get(path))?.entry,
  }));
  const input = indexInfo(repo, [...having("remove").map((path) => ({ path })), ...seeds], "after");
  await git.bytes([...PLAIN_INDEX, "update-index", "-z", "--index-info"], { input });
  await git.bytes([...PLAIN_INDEX, "update-index", "--add", "--replace", "-z", "--stdin"], {
    input: having("read")
      .map((path) => `${path}\0`)
      .join(""),
  });
  const tree = await git.text([...PLAIN_INDEX, "write-tree"]);

  const edits = await editsBetween(repo, base, tree);
  const [changed, listed] = [new Set(edits.map(({ path }) => path)), new Set(paths)];
  const unchanged = paths.filter((path) => !changed.has(path));
  if (unchanged.length > 0) return badPath(repo, "unchanged", unchanged);
  const unlisted = [...changed].filter((path) => !listed.has(path));
  if (unlisted.length > 0) return badPath(repo, "unlisted", unlisted);
  return ok({ tree, index, head, paths, edits });
}

function decide(
  disk: OnDisk,
  inHead: boolean,
  staged: IndexEntry | undefined,
  ignored: boolean,
): Action | Fault {
  if (disk === "special") return "special";
  // `git rm --cached` on a file that is now ignored is a deletion, though the file stays.
  if (disk === "file") return !ignored ? "read" : inHead ? "remove" : "ignored";
  if (staged?.entry.mode === SUBMODULE && disk === "repository") return "read";
  // A submodule that is not checked out, and a file outside a sparse checkout, are not deleted.
  if (staged?.entry.mode === SUBMODULE && disk === "folder") return "keep";
  if (disk === "nothing" && /s/i.test(staged?.tag ?? "")) return "keep";
  if (disk === "in-repository") return inHead && staged === undefined ? "remove" : "nested";
  if (inHead) return "remove";
  return disk === "nothing" ? "unknown" : "folder";
}

/** Every path that differs between two trees, sorted. A rename counts as its two names. */
export async function editsBetween(repo: Repo, from: string, to: string): Promise<Edit[]> {
  const [changes = []] = await diffTrees(repo, [[from, to]]);
  const entry = (path: string, mode?: string, blob?: string): TreeEntry | undefined =>
    mode === undefined || blob === undefined ? undefined : { path, mode, blob };
  const edits = changes.flatMap(({ path, oldPath = path, mode, blob, oldMode, oldBlob }): Edit[] => {
    const [before, after] = [entry(oldPath, oldMode, oldBlob), entry(path, mode, blob)];
    return oldPath === path
      ? [{ path, before, after }]
      : [
          { path: oldPath, before },
          { path, after },
        ];
  });
  return edits.sort((a, b) => (a.path < b.path ? -1 : 1));
}

function badPath(repo: Repo, fault: Fault, paths: readonly string[]): Failure {
  const [what, cure] = FAULTS[fault];
  const [first = ""] = paths;
  // Someone in a subfolder may have named the file from the root.
  const meant =
    fault === "unknown" ? nameInRepo(repo, relative(process.cwd(), join(repo.root, first))) : undefined;
  const misread = meant !== undefined && lookOnDisk(repo)(meant) === "file";
  const hint = misread ? `Paths start at the current folder, so write ${typedPath(repo.root, meant)}.` : cure;
  return failure("bad-path", `${what}: ${shortList(paths)}.`, hint);
}
