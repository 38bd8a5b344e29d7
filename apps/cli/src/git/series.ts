// Reading many commits in a row: git's processes stay open, and what neighbours share is read once.
import type { TreeEntry } from "../../../../checks/kit/index.js";
import { Recent } from "../system/recent.js";
import { Conversation } from "./conversation.js";
import { type GitObject, ObjectReader } from "./objects.js";
import type { Folder, Repo, Series } from "./repo.js";
import { readFolder } from "./tree.js";

const MOST_OBJECT_BYTES = 8 * 1024 * 1024;
const MOST_FOLDER_ENTRIES = 100_000;
const MOST_LISTED = 500_000;
const MOST_ANSWERS = 64;

/** Only these names cannot come to mean another object. */
const BY_ID = /^[0-9a-f]{40,64}(\^\{commit\})?$/;

class RememberingReader extends ObjectReader {
  readonly #objects = new Recent<GitObject>(MOST_OBJECT_BYTES, ({ content }) => content.length + 1024);

  override async read(name: string, limit: number = Infinity): Promise<GitObject | undefined> {
    if (!BY_ID.test(name)) return super.read(name, limit);
    const known = this.#objects.get(name);
    if (known !== undefined) return { ...known, content: known.content.subarray(0, limit) };
    // Git sends all of an object anyway, and the next check may want more of it.
    const object = await super.read(name, Math.max(limit, MOST_OBJECT_BYTES / 8));
    if (object === undefined) return undefined;
    if (object.type !== "tree" && object.content.length < MOST_OBJECT_BYTES / 8)
      this.#objects.set(name, object);
    return { ...object, content: object.content.subarray(0, limit) };
  }
}

/** The same repository, for as long as a series lasts. */
export function openSeries(opened: Repo): { repo: Repo; close(): void } {
  const conversations = new Map<string, Conversation>();
  const answers = new Recent<Promise<Buffer>>(MOST_ANSWERS);
  const folders = new Recent<Folder>(MOST_FOLDER_ENTRIES, ({ size }) => size + 1);
  const arriving = new Map<string, Promise<Folder>>();
  const listings = new Recent<TreeEntry[]>(MOST_LISTED, ({ length }) => length + 1);

  async function folder(id: string): Promise<Folder> {
    const known = folders.get(id) ?? arriving.get(id);
    if (known !== undefined) return known;
    const reading = readFolder(repo, id).then((read) => folders.set(id, read));
    arriving.set(id, reading);
    return reading.finally(() => arriving.delete(id));
  }

  async function listed(id: string, prefix: string): Promise<TreeEntry[]> {
    const known = listings.get(id + prefix);
    if (known !== undefined) return known;
    const parts = [...(await folder(id))].map(async ([name, { mode, id: blob }]) =>
      mode === "40000"
        ? listed(blob, `${prefix}${name}/`)
        : [{ path: prefix + name, mode: usual(mode), blob }],
    );
    const all: TreeEntry[] = [];
    for (const part of await Promise.all(parts)) for (const entry of part) all.push(entry);
    return listings.set(id + prefix, all);
  }

  const series: Series = {
    bytes(args, { input, env }) {
      const command = args.join("\0");
      const conversation = conversations.get(command) ?? new Conversation(opened.git, args, env);
      conversations.set(command, conversation);
      return answers.get(command + input) ?? answers.set(command + input, conversation.ask(input));
    },
    folder,
    entries: (tree) => listed(tree, ""),
  };
  const repo: Repo = { ...opened, objects: new RememberingReader(opened.git), ahead: undefined, series };
  return {
    repo,
    close() {
      repo.objects.close();
      for (const conversation of conversations.values()) conversation.close();
    },
  };
}

/** Early versions of git stored modes such as `100664`, which it now lists as one of two. */
function usual(mode: string): string {
  if (!mode.startsWith("100")) return mode;
  return Number.parseInt(mode, 8) & 0o100 ? "100755" : "100644";
}
