// The store in the work tree, where `add` and `index` work.
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import {
  isEntryFile,
  MOST_ENTRY_BYTES,
  readmeAmong,
} from "../../../../../checks/formats/memory/store-entry.js";
import {
  type ReadEntry,
  readEntry,
  type StoreFiles,
  soundEntry,
  storeFaults,
} from "../../../../../checks/formats/memory/store-faults.js";
import {
  type Listed,
  MOST_INDEX_BYTES,
  parseIndex,
  readReadme,
  withIndex,
} from "../../../../../checks/formats/memory/store-index.js";
import { type Finding, failure, type Outcome, ok } from "../../../../../checks/kit/index.js";
import type { Repo } from "../../git/repo.js";
import { readEditable } from "../../install/tree-files.js";
import { isFile, isFolder, readStart, statIfExists } from "../../system/files.js";
import { takeLock } from "../../system/lock.js";
import { replaceFile } from "../../system/replace-file.js";

const WAIT_MS = 10_000;

export async function storeOnDisk(repo: Repo, folder: string): Promise<Outcome<StoreFiles>> {
  const at = (name: string): string => join(repo.root, folder, name);
  const names = isFolder(at("")) ? readdirSync(at("")).filter((name) => isFile(at(name))) : [];
  const name = readmeAmong(names);
  const path = `${folder}/${name}`;
  const readme = names.includes(name)
    ? readReadme(path, readStart(at(name), MOST_INDEX_BYTES + 1))
    : ok(undefined);
  if (!readme.ok) return readme;
  const editable = readEditable(repo, path);
  if (!editable.ok) return editable;
  const entries: ReadEntry[] = [];
  for (const fileName of names.filter(isEntryFile))
    entries.push(await readEntry(fileName, readStart(at(fileName), MOST_ENTRY_BYTES + 1)));
  return ok({ folder, readme: { name, text: readme.value }, entries });
}

export async function faultsOnDisk({ root }: Repo, store: StoreFiles): Promise<Finding[]> {
  const exists = async (path: string): Promise<boolean> =>
    path.split("/")[0] !== ".." && statIfExists(join(root, path)) !== undefined;
  return storeFaults(store, exists);
}

/** The store with an index that matches it. An entry that cannot be read keeps the line that it has. */
export function reindexed(store: StoreFiles): StoreFiles {
  const { name, text } = store.readme;
  if (text === undefined && store.entries.length === 0) return store;
  const old = new Map(parseIndex(text ?? "").lines.map((line) => [line.target, line]));
  const listed = store.entries.flatMap((read): Listed | [] => {
    const kept = old.get(read.fileName);
    return soundEntry(read) ?? (kept ? { ...kept, name: read.fileName.replace(/\.md$/i, "") } : []);
  });
  return { ...store, readme: { name, text: withIndex(text, listed) } };
}

/** Writes these files of the store in order, or none if one of them may not be written. */
export function writeToStore(repo: Repo, folder: string, files: Record<string, string>): Outcome<void> {
  for (const name of Object.keys(files)) {
    const editable = readEditable(repo, `${folder}/${name}`);
    if (!editable.ok) return editable;
  }
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(join(repo.root, folder), { recursive: true });
    replaceFile(join(repo.root, folder, name), text);
  }
  return ok(undefined);
}

/** Two commands at once would each write an index that lacks the other's entry. */
export async function withStoreLocked<T>(repo: Repo, work: () => Promise<Outcome<T>>): Promise<Outcome<T>> {
  const lock = await takeLock(join(repo.gitDir, "vinaya", "memory.lock"), WAIT_MS);
  if (lock.held) return work().finally(lock.release);
  return failure(
    "busy",
    `Process ${lock.owner.pid} is writing the store.`,
    "Run this again when it has ended.",
  );
}
