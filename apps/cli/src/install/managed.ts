import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as v from "valibot";
import { parseJsonObject } from "../../../../checks/formats/json.js";
import { cleanText, type Failure, failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import type { Repo } from "../git/repo.js";
import { MANAGED_PATH } from "../policy/hooks.js";
import { type Change, fromRoot } from "./changes.js";
import { readEditable, staysInside } from "./tree-files.js";

const FORMAT_VERSION = 1;

/** A piece of a user's file that was replaced, with LF line ends. */
export interface RecordedEdit {
  path: string;
  removed: string;
  inserted: string;
}

/** What Vinaya put in the work tree. Paths are from the root. */
export interface Managed {
  version: number;
  /** Files that were written once and are the user's to edit, each with the digest it had then. */
  files: Record<string, string>;
  /** Files with generated text between markers, each with the digest of that text. */
  blocks: Record<string, string>;
  edits: RecordedEdit[];
  folders: string[];
  /** The tools that `migrate` took over from. `install` switches them off in each clone. */
  replaces?: string[];
}

const digests = v.record(v.string(), v.string());
const managedSchema = v.object({
  version: v.literal(FORMAT_VERSION),
  files: digests,
  blocks: digests,
  edits: v.array(v.object({ path: v.string(), removed: v.string(), inserted: v.string() })),
  folders: v.array(v.string()),
  replaces: v.optional(v.array(v.string())),
});

export function nothingManaged(): Managed {
  return { version: FORMAT_VERSION, files: {}, blocks: {}, edits: [], folders: [] };
}

/** `undefined` in a work tree where `init` has not run. */
export function readManaged(repo: Repo): Outcome<Managed | undefined> {
  const text = readEditable(repo, MANAGED_PATH);
  if (!text.ok) return text;
  if (text.value === undefined) return ok(undefined);
  const restore = `Restore it with: git checkout HEAD -- ${MANAGED_PATH}\nOr delete it and run: vinaya init`;
  const data = parseJsonObject(cleanText(text.value), MANAGED_PATH, "managed-damaged");
  if (!data.ok) return failure("managed-damaged", data.problem.message, restore);
  const newer = newerRecord(MANAGED_PATH, data.value.version);
  if (newer) return newer;
  const parsed = v.safeParse(managedSchema, data.value);
  if (!parsed.success) {
    const key = v.getDotPath(parsed.issues[0]);
    return failure("managed-damaged", `${MANAGED_PATH} is damaged: "${key}" is missing or wrong.`, restore);
  }
  const { files, blocks, edits, folders } = parsed.output;
  const paths = [...Object.keys(files), ...Object.keys(blocks), ...edits.map(({ path }) => path), ...folders];
  const stray = paths.find((path) => !staysInside(repo, path));
  if (stray === undefined) return ok(parsed.output);
  return failure(
    "path-outside",
    `${MANAGED_PATH} lists ${JSON.stringify(stray)}, which leads outside this work tree's files.`,
    `Remove that entry from ${MANAGED_PATH}, or put a real file or folder in the place of the symlink.`,
  );
}

export function newerRecord(path: string, version: unknown): Failure | undefined {
  if (typeof version !== "number" || version <= FORMAT_VERSION) return undefined;
  return failure(
    "managed-newer",
    `${path} has format version ${version}, and this Vinaya reads only version ${FORMAT_VERSION}.`,
    "Update Vinaya to the version that the rest of the team uses.",
  );
}

/** The write that brings the record up to date, with the folders that the changes will make. */
export function recordChanges(
  repo: Repo,
  before: Managed | undefined,
  after: Managed,
  changes: readonly Change[],
): Change[] {
  const folders = [...new Set([...after.folders, ...foldersMadeBy(repo, changes, [MANAGED_PATH])])];
  const managed = { ...after, folders };
  if (isDeepStrictEqual(before, managed)) return [];
  const content = `${JSON.stringify(managed, null, 2)}\n`;
  return [{ kind: before ? "update" : "create", path: join(repo.root, MANAGED_PATH), content }];
}

/** The folders that do not exist yet above the files that the changes create, and above `more`. */
export function foldersMadeBy(
  repo: Repo,
  changes: readonly Change[],
  more: readonly string[] = [],
): string[] {
  const missingAbove = (path: string): string[] => {
    const folder = posix.dirname(path);
    return existsSync(join(repo.root, folder)) ? [] : [...missingAbove(folder), folder];
  };
  const created = changes.filter(({ kind }) => kind === "create").map(({ path }) => fromRoot(repo, path));
  return [...more, ...created].flatMap(missingAbove);
}
