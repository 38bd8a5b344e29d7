// What can be wrong with a store, wherever its files come from.
import type { CodeHelp, Finding, Outcome } from "../../kit/index.js";
import { composed, spellings } from "../composed.js";
import { isEntryName, parseEntry, type StoreEntry } from "./store-entry.js";
import { byName, type IndexLine, parseIndex } from "./store-index.js";

export interface StoreFiles {
  folder: string;
  /** The README's own name, whose letter case is the user's, and its text. */
  readme: { name: string; text?: string };
  entries: readonly ReadEntry[];
}

export interface ReadEntry {
  fileName: string;
  entry: Outcome<StoreEntry>;
}

const REINDEX = "Run `vinaya memory index`, and stage the README.";

type Code =
  | "bad-front-matter"
  | "name-mismatch"
  | "not-indexed"
  | "index-dangling"
  | "index-duplicate"
  | "index-drift"
  | "index-unreadable"
  | "stale-path";

export const STORE_CODES: Readonly<Record<Code, CodeHelp>> = {
  "bad-front-matter": {
    meaning: "An entry's front matter cannot be read, or lacks a valid `name`, `description` or `type`.",
    cure: "Correct it as the finding says.",
  },
  "name-mismatch": {
    meaning: "An entry's `name` is not the name of its file.",
    cure: "Rename the file, or change `name`.",
  },
  "not-indexed": { meaning: "The index lacks an entry.", cure: REINDEX },
  "index-dangling": { meaning: "The index lists a file that is not there.", cure: REINDEX },
  "index-duplicate": { meaning: "The index lists an entry twice.", cure: REINDEX },
  "index-drift": {
    meaning: "The index has another name, description or order than the entries.",
    cure: REINDEX,
  },
  "index-unreadable": {
    meaning:
      "The store's README is not UTF-8 text, is over 4 MiB or 100,000 lines, or nests lists and quotes more than 100 deep.",
    cure: "Correct it as the finding says.",
  },
  "stale-path": {
    meaning: "A warning: something in an entry's `paths` is gone.",
    cure: "Correct `paths`, or delete the entry if it no longer holds.",
  },
};

export async function readEntry(fileName: string, content: Uint8Array): Promise<ReadEntry> {
  return { fileName, entry: await parseEntry(content) };
}

/** The entry, if it is fit to be listed. */
export function soundEntry({ fileName, entry }: ReadEntry): StoreEntry | undefined {
  return entry.ok && fileName === `${entry.value.name}.md` ? entry.value : undefined;
}

export async function storeFaults(
  store: StoreFiles,
  exists: (path: string) => Promise<boolean>,
): Promise<Finding<Code>[]> {
  const own = await Promise.all(
    store.entries.map((one) => entryFaults(one, `${store.folder}/${one.fileName}`, exists)),
  );
  return [...own.flat(), ...indexFaults(store)];
}

async function entryFaults(
  read: ReadEntry,
  file: string,
  exists: (path: string) => Promise<boolean>,
): Promise<Finding<Code>[]> {
  if (!read.entry.ok) return [{ ...read.entry.problem, code: "bad-front-matter", file }];
  const { name, paths } = read.entry.value;
  const stem = read.fileName.replace(/\.md$/, "");
  const found: Finding<Code>[] = [];
  if (soundEntry(read) === undefined) {
    const hint = `Rename the file to ${name}.md${isEntryName(stem) ? `, or set name to ${stem}` : ""}.`;
    found.push({ code: "name-mismatch", message: `The entry calls itself ${name}.`, hint, file });
  }
  for (const path of paths) {
    if ((await Promise.all(spellings(path).map(exists))).includes(true)) continue;
    const message = `Its paths name ${path}, which is not in the repository.`;
    found.push({
      code: "stale-path",
      severity: "warning",
      message,
      hint: STORE_CODES["stale-path"].cure,
      file,
    });
  }
  return found;
}

function indexFaults({ folder, readme, entries }: StoreFiles): Finding<Code>[] {
  const { lines } = parseIndex(readme.text ?? "");
  const files = new Map(entries.map((one) => [one.fileName, soundEntry(one)]));
  const found: Finding<Code>[] = [];
  const report = (code: Code, message: string, line?: number): void => {
    found.push({ code, message, hint: REINDEX, file: `${folder}/${readme.name}`, line });
  };
  const seen = new Set<string>();
  let above: IndexLine | undefined;
  for (const listed of lines) {
    const { target, line } = listed;
    const entry = files.get(target);
    if (!files.has(target)) report("index-dangling", `The index lists ${target}, which is not there.`, line);
    else if (seen.has(target)) report("index-duplicate", `The index lists ${target} again.`, line);
    else if (entry !== undefined) {
      if (listed.name !== entry.name || composed(listed.description) !== composed(entry.description))
        report("index-drift", `The index does not describe ${entry.name} as its file does.`, line);
      else if (above !== undefined && byName(above, listed) > 0)
        report("index-drift", `${entry.name} belongs above ${above.name}.`, line);
      above = { ...listed, name: entry.name };
    }
    seen.add(target);
  }
  for (const [fileName, entry] of files)
    if (entry !== undefined && !seen.has(fileName)) report("not-indexed", `The index lacks ${entry.name}.`);
  return found;
}
