import { isFolder } from "../../system/files.js";
import { type Arguments, readArguments, type Valued } from "../arguments.js";
import type { FILE_PROGRAMS } from "../guards/triggers.js";
import type { Word } from "../shell/types.js";
import { copied, type FileChange, removed, written } from "./changes.js";

export type Locate = (words: readonly Word[]) => Promise<string[]>;
type Reader = (args: readonly Word[], locate: Locate) => Promise<FileChange[]>;

function each(change: (path: string) => FileChange[], valued: Valued = {}): Reader {
  return async (args, locate) => (await locate(readArguments(args, valued).operands)).flatMap(change);
}

function inPlace(valued: Valued, script: readonly string[]): Reader {
  return async (args, locate) => {
    // What follows `-i` in its word is the backup's suffix, and no further flag.
    const bare = args.map((word) => ({ ...word, text: word.text.replace(/^(-[0-9aElnprsuwz]*i).+/s, "$1") }));
    const { has, operands } = readArguments(bare, valued);
    if (!has("i", "I", "in-place")) return [];
    return (await locate(operands.slice(has(...script) ? 0 : 1))).flatMap(written);
  };
}

function transfer({ moves = false, links = false }, valued: Valued = {}): Reader {
  return async (args, locate) => {
    const given = readArguments(args, { "target-directory": "t", suffix: "S", ...valued });
    const { from, to } = ends(given, links);
    const [sources, destinations] = await Promise.all([locate(from), locate(to)]);
    const arrivals = destinations.slice(-1).flatMap((destination) => {
      const isMeant = destination.endsWith("/") || from.length > 1 || isFolder(destination);
      const intoFolder = isMeant && !given.has("T", "no-target-directory");
      return sources.flatMap((source) => copied(source, destination, intoFolder));
    });
    return moves ? [...sources.flatMap(removed), ...arrivals] : arrivals;
  };
}

function ends({ operands, values }: Arguments, links: boolean): { from: Word[]; to: Word[] } {
  const folders = values("target-directory");
  if (folders.length > 0) return { from: operands, to: folders };
  if (links && operands.length === 1) return { from: operands, to: [{ text: ".", known: true }] };
  return { from: operands.slice(0, -1), to: operands.slice(-1) };
}

/** A mode such as `-x` looks like a flag, so the mode or the owner is taken for one more path. */
const attributes: Reader = async (args, locate) => {
  const { has, operands } = readArguments(args, { reference: "" });
  const changes = (await locate(operands)).flatMap(written);
  return has("R", "recursive") ? changes.flatMap(({ path }) => removed(path)) : changes;
};

const sed = inPlace({ expression: "e", file: "f", "line-length": "l" }, ["expression", "file"]);

const READERS: Record<(typeof FILE_PROGRAMS)[number], Reader> = {
  tee: each(written),
  touch: each(written, { reference: "r", date: "d", t: "t" }),
  mkdir: each((path) => (isFolder(path) ? [] : written(path)), { mode: "m" }),
  truncate: each(written, { reference: "r", size: "s" }),
  shred: each(written),
  rm: each(removed),
  rmdir: each(removed),
  unlink: each(removed),
  sed,
  gsed: sed,
  perl: inPlace({ e: "e", E: "E", M: "M", include: "I" }, ["e", "E"]),
  mv: transfer({ moves: true }),
  cp: transfer({}),
  ln: transfer({ links: true }),
  install: transfer({}, { mode: "m", owner: "o", group: "g" }),
  chmod: attributes,
  chown: attributes,
  async dd(args, locate) {
    const outputs = args.filter(({ text }) => text.startsWith("of="));
    return (await locate(outputs.map((word) => ({ ...word, text: word.text.slice(3) })))).flatMap(written);
  },
};

export async function changesByProgram(
  program: string,
  args: readonly Word[],
  locate: Locate,
): Promise<FileChange[]> {
  return Object.hasOwn(READERS, program) ? READERS[program as keyof typeof READERS](args, locate) : [];
}
