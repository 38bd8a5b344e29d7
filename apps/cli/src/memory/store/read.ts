// The store's entries as a commit has them.
import { plainFolder } from "../../../../../checks/formats/folder.js";
import {
  isEntryFile,
  MOST_ENTRY_BYTES,
  parseEntry,
  type StoreEntry,
} from "../../../../../checks/formats/memory/store-entry.js";
import { byName } from "../../../../../checks/formats/memory/store-index.js";
import type { Repo } from "../../git/repo.js";
import { readObject } from "../../git/tree.js";

interface StoredEntry extends StoreEntry {
  /** From the repository's root. */
  file: string;
}

/** The entries by name, and a note for the user on each file that is none. `store` is the pack's option. */
export async function readStore(
  repo: Repo,
  commit: string,
  store: string,
): Promise<{ entries: StoredEntry[]; notes: string[] }> {
  const folder = `${plainFolder(store)}/`;
  const listing = await repo.git.fields(["--literal-pathspecs", "ls-tree", "-z", commit, "--", folder]);
  const files = listing.flatMap((line) => {
    const [, blob, file = ""] = /^100\d+ blob (\w+)\t(.+)$/s.exec(line) ?? [];
    return blob !== undefined && isEntryFile(file.slice(folder.length)) ? [{ blob, file }] : [];
  });
  const read = await Promise.all(
    files.map(async ({ blob, file }) => ({
      file,
      entry: await parseEntry(await readObject(repo, blob, MOST_ENTRY_BYTES + 1)),
    })),
  );
  return {
    entries: read.flatMap(({ file, entry }) => (entry.ok ? [{ ...entry.value, file }] : [])).sort(byName),
    notes: read.flatMap(({ file, entry }) =>
      entry.ok ? [] : [`${file} is left out. ${entry.problem.message}`],
    ),
  };
}
