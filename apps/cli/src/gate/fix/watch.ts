import { globMatcher, type TreeEntry } from "../../../../../checks/kit/index.js";
import { type Edit, recordEdits } from "../../git/staging.js";
import { type DiskFile, diskFile, untrackedFiles } from "../../git/work-tree.js";
import type { Place } from "../command/place.js";
import type { CommandJob } from "../command/run.js";
import { regularFiles } from "../plan/files.js";

/** The files that a fixer may write, as they were before it started. */
export interface Watched {
  before: ReadonlyMap<string, DiskFile | undefined>;
  /** The candidate's version of those that it has. */
  entries: ReadonlyMap<string, TreeEntry>;
  /** The paths whose bytes or mode are no longer what they were, new outputs included. */
  touched(): Promise<string[]>;
  edits(touched: readonly string[]): Promise<Edit[]>;
}

export async function watchFiles(
  { planned: { check, rewrites = [] }, run }: CommandJob,
  place: Place,
): Promise<Watched> {
  const { repo } = run.request;
  const generates = check.outputs.length > 0;
  const isOutput = globMatcher(check.outputs);
  const outputs = generates
    ? regularFiles(await run.tree.entries()).filter(({ path }) => isOutput(path))
    : [];
  const entries = new Map([...rewrites, ...outputs].map((entry) => [entry.path, entry]));
  const known = async (): Promise<string[]> => [
    ...entries.keys(),
    ...(generates ? (await untrackedFiles(place.git, ["--cached"])).filter(isOutput) : []),
  ];
  const before = new Map((await known()).map((path) => [path, diskFile(repo, place.root, path)]));
  return {
    before,
    entries,
    async touched() {
      return [...new Set([...before.keys(), ...(await known())])].filter((path) => {
        const [was, is] = [before.get(path), diskFile(repo, place.root, path)];
        return was?.blob !== is?.blob || was?.mode !== is?.mode;
      });
    },
    edits: (touched) =>
      recordEdits(
        repo,
        place.root,
        touched.map((path) => ({ path, before: entries.get(path) })),
      ),
  };
}
