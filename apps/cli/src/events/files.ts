// The event files that a user names, such as those downloaded from CI.
import { closeSync, existsSync, openSync, readdirSync, readSync } from "node:fs";
import { join } from "node:path";
import {
  type Failure,
  failure,
  type Outcome,
  ok,
  pathArgument,
  shellWord,
} from "../../../../checks/kit/index.js";
import { isFile, isFolder } from "../system/files.js";

export const EVENT_FILE = /\.(ndjson|jsonl)$/i;
const ARCHIVE = /\.(zip|gz|tgz|tar)$/i;

interface Found {
  files: string[];
  warnings: string[];
}

/** A folder is searched to any depth, since each artifact and each job has a folder of its own. */
export function namedLogFiles(paths: readonly string[]): Outcome<Found> {
  const all: Found[] = [];
  for (const path of paths) {
    const found = isFolder(path) ? inFolder(path) : oneFile(path);
    if (!found.ok) return found;
    all.push(found.value);
  }
  const files = [...new Set(all.flatMap((found) => found.files))];
  for (const file of files) {
    const refusal = notText(file);
    if (refusal) return refusal;
  }
  return ok({ files, warnings: all.flatMap((found) => found.warnings) });
}

function oneFile(path: string): Outcome<Found> {
  if (isFile(path)) return ok({ files: [path], warnings: [] });
  return existsSync(path)
    ? failure(
        "file-unreadable",
        `${path} is not a regular file.`,
        "Save the events to a file, and name that.",
      )
    : failure(
        "file-unreadable",
        `There is no file or folder ${path}.`,
        "Name event files, or folders that hold them. With none, the repository's own log is read.",
      );
}

function inFolder(folder: string): Outcome<Found> {
  const all = filesBelow(folder).sort();
  const files = all.filter((path) => EVENT_FILE.test(path) && isFile(path));
  const packed = all
    .filter((path) => ARCHIVE.test(path) && isFile(path) && !isUnpacked(path))
    .flatMap((path) => notText(path) ?? []);
  const warnings = packed.map(({ problem }) => `${problem.message} ${problem.hint}`);
  if (files.length > 0) return ok({ files, warnings });
  return (
    packed[0] ??
    failure(
      "no-event-files",
      `${folder} holds no .ndjson file.`,
      "Name the folder into which the CI job's artifacts were unpacked.",
    )
  );
}

/** Where the hints unpack it: a place of its own, since every job's file is named for the month. */
function unpackedAt(archive: string): string {
  return `${archive}-events`;
}

function isUnpacked(archive: string): boolean {
  return [unpackedAt(archive), `${unpackedAt(archive)}.ndjson`].some((place) => existsSync(place));
}

function filesBelow(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    // macOS leaves a `._` file beside each one that it packs.
    if (entry.name.startsWith("._") || entry.name === "node_modules") return [];
    return entry.isDirectory() ? filesBelow(join(folder, entry.name)) : [join(folder, entry.name)];
  });
}

function notText(path: string): Failure | undefined {
  const head = Buffer.alloc(262);
  const descriptor = openSync(path, "r");
  try {
    readSync(descriptor, head);
  } finally {
    closeSync(descriptor);
  }
  const [word, folder, file, converted] = [
    path,
    unpackedAt(path),
    `${unpackedAt(path)}.ndjson`,
    `${path}.utf8`,
  ].map((name) => shellWord(pathArgument(name)));
  const packed = (command: string): Failure =>
    failure(
      "events-packed",
      `${path} is packed, and was not read.`,
      `Unpack it, and name what comes out or its folder: ${command}`,
    );
  const opening = head.toString("hex", 0, 4);
  if (/^504b0[35]/.test(opening)) return packed(`unzip ${word} -d ${folder}`);
  if (/\.(tgz|tar\.gz)$/i.test(path) || head.toString("latin1", 257) === "ustar")
    return packed(`mkdir -p ${folder} && tar -xf ${word} -C ${folder}`);
  if (opening.startsWith("1f8b")) return packed(`gzip -dc ${word} > ${file}`);
  if (!/^(fffe|feff)/.test(opening)) return undefined;
  return failure(
    "events-not-utf8",
    `${path} is saved as UTF-16.`,
    `Convert it: iconv -f UTF-16 -t UTF-8 ${word} > ${converted} && mv ${converted} ${word}`,
  );
}
