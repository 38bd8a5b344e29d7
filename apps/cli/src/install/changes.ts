import { mkdirSync, readdirSync, renameSync, rmdirSync, symlinkSync, unlinkSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { dropFromIndex, stageExecutable, writeSetting } from "../git/checkout.js";
import type { Repo } from "../git/repo.js";
import { replaceFile } from "../system/replace-file.js";

/** One step on disk or in the index. Paths are absolute. */
export type Change = { path: string; why?: string } & (
  | { kind: "create" | "update"; content: string; executable?: boolean }
  | { kind: "move"; to: string }
  | { kind: "link"; target: string }
  /** One of git's settings for this clone. With no value it is unset. */
  | { kind: "setting"; key: string; value?: string }
  | { kind: "remove" | "remove-folder" | "stage" | "unstage" }
);

/** What a command would do, and what the user should know besides. */
export interface Plan {
  changes: Change[];
  notes: string[];
}

export function joinPlans(...plans: Partial<Plan>[]): Plan {
  return {
    changes: plans.flatMap(({ changes = [] }) => changes),
    notes: plans.flatMap(({ notes = [] }) => notes),
  };
}

/** A path from the root of the work tree, as git spells it. */
export function fromRoot(repo: Repo, path: string): string {
  return relative(repo.root, path).replaceAll(sep, "/");
}

export function describeChange(repo: Repo, change: Change): string {
  const path = fromRoot(repo, change.path);
  const [verb, subject] =
    change.kind === "remove-folder"
      ? ["remove", `${path}/`]
      : change.kind === "setting"
        ? [change.value === undefined ? "unset" : "set", `${change.key} in ${path}`]
        : [change.kind, change.kind === "move" ? `${path} to ${fromRoot(repo, change.to)}` : path];
  return `${verb.padEnd(7)} ${subject}${change.why === undefined ? "" : ` (${change.why})`}`;
}

/** Removals for those of the folders that will be empty once the changes are made, the deepest first. */
export function emptiedFolders(folders: readonly string[], changes: readonly Change[]): Change[] {
  const leaving = changes.filter(({ kind }) => kind === "remove" || kind === "move");
  const gone = new Set(leaving.map(({ path }) => path));
  return [...folders]
    .sort((a, b) => b.length - a.length)
    .flatMap((path): Change[] => {
      if (!readdirSync(path).every((name) => gone.has(path + sep + name))) return [];
      gone.add(path);
      return [{ kind: "remove-folder", path }];
    });
}

export async function applyChanges(repo: Repo, changes: readonly Change[]): Promise<void> {
  for (const change of changes) await apply(repo, change);
}

async function apply(repo: Repo, change: Change): Promise<void> {
  const { path } = change;
  const makeRoomFor = (file: string): unknown => mkdirSync(dirname(file), { recursive: true });
  switch (change.kind) {
    case "create":
    case "update":
      makeRoomFor(path);
      return replaceFile(path, change.content, change.executable ? 0o755 : undefined);
    case "move":
      makeRoomFor(change.to);
      return renameSync(path, change.to);
    case "link":
      makeRoomFor(path);
      return symlinkSync(change.target, path);
    case "setting":
      return writeSetting(repo, change.key, change.value);
    case "remove":
      return unlinkSync(path);
    case "remove-folder":
      return rmdirSync(path);
    case "stage":
      return stageExecutable(repo, fromRoot(repo, path));
    case "unstage":
      return dropFromIndex(repo, fromRoot(repo, path));
  }
}
