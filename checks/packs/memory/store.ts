import { plainFolder } from "../../formats/folder.js";
import { isEntryFile, MOST_ENTRY_BYTES, readmeAmong } from "../../formats/memory/store-entry.js";
import { readEntry, STORE_CODES, type StoreFiles, storeFaults } from "../../formats/memory/store-faults.js";
import { MOST_INDEX_BYTES, readReadme } from "../../formats/memory/store-index.js";
import { type BuiltinCheck, type Candidate, CannotJudge, defineCheck, literalGlob } from "../../kit/index.js";
import { options } from "./options.js";

export const memoryStore: BuiltinCheck = defineCheck({
  name: "memory-store",
  summary: "Refuses a store with a malformed entry, or with an index that does not match its entries.",
  why: "Recall leaves out an entry that it cannot read, and people find entries through the index.",
  details: `It judges the whole [store](../memory.md#the-store), as \`vinaya memory index --validate-only\` does on disk. A repository with no store passes. An entry may have 1 MiB, and its front matter 64 KiB.`,
  codes: STORE_CODES,
  options: { store: options.store },
  stages: ["pre-commit", "ci"],
  async run(context) {
    const store = await storeIn(context, plainFolder(context.options.store));
    const exists = async (path: string): Promise<boolean> =>
      !["missing", "outside"].includes((await context.locate(path)).kind);
    return store ? storeFaults(store, exists) : [];
  },
});

async function storeIn(candidate: Candidate, folder: string): Promise<StoreFiles | undefined> {
  if ((await candidate.locate(folder)).kind !== "folder") return undefined;
  const paths = await candidate.list([`${literalGlob(folder)}/*`]);
  const names = paths.flatMap((path) => (path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : []));
  const entries = await Promise.all(
    names.filter(isEntryFile).map(async (fileName) => {
      const place = await candidate.locate(`${folder}/${fileName}`);
      if (place.kind !== "file") return [];
      return [await readEntry(fileName, await candidate.blob(place.entry.blob, MOST_ENTRY_BYTES + 1))];
    }),
  );
  const name = readmeAmong(names);
  return {
    folder,
    readme: { name, text: await readmeAt(candidate, `${folder}/${name}`) },
    entries: entries.flat(),
  };
}

async function readmeAt(candidate: Candidate, path: string): Promise<string | undefined> {
  const place = await candidate.locate(path);
  if (place.kind !== "file") return undefined;
  const text = readReadme(path, await candidate.blob(place.entry.blob, MOST_INDEX_BYTES + 1));
  if (!text.ok) throw new CannotJudge(text.problem);
  return text.value;
}
