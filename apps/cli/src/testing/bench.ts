// Where a test command runs: the user's work tree if that is the tree under test, and else the scratch checkout.
import { join } from "node:path";
import { copyIndex } from "../git/index-tree.js";
import type { Repo } from "../git/repo.js";
import type { Git } from "../git/run.js";
import { openScratch } from "../git/scratch/checkout.js";
import { openTree, type Tree } from "../git/tree.js";
import { surveyAgainstIndex } from "../git/work-tree.js";
import { LOCAL_FILE } from "../policy/layers.js";
import type { Policy } from "../policy/types.js";
import { stampOf } from "../system/files.js";
import type { PathFilter } from "./context-files.js";
import type { TestSubject } from "./subject.js";

export interface Bench {
  root: string;
  /** Where the work tree is not the tree under test. With none, the bench is the work tree. */
  differing: string[];
  /** Ignored entries that were too large to copy. */
  leftOut: string[];
  /** The files of the tree that have changed since the bench was opened. */
  changed(): Promise<string[]>;
  release(): void;
}

export async function openBench(
  repo: Repo,
  subject: TestSubject,
  policy: Policy,
  isContext: PathFilter,
): Promise<Bench> {
  const tree = openTree(repo, subject.tree);
  const survey = await surveyAgainstIndex(repo.git, subject.index);
  const differing = [...survey.differing].filter((path) => !isContext(path) && path !== LOCAL_FILE);
  const watch = (git: Git, index: string, before: ReadonlySet<string>): Bench["changed"] => {
    // A file that git takes for edited from the start, as with odd line ends, is judged by its stamp.
    const stamps = new Map([...before].map((path) => [path, stampOf(join(git.cwd, path))]));
    const isNews: PathFilter = (path) =>
      !isContext(path) && stamps.get(path) !== stampOf(join(git.cwd, path));
    return async () => filesOf(tree, [...(await surveyAgainstIndex(git, index)).differing].filter(isNews));
  };
  if (differing.length === 0) {
    const changed = watch(repo.git, subject.index, survey.differing);
    return { root: repo.root, differing, leftOut: [], changed, release() {} };
  }

  const { root, git, leftOut, release } = await openScratch({
    repo,
    frozen: { kind: "index", ...subject },
    tree,
    settings: policy.scratch,
    ignored: Promise.resolve(survey.ignored),
    borrowed: [],
  });
  try {
    // The command may stage what it changes, so the comparison is with an index that it cannot reach.
    const index = copyIndex({ ...repo, indexFile: join(root, ".git/index") });
    const changed = watch(git, index, (await surveyAgainstIndex(git, index)).differing);
    return { root, differing, leftOut, changed, release };
  } catch (error) {
    release();
    throw error;
  }
}

/** Those of the paths that the tree has. */
async function filesOf(tree: Tree, paths: readonly string[]): Promise<string[]> {
  const modes = await Promise.all(paths.map(tree.modeOf));
  return paths.filter((_, at) => modes[at] !== undefined);
}
