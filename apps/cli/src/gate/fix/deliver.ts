import { mkdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { Repo } from "../../git/repo.js";
import { type Edit, mergeBytes } from "../../git/staging.js";
import { differingFiles } from "../../git/work-tree.js";
import { errorCode, stampOf, statIfExists } from "../../system/files.js";

/**
 * Carries fixes that were made under `from` over to the user's files, around any unstaged edits.
 * Gives the paths that it left alone because that could not be done cleanly.
 */
export async function deliverEdits(repo: Repo, from: string, edits: readonly Edit[]): Promise<string[]> {
  const stamps = edits.map(({ path }) => stampOf(join(repo.root, path)));
  const edited = new Set(
    await differingFiles(
      repo,
      repo.git,
      edits.flatMap(({ before }) => before ?? []),
    ),
  );
  const leftAlone: string[] = [];
  for (const [at, edit] of edits.entries()) {
    try {
      if (!(await deliver(repo, from, edit, edited.has(edit.path), stamps[at]))) leftAlone.push(edit.path);
    } catch (error) {
      // A full disk or a read-only file. The write is atomic, so the file is as it was.
      if (errorCode(error) === undefined) throw error;
      leftAlone.push(edit.path);
    }
  }
  return leftAlone;
}

async function deliver(
  repo: Repo,
  from: string,
  { path, before, after }: Edit,
  edited: boolean,
  stamp?: string,
): Promise<boolean> {
  const target = join(repo.root, path);
  const onDisk = statIfExists(target);
  if (leadsElsewhere(dirname(target)) || (onDisk ? !onDisk.isFile() : before !== undefined))
    return !onDisk && !after;
  if (after === undefined) {
    if (!edited) rmSync(target);
    return !edited;
  }

  let bytes: Buffer | undefined = readFileSync(join(from, path));
  if (before === undefined && onDisk) return bytes.equals(readFileSync(target));
  if (before !== undefined && edited) {
    const base = await repo.git.bytes(["cat-file", "--filters", `--path=${path}`, before.blob]);
    bytes = await mergeBytes(repo, readFileSync(target), base, bytes);
  }
  // An editor may have saved the file while git was at work.
  if (bytes === undefined || stampOf(target) !== stamp) return false;
  mkdirSync(dirname(target), { recursive: true });
  const mode = before?.mode === after.mode ? undefined : statIfExists(join(from, path))?.mode;
  writeFileAtomic.sync(target, bytes, { mode });
  return true;
}

/** On disk a folder of the candidate may have become a symlink, and nothing is written through one. */
function leadsElsewhere(folder: string): boolean {
  return statIfExists(folder) ? realpathSync(folder) !== folder : leadsElsewhere(dirname(folder));
}
