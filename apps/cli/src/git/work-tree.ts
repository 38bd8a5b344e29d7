// How the files on disk compare with a candidate.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { TreeEntry } from "../../../../checks/kit/index.js";
import { hasher } from "../system/digest.js";
import { statIfExists } from "../system/files.js";
import { diffTrees } from "./diff.js";
import { readCommit } from "./history.js";
import { type Repo, tracksFileMode } from "./repo.js";
import type { Git } from "./run.js";
import type { Frozen } from "./snapshot.js";
import { packagesAround, statusRows } from "./status.js";

export interface Survey {
  /** Paths where the disk may differ from the candidate: edited, missing or untracked. */
  differing: Set<string>;
  /** Ignored files, and ignored folders as a whole. */
  ignored: string[];
}

/** A regular file as it lies on disk. `blob` is the id of its bytes, with no filter applied. */
export interface DiskFile {
  blob: string;
  mode: "100644" | "100755";
}

/** Looks at the whole work tree that `git` runs in, against the index that it names. */
export async function surveyAgainstIndex(git: Git, index?: string, alsoHead = false): Promise<Survey> {
  const options = { env: index === undefined ? {} : { GIT_INDEX_FILE: index } };
  const [status, flags] = await Promise.all([
    statusRows(git, ["--ignore-submodules=all", "--ignored=matching"], options),
    git.bytes(["ls-files", "-v", "-z"], options),
  ]);
  const differing = new Set<string>();
  const ignored = new Set<string>();
  for (const [listed, letters] of status) {
    const path = listed.replace(/\/$/, "");
    const packages = packagesAround([path, letters]);
    if (letters === "!!" || packages !== undefined) ignored.add(packages ?? path);
    else if (alsoHead || letters[1] !== " ") differing.add(path);
  }
  // Git does not look at a file marked assume-unchanged or skip-worktree, so it may hold anything.
  for (const [, path = ""] of `\0${flags}`.matchAll(/\0[a-zS] ([^\0]+)/g)) differing.add(path);
  return { differing, ignored: [...ignored] };
}

export async function surveyWorkTree(repo: Repo, { tree, index }: Frozen): Promise<Survey> {
  if (index !== undefined) return surveyAgainstIndex(repo.git, index);
  const [survey, head] = await Promise.all([
    surveyAgainstIndex(repo.git, undefined, true),
    readCommit(repo, "HEAD"),
  ]);
  const [elsewhere = []] = await diffTrees(repo, [[head?.tree ?? repo.emptyTree, tree]]);
  for (const { path, oldPath = path } of elsewhere) {
    survey.differing.add(path).add(oldPath);
  }
  return survey;
}

/** The `ignored` of a survey, without the cost of comparing every tracked file. */
export async function ignoredEntries(git: Git): Promise<string[]> {
  const flags = ["--others", "--ignored", "--exclude-standard", "--exclude=node_modules", "--directory"];
  const listed = (await git.fields(["ls-files", "-z", ...flags])).sort();
  // Git also lists a folder that is not ignored itself but holds nothing else, right ahead of its entries.
  const wrappers = listed.filter((entry, at) => entry.endsWith("/") && listed[at + 1]?.startsWith(entry));
  return listed.filter((entry) => !wrappers.includes(entry)).map((entry) => entry.replace(/\/$/, ""));
}

/** The untracked files that nothing ignores. The flag `--cached` adds the tracked ones. */
export function untrackedFiles(git: Git, flags: readonly string[] = []): Promise<string[]> {
  return git.fields(["ls-files", "-z", ...flags, "--others", "--exclude-standard", "--exclude=node_modules"]);
}

/** `undefined` when the path is missing or no regular file. */
export function diskFile(repo: Repo, root: string, path: string): DiskFile | undefined {
  const stats = statIfExists(join(root, path));
  if (!stats?.isFile()) return undefined;
  return {
    blob: blobId(repo, readFileSync(join(root, path))),
    mode: stats.mode & 0o100 ? "100755" : "100644",
  };
}

export function blobId(repo: Repo, bytes: Uint8Array): string {
  return objectId(repo, "blob", bytes);
}

export function objectId({ emptyTree }: Repo, type: "blob" | "commit", bytes: Uint8Array): string {
  return hasher(emptyTree.length === 40 ? "sha1" : "sha256")
    .update(`${type} ${bytes.length}\0`)
    .update(bytes)
    .digest("hex");
}

/** Which of these regular files the tree that `git` runs in does not hold. It reads them, and nothing else. */
export async function differingFiles(repo: Repo, git: Git, files: readonly TreeEntry[]): Promise<string[]> {
  const modesCount = tracksFileMode(repo);
  const differing: string[] = [];
  const unsure: TreeEntry[] = [];
  for (const file of files) {
    const found = diskFile(repo, git.cwd, file.path);
    if (found === undefined || (modesCount && found.mode !== file.mode)) differing.push(file.path);
    else if (found.blob !== file.blob) unsure.push(file);
  }
  // Other bytes may still be the same content, once git has converted line ends or run a filter.
  const ids = await hashFiles(
    git,
    unsure.map(({ path }) => path),
    [],
  );
  return [...differing, ...unsure.filter(({ blob }, at) => blob !== ids[at]).map(({ path }) => path)];
}

export async function hashFiles(
  git: Git,
  paths: readonly string[],
  flags: readonly string[],
): Promise<string[]> {
  if (paths.length === 0) return [];
  const quoted = paths.map((path) => `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"\n`);
  const args = ["-c", "core.safecrlf=false", "hash-object", ...flags, "--stdin-paths"];
  return (await git.text(args, { input: quoted.join("") })).split("\n");
}
