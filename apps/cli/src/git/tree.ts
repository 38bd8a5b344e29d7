import type { Location, TreeEntry } from "../../../../checks/kit/index.js";
import { once, onceEach } from "../system/once.js";
import type { Folder, Repo } from "./repo.js";
import { gitFailed } from "./run.js";

/** A git tree, read as far as it is asked about. */
export interface Tree {
  id: string;
  locate(path: string): Promise<Location>;
  /** The mode of what stands at exactly this path, with no symlink followed. A folder's is `40000`. */
  modeOf(path: string): Promise<string | undefined>;
  /** A file's bytes, or only the first `limit` of them, with symlinks followed. */
  read(path: string, limit?: number): Promise<Buffer | undefined>;
  /** The names of the folders directly in this one. The root is the empty string. */
  foldersIn(path: string): Promise<string[]>;
  /** Every file, symlink and submodule. */
  entries(): Promise<TreeEntry[]>;
}

/** Linux gives up on a chain of symlinks at the same count. */
const MOST_LINKS = 40;
const ABSOLUTE = /^([/\\]|[A-Za-z]:[/\\])/;

export function openTree(repo: Repo, id: string): Tree {
  const folder = repo.series?.folder ?? onceEach((tree) => readFolder(repo, tree));

  async function locate(path: string): Promise<Location> {
    if (ABSOLUTE.test(path)) return { kind: "outside" };
    const ahead = path.split("/").reverse();
    const trail: { name: string; id: string }[] = [];
    let links = 0;
    for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
      if (name === "" || name === ".") continue;
      if (name === "..") {
        if (trail.pop() === undefined) return { kind: "outside" };
        continue;
      }
      const entry = (await folder(trail.at(-1)?.id ?? id)).get(name);
      if (entry === undefined) {
        const rest = ahead.reverse().filter((step) => step !== "" && step !== ".");
        const below = rest.includes("..") ? rest.slice(0, rest.indexOf("..")) : rest;
        return { kind: "missing", path: [...trail.map((step) => step.name), name, ...below].join("/") };
      }
      if (entry.mode === "160000") return { kind: "submodule" };
      if (entry.mode === "40000") trail.push({ name, id: entry.id });
      else if (entry.mode === "120000") {
        const target = (await readObject(repo, entry.id, 4096)).toString();
        if (ABSOLUTE.test(target)) return { kind: "outside" };
        if (++links > MOST_LINKS) return { kind: "missing" };
        ahead.push(...target.split("/").reverse());
      } else if (ahead.length > 0) return { kind: "missing" };
      else {
        const found = [...trail.map((step) => step.name), name].join("/");
        return { kind: "file", entry: { path: found, mode: entry.mode, blob: entry.id } };
      }
    }
    return { kind: "folder" };
  }

  async function entryAt(path: string): Promise<{ mode: string; id: string } | undefined> {
    let entry: { mode: string; id: string } | undefined = { mode: "40000", id };
    for (const name of path.split("/"))
      entry = entry?.mode === "40000" ? (await folder(entry.id)).get(name) : undefined;
    return entry;
  }

  return {
    id,
    locate,
    modeOf: async (path) => (await entryAt(path))?.mode,
    async foldersIn(path) {
      const entry = path === "" ? { mode: "40000", id } : await entryAt(path);
      const inside = entry?.mode === "40000" ? [...(await folder(entry.id))] : [];
      return inside.filter(([, { mode }]) => mode === "40000").map(([name]) => name);
    },
    async read(path, limit) {
      const location = await locate(path);
      return location.kind === "file" ? readObject(repo, location.entry.blob, limit) : undefined;
    },
    entries: once(async () => {
      if (repo.series) return repo.series.entries(id);
      const listing = await repo.git.fields(["ls-tree", "-r", "-z", "--full-tree", id]);
      return listing.map((line) => {
        const tab = line.indexOf("\t");
        return { path: line.slice(tab + 1), mode: line.slice(0, 6), blob: line.slice(tab - id.length, tab) };
      });
    }),
  };
}

/** An object that must be there, because another one points at it. */
export async function readObject(repo: Repo, id: string, limit?: number): Promise<Buffer> {
  const object = await repo.objects.read(id, limit);
  if (object === undefined) throw gitFailed(["cat-file"], `this clone lacks the object ${id}`);
  return object.content;
}

/** In bytes. No content is read. */
export async function sizesOf(repo: Repo, ids: readonly string[]): Promise<number[]> {
  if (ids.length === 0) return [];
  const args = ["cat-file", "--batch-check=%(objectsize)"];
  const lines = (await (repo.series ?? repo.git).bytes(args, { input: `${ids.join("\n")}\n` }))
    .toString()
    .trimEnd()
    .split("\n");
  const lost = lines.find((line) => !/^\d+$/.test(line));
  if (lost !== undefined) throw gitFailed(args, `this clone lacks an object: ${lost}`);
  return lines.map(Number);
}

/** A tree object is a row of `<mode> <name>\0<raw id>`. */
export async function readFolder(repo: Repo, tree: string): Promise<Folder> {
  const content = await readObject(repo, tree);
  const idBytes = tree.length / 2;
  const entries: Folder = new Map();
  for (let at = 0; at < content.length; ) {
    const space = content.indexOf(32, at);
    const end = content.indexOf(0, space);
    if (space === -1 || end === -1) throw gitFailed(["cat-file"], "a tree object is damaged");
    const id = content.toString("hex", end + 1, end + 1 + idBytes);
    entries.set(content.toString("utf8", space + 1, end), {
      mode: content.toString("latin1", at, space),
      id,
    });
    at = end + 1 + idBytes;
  }
  return entries;
}
