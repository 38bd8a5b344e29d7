import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { isRegularFile } from "../../../../../checks/kit/index.js";
import type { Repo } from "../../git/repo.js";
import type { Git } from "../../git/run.js";
import { differingFiles, type Survey } from "../../git/work-tree.js";
import { LOCAL_FILE } from "../../policy/layers.js";
import { statIfExists } from "../../system/files.js";
import type { Reach } from "./reach.js";

/** Past this many files, asking git about the whole tree is quicker than reading each. */
const MOST_READ = 1000;

/** A tree of files that commands can run in: the user's, or a scratch checkout. It looks once, and remembers. */
export interface Place {
  root: string;
  git: Git;
  survey(): Promise<Survey>;
  /** The survey, if something has already asked for it. */
  surveyed(): Promise<Survey> | undefined;
  /** Where, within the reach, this tree is not the candidate. */
  differences(reach: Reach): Promise<string[]>;
  /** The same tree, with nothing remembered. */
  afresh(): Place;
}

export function placeAt(repo: Repo, git: Git, look: () => Promise<Survey>): Place {
  let looked: Promise<Survey> | undefined;
  const survey = (): Promise<Survey> => {
    looked ??= look();
    return looked;
  };
  // Several checks are usually given the same files, and each file is read once for them all.
  const batches = new Map<string, Promise<Set<string>>>();
  return {
    root: git.cwd,
    git,
    survey,
    surveyed: () => looked,
    afresh: () => placeAt(repo, git, look),
    async differences({ files, links, matches, isLink }) {
      const astray = links.flatMap(([path, target]) => (leadsTo(git.cwd, path, target) ? [] : [path]));
      if (matches !== undefined || files.length > MOST_READ) {
        const given = new Set(files.map(({ path }) => path));
        const { differing } = await survey();
        const linkHereOrThere = async (path: string): Promise<boolean> =>
          statIfExists(join(git.cwd, path))?.isSymbolicLink() || isLink(path);
        const reached: string[] = [];
        for (const path of differing) {
          const read = matches && path !== LOCAL_FILE && (matches(path) || (await linkHereOrThere(path)));
          if (given.has(path) || read) reached.push(path);
        }
        return [...reached, ...astray];
      }
      const unread = files.filter((file) => isRegularFile(file) && !batches.has(file.path));
      const batch = differingFiles(repo, git, unread).then((paths) => new Set(paths));
      for (const { path } of unread) batches.set(path, batch);
      const differs = await Promise.all(files.map(async ({ path }) => (await batches.get(path))?.has(path)));
      return [...files.filter((_, at) => differs[at]).map(({ path }) => path), ...astray];
    },
  };
}

function leadsTo(root: string, path: string, target: string): boolean {
  return existsSync(join(root, path)) && realpathSync(join(root, path)) === join(root, target);
}
