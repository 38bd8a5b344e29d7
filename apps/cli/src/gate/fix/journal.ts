// Before a fixer touches the user's files, their content goes into git and their ids into a journal.
// The journal outlives a kill, so that the next run can say how to get the files back.
import { chmodSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathArgument, shellWord } from "../../../../../checks/kit/index.js";
import type { Repo } from "../../git/repo.js";
import { readObject } from "../../git/tree.js";
import { type DiskFile, hashFiles } from "../../git/work-tree.js";
import { makeOwnFolder, statIfExists } from "../../system/files.js";
import { type Owner, thisProcess } from "../../system/owner.js";

export interface JournalFile {
  schema: 1;
  check: string;
  owner: Owner;
  /** Each path with the blob that holds its exact bytes. */
  files: [path: string, blob: string][];
}

interface Journal {
  /** Puts back the files that are not as they were, and removes those that are new. */
  restore(paths: readonly string[]): Promise<void>;
  close(): void;
}

/** Restore commands that a note spells out. */
export const MOST_LISTED = 50;
let opened = 0;

export function journalFolder(repo: Repo): string {
  return join(repo.gitDir, "vinaya", "journal");
}

/** `stored` tells the blobs that git is known to have. */
export async function openJournal(
  repo: Repo,
  check: string,
  before: ReadonlyMap<string, DiskFile | undefined>,
  stored: ReadonlySet<string>,
): Promise<Journal> {
  const files = [...before].flatMap(([path, file]): JournalFile["files"] =>
    file ? [[path, file.blob]] : [],
  );
  await hashFiles(
    repo.git,
    files.flatMap(([path, blob]) => (stored.has(blob) ? [] : [path])),
    ["-w", "--no-filters"],
  );
  const permissions = new Map(
    files.map(([path]) => [path, statIfExists(join(repo.root, path))?.mode ?? 0o644]),
  );
  const file = join(journalFolder(repo), `${process.pid}-${opened++}.json`);
  const close = (): void => rmSync(file, { force: true });
  for (const folder of [dirname(dirname(file)), dirname(file)]) makeOwnFolder(folder);
  const journal: JournalFile = { schema: 1, check, owner: thisProcess(), files };
  try {
    writeFileSync(file, JSON.stringify(journal), { flush: true });
  } catch (error) {
    close();
    throw error;
  }

  return {
    close,
    async restore(paths) {
      for (const path of paths) {
        const [was, target] = [before.get(path), join(repo.root, path)];
        // Ctrl-C also ends the git that reads objects, which may show only now. Asking again starts another.
        const bytes = was && (await readObject(repo, was.blob).catch(() => readObject(repo, was.blob)));
        // Freeing the damaged file's room first lets this work on a full disk. Git has the content meanwhile.
        rmSync(target, { force: true, recursive: true });
        if (bytes === undefined) continue;
        mkdirSync(dirname(target), { recursive: true });
        writeFileSync(target, bytes);
        chmodSync(target, permissions.get(path) ?? 0o644);
      }
    },
  };
}

/**
 * An edit that the user saved while a fixer ran cannot be told from the fixer's work. So what is about to be
 * undone goes into git, and the note that this gives says how to get it back.
 */
export async function keepUndone(
  repo: Repo,
  check: string,
  paths: readonly string[],
): Promise<string | undefined> {
  const worthKeeping = paths.filter((path) => {
    const stats = statIfExists(join(repo.root, path));
    return stats?.isFile() && stats.size > 0;
  });
  // On a full disk, putting the files back matters more.
  const blobs = await hashFiles(repo.git, worthKeeping, ["-w", "--no-filters"]).catch(() => []);
  if (blobs.length === 0) return undefined;
  return [
    `What changed while ${check} ran was undone. If you saved an edit meanwhile, this gives a copy to take it from:`,
    ...restoreCommands(blobs.map((blob, at) => [`${worthKeeping[at]}.undone`, blob])),
  ].join("\n");
}

export function restoreCommands(files: JournalFile["files"]): string[] {
  return files
    .slice(0, MOST_LISTED)
    .map(([path, blob]) => `  git cat-file blob ${blob} > ${shellWord(pathArgument(path))}`);
}
