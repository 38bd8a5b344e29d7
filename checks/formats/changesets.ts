import { posix } from "node:path";
import micromatch from "micromatch";
import { globFault } from "../kit/glob.js";
import { failure, globMatcher, literalGlob, type Matcher, type Outcome, ok } from "../kit/index.js";
import { parseJsonObject } from "./json.js";
import type { SmallFile } from "./small-file.js";
import { type Files, packageIn, type WorkspacePackage, workspacePackages } from "./workspaces.js";

export const CHANGESETS_CONFIG_PATH = ".changeset/config.json";
const INVALID = "changesets-config-invalid";
export const CHANGESETS_CONFIG: SmallFile = {
  path: CHANGESETS_CONFIG_PATH,
  mostBytes: 2 ** 20,
  code: INVALID,
};

export interface ChangesetsConfig {
  /** Groups of package names or globs. */
  fixed: string[][];
}

/** The values of `changesets.members` and `changesets.shipped`. */
export interface MemberOptions {
  members: "fixed" | "all";
  shipped: readonly string[];
}

export interface Member extends WorkspacePackage {
  /** Takes a path relative to the member's folder. */
  ships: Matcher;
}

/** Whether Changesets would read the path as a changeset. */
export function isChangeset(path: string): boolean {
  return /^\.changeset\/[^/.][^/]*\.md$/.test(path) && path.toLowerCase() !== ".changeset/readme.md";
}

/** Whether the path was surely meant as a changeset, though Changesets would pass it over. */
export function isMisnamedChangeset(path: string): boolean {
  return /^\.changesets?\/(?!readme\.)[^/.][^/]*\.(md|markdown)(\.txt)?$/i.test(path) && !isChangeset(path);
}

/** `undefined` in a repository that does not use Changesets. */
export async function readChangesetsConfig(files: Files): Promise<Outcome<ChangesetsConfig | undefined>> {
  return changesetsConfigIn(ok(await files.read(CHANGESETS_CONFIG_PATH)));
}

export function changesetsConfigIn(text: Outcome<string | undefined>): Outcome<ChangesetsConfig | undefined> {
  if (!text.ok) return text;
  if (text.value === undefined) return ok(undefined);
  const config = parseJsonObject(text.value, CHANGESETS_CONFIG_PATH, INVALID);
  if (!config.ok) return config;
  const fixed = config.value.fixed ?? [];
  if (Array.isArray(fixed) && fixed.every(isNameList)) return ok({ fixed });
  return failure(
    INVALID,
    `"fixed" in ${CHANGESETS_CONFIG_PATH} is not a list of lists of package names.`,
    'Write it as "fixed": [["one-package", "another"]], and commit the file.',
  );
}

function isNameList(value: unknown): value is string[] {
  return (
    Array.isArray(value) && value.every((name) => typeof name === "string" && name !== "" && !globFault(name))
  );
}

/** The packages whose shipped files call for a changeset. */
export async function changesetMembers(
  candidate: Files,
  config: ChangesetsConfig,
  options: MemberOptions,
): Promise<Outcome<Member[]>> {
  if (options.members === "fixed" && config.fixed.length === 0) return ok([]);
  const packages = await releasablePackages(candidate);
  if (!packages.ok) return packages;
  const names = packages.value.flatMap(({ name }) => name ?? []);
  const isPlain = (group: string[]): boolean => group.every((name) => /^[\w@/.-]+$/.test(name));
  const fixed = new Set<string | undefined>(
    config.fixed.flatMap((group) => (isPlain(group) ? group : micromatch(names, group))),
  );
  const added = globMatcher(options.shipped);
  const members = packages.value
    .filter((found) => fixed.has(found.name) || (options.members === "all" && !found.private))
    .map((found): Member => {
      const packed = filesMatcher(found.files ?? []);
      return { ...found, ships: (path) => packed(path) || added(path) };
    });
  return ok(members);
}

/** With no workspace, Changesets releases the package at the root. */
async function releasablePackages(candidate: Files): Promise<Outcome<WorkspacePackage[]>> {
  const packages = await workspacePackages(candidate);
  if (!packages.ok || packages.value.length > 0) return packages;
  const root = await packageIn(candidate, ".");
  return root.ok ? ok(root.value === undefined ? [] : [root.value]) : root;
}

/** As npm packs them: an entry starts at the package's folder, and a folder brings all that is in it. */
function filesMatcher(files: readonly string[]): Matcher {
  const withContents = (glob: string): string[] => [glob, posix.join(glob, "/")];
  const entries = files.filter((entry) => entry !== "" && entry !== "!");
  const listed = globMatcher(
    entries.flatMap((entry) => (entry.startsWith("!") ? [] : withContents(posix.join("/", entry)))),
  );
  const excepted = globMatcher(
    entries.flatMap((entry) => (entry.startsWith("!") ? withContents(entry.slice(1)) : [])),
  );
  return (path) => listed(path) && !excepted(path);
}

/** Gives a function that names the member that ships a repository path, if one does. */
export function shipperAmong(members: readonly Member[]): (path: string) => Member | undefined {
  const byDir = new Map(members.map((member) => [member.dir, member]));
  return (path) => {
    for (let dir = posix.dirname(path); ; dir = posix.dirname(dir)) {
      const member = byDir.get(dir);
      if (member?.ships(dir === "." ? path : path.slice(dir.length + 1))) return member;
      if (dir === ".") return undefined;
    }
  };
}

/** The members that ship no tracked file, so that no change to them would ever ask for a changeset. */
export async function membersShippingNothing(
  candidate: Files,
  options: MemberOptions,
): Promise<Outcome<Member[]>> {
  const config = await readChangesetsConfig(candidate);
  if (!config.ok) return config;
  if (config.value === undefined) return ok([]);
  const members = await changesetMembers(candidate, config.value, options);
  if (!members.ok || members.value.length === 0) return members;
  const tracked = await candidate.list([...new Set(members.value.map(({ dir }) => literalGlob(dir)))]);
  const shipping = new Set(tracked.map(shipperAmong(members.value)));
  return ok(members.value.filter((member) => !shipping.has(member)));
}
