// From the flags of `vinaya memory add` to an entry in the store.
import { isAbsolute, relative } from "node:path";
import { isMemoryKey, readEntries } from "../../../../../checks/formats/memory/entries.js";
import {
  entryPath,
  isEntryName,
  OTHER_SCHEMA,
  parseEntry,
  renderEntry,
  type StoreEntry,
} from "../../../../../checks/formats/memory/store-entry.js";
import { readEntry } from "../../../../../checks/formats/memory/store-faults.js";
import {
  cleanText,
  type Failure,
  type Finding,
  failure,
  type Outcome,
  ok,
} from "../../../../../checks/kit/index.js";
import { commitsIn } from "../../git/history.js";
import type { Repo } from "../../git/repo.js";
import { commitNamed } from "../ref.js";
import { faultsOnDisk, reindexed, storeOnDisk, withStoreLocked, writeToStore } from "./disk.js";

export interface Wanted {
  type: StoreEntry["type"];
  description: string;
  body?: string;
  from?: string;
  path?: string[];
}

interface Added {
  file: string;
  index: string;
  replaced: boolean;
  /** What is wrong with the store as it now is. */
  findings: Finding[];
}

const misuse = (message: string, hint: string): Failure => failure("usage", message, hint);

/** The text of the entry's file. No message repeats a value, since none has been scanned yet. */
export async function draftEntry(repo: Repo, name: string, wanted: Wanted): Promise<Outcome<string>> {
  if (!isEntryName(name))
    return misuse(
      "An entry cannot have that name.",
      "Use lower-case words and hyphens, as in retry-with-jitter. The name readme is taken by the index.",
    );
  const description = cleanText(wanted.description).trim();
  if (!/^.+$/.test(description))
    return misuse("--description is not one line of text.", "Put the rest in --body.");
  const paths = (wanted.path ?? []).map((path) =>
    entryPath(isAbsolute(path) ? relative(repo.root, path) : path),
  );
  if (paths.some((path) => path.split("/")[0] === ".."))
    return misuse(
      "A --path lies outside the repository.",
      "Give a file or folder inside it, from the current folder.",
    );
  const content = wanted.from === undefined ? given(wanted.body) : await fromCommit(repo, wanted.from);
  if (!content.ok) return content;
  const text = await renderEntry({
    name,
    description,
    type: wanted.type,
    paths: [...new Set(paths)],
    ...content.value,
  });
  const readBack = await parseEntry(Buffer.from(text));
  return readBack.ok ? ok(text) : misuse(readBack.problem.message, readBack.problem.hint);
}

type Content = Outcome<Pick<StoreEntry, "body" | "origin">>;

function given(text = ""): Content {
  const body = cleanText(text)
    .replace(/^\s*\n/, "")
    .trimEnd();
  return body ? ok({ body }) : misuse("The entry has no text.", "Give --body <text>, or --from <commit>.");
}

async function fromCommit(repo: Repo, ref: string): Promise<Content> {
  const named = await commitNamed(repo, ref);
  if (!named.ok) return failure(named.problem.code, "--from names no commit.", named.problem.hint);
  const origin = named.value;
  const [commit] = await commitsIn(repo, ["-1", origin]);
  const entries = readEntries(commit?.message ?? "").filter(({ key }) => isMemoryKey(key));
  if (entries.length > 0)
    return ok({ origin, body: entries.map(({ key, value }) => `${key}: ${value}`).join("\n\n") });
  return misuse(`${origin.slice(0, 7)} has no Decision, Learning or Gotcha.`, "Give the text with --body.");
}

export function addEntry(
  repo: Repo,
  folder: string,
  name: string,
  text: string,
  replace: boolean,
): Promise<Outcome<Added>> {
  return withStoreLocked(repo, async () => {
    const before = await storeOnDisk(repo, folder);
    if (!before.ok) return before;
    const fileName = `${name}.md`;
    const file = `${folder}/${fileName}`;
    const twin = before.value.entries.find((entry) => entry.fileName.toLowerCase() === fileName)?.fileName;
    // Where the file system ignores case, writing one would overwrite the other.
    if (twin !== undefined && twin !== fileName)
      return failure(
        "entry-exists",
        `${folder}/${twin} exists.`,
        `Rename it to ${fileName}, or choose another name.`,
      );
    if (twin !== undefined && !replace) {
      const hint =
        "Choose another name, or add --replace. If only the index lacks it, run: vinaya memory index";
      return failure("entry-exists", `${file} exists.`, hint);
    }
    const old = before.value.entries.find((entry) => entry.fileName === fileName)?.entry;
    if (old?.ok === false && old.problem.message === OTHER_SCHEMA)
      return failure("entry-exists", `${file} is not replaced. ${OTHER_SCHEMA}`, old.problem.hint);
    const others = before.value.entries.filter((entry) => entry.fileName !== fileName);
    const after = reindexed({
      ...before.value,
      entries: [...others, await readEntry(fileName, Buffer.from(text))],
    });
    const { readme } = after;
    const written = writeToStore(repo, folder, { [fileName]: text, [readme.name]: readme.text ?? "" });
    if (!written.ok) return written;
    const findings = await faultsOnDisk(repo, after);
    return ok({ file, index: `${folder}/${readme.name}`, replaced: twin !== undefined, findings });
  });
}
