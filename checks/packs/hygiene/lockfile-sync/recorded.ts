// What each package manager writes about a package.json into its lockfile. To ask for more would leave no cure.
import { posix } from "node:path";
import { type Fields, isFields } from "../../../formats/json.js";
import { classicYarnLock, type PackageManager } from "../../../formats/lockfiles.js";
import { DEPENDENCY_FIELDS, manifestIn } from "../../../formats/workspaces.js";
import type { Candidate } from "../../../kit/index.js";
import type { Lockfile, Root } from "./governing.js";

export interface Edit {
  path: string;
  before: Fields;
  after: Fields;
}

/** One dependency of a manifest. */
interface Line {
  field: string;
  name: string;
  range: string;
}

/** Gives the names of the dependencies for which the lockfile has to change. */
export type Demand = (edit: Edit) => string[];

export function changesDependencies(edit: Edit): boolean {
  return differences(edit, "npm").length > 0;
}

export async function demandOf(candidate: Candidate, root: Root, lockfile: Lockfile): Promise<Demand> {
  const matters =
    lockfile.manager === "yarn-classic" ? await classicTest(candidate, root, lockfile) : () => true;
  return (edit) => [
    ...new Set(
      differences(edit, lockfile.manager)
        .filter(matters)
        .map(({ name }) => name),
    ),
  ];
}

function differences({ before, after }: Edit, manager: PackageManager): (Line & { isNew: boolean })[] {
  const [old, now] = [linesOf(before, manager), linesOf(after, manager)];
  return [
    ...[...now].flatMap(([key, line]) => (old.has(key) ? [] : { ...line, isNew: true })),
    ...[...old].flatMap(([key, line]) => (now.has(key) ? [] : { ...line, isNew: false })),
  ];
}

function linesOf(manifest: Fields, manager: PackageManager): Map<string, Line> {
  const all = DEPENDENCY_FIELDS.flatMap((field) =>
    Object.entries(isFields(manifest[field]) ? manifest[field] : {}).map(
      ([name, range]): Line => ({ field, name, range: String(range) }),
    ),
  );
  const isPeer = ({ field }: Line): boolean => field === "peerDependencies";
  const installed = new Set(all.filter((line) => !isPeer(line)).map(({ name }) => name));
  const lines = all.filter(
    (line) =>
      !isPeer(line) || (manager !== "yarn-classic" && !(manager === "pnpm" && installed.has(line.name))),
  );
  // Yarn keeps no note of which dependencies are for development, and Yarn 1 none of which are optional.
  const merged = manager === "yarn-classic" ? /^(dev|optional)D/ : manager === "yarn" ? /^devD/ : undefined;
  return new Map(
    lines.map((line) => [
      `${merged?.test(line.field) ? "dependencies" : line.field} ${line.name}@${line.range}`,
      line,
    ]),
  );
}

/** Yarn 1 lists each range once, whoever asks for it, and leaves out the workspace's own packages. */
async function classicTest(
  candidate: Candidate,
  root: Root,
  lockfile: Lockfile,
): Promise<(line: Line & { isNew: boolean }) => boolean> {
  const { entries, needed } = classicYarnLock((await candidate.read(lockfile.path)) ?? "");
  const paths = (await candidate.list(["package.json"])).filter(root.governs);
  const manifests = await Promise.all(paths.map((path) => manifestIn(candidate, posix.dirname(path))));
  const own = new Set<unknown>();
  for (const manifest of manifests.map((read) => (read.ok && read.value) || {})) {
    own.add(manifest.name);
    for (const { name, range } of linesOf(manifest, "yarn-classic").values()) needed.add(`${name}@${range}`);
  }
  return ({ name, range, isNew }) => {
    const entry = `${name}@${range}`;
    return isNew ? !entries.has(entry) && !own.has(name) : entries.has(entry) && !needed.has(entry);
  };
}
