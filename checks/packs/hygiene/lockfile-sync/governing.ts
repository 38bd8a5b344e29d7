// Which lockfiles answer for a package.json.
import { posix } from "node:path";
import { declaredManager, LOCKFILES, type PackageManager } from "../../../formats/lockfiles.js";
import { manifestIn, memberGlobs } from "../../../formats/workspaces.js";
import { type Candidate, globMatcher, type Matcher, type Outcome, ok } from "../../../kit/index.js";

export interface Lockfile {
  path: string;
  manager: PackageManager;
}

/** A folder with a lockfile. */
export interface Root {
  dir: string;
  /** Several when the team has not settled on one package manager. */
  lockfiles: Lockfile[];
  /** Takes a manifest's path from the repository root. */
  governs: Matcher;
}

/** Gives a search for the roots that govern a manifest: its own folder, and any workspace that it is a member of. */
export async function rootFinder(
  candidate: Candidate,
): Promise<(manifest: string) => Promise<Outcome<Root[]>>> {
  const tracked = new Set(await candidate.list(Object.keys(LOCKFILES)));
  const known = new Map<string, Promise<Outcome<Root | undefined>>>();
  const rootAt = (dir: string): Promise<Outcome<Root | undefined>> => {
    const root = known.get(dir) ?? readRoot(candidate, dir, tracked);
    known.set(dir, root);
    return root;
  };

  return async (manifest) => {
    const roots: Root[] = [];
    for (let dir = manifest; dir !== "."; ) {
      dir = posix.dirname(dir);
      const root = await rootAt(dir);
      if (!root.ok) return roots.length > 0 ? ok(roots) : root;
      if (root.value?.governs(manifest)) roots.push(root.value);
    }
    return ok(roots);
  };
}

async function readRoot(
  candidate: Candidate,
  dir: string,
  tracked: ReadonlySet<string>,
): Promise<Outcome<Root | undefined>> {
  const present = Object.entries(LOCKFILES)
    .map(([name, manager]) => ({ path: posix.join(dir, name), manager }))
    .filter(({ path }) => tracked.has(path));
  if (present.length === 0) return ok(undefined);
  const [manifest, globs] = await Promise.all([manifestIn(candidate, dir), memberGlobs(candidate, dir)]);
  if (!manifest.ok) return manifest;
  if (!globs.ok) return globs;

  const declared = present.filter(
    ({ manager }) => manager === declaredManager(manifest.value?.packageManager).name,
  );
  const lockfiles = (declared.length > 0 ? declared : present).map(
    async ({ path, manager }): Promise<Lockfile> => {
      const isClassic = manager === "yarn" && !/^__metadata:/m.test((await candidate.read(path)) ?? "");
      return { path, manager: isClassic ? "yarn-classic" : manager };
    },
  );
  const prefix = dir === "." ? "" : `${dir}/`;
  const isMember = globMatcher(globs.value);
  return ok({
    dir,
    lockfiles: await Promise.all(lockfiles),
    governs: (path) =>
      path === `${prefix}package.json`
        ? !!manifest.value
        : path.startsWith(prefix) && isMember(path.slice(prefix.length)),
  });
}
