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

const EVENT_FILE = /\.(ndjson|jsonl)$/i;
const ARCHIVE = /\.(zip|gz|tgz|tar)$/i;

/** A folder is searched to any depth, since each artifact and each job has a folder of its own. */
export function namedFiles(paths: readonly string[]): Outcome<string[]> {
  const files = new Set<string>();
  for (const path of paths) {
    const found = isFolder(path) ? inFolder(path) : oneFile(path);
    if (!found.ok) return found;
    for (const file of found.value) files.add(file);
  }
  for (const file of files) {
    const refusal = notText(file);
    if (refusal) return refusal;
  }
  return ok([...files]);
}

function oneFile(path: string): Outcome<string[]> {
  if (isFile(path)) return ok([path]);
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

function inFolder(folder: string): Outcome<string[]> {
  const all = filesBelow(folder).sort();
  const files = all.filter((path) => EVENT_FILE.test(path) && isFile(path));
  // Beside unpacked files, an archive is most likely the one that they came from.
  if (files.length > 0) return ok(files);
  const archive = all.find((path) => ARCHIVE.test(path));
  return (
    (archive === undefined ? undefined : notText(archive)) ??
    failure(
      "no-event-files",
      `${folder} holds no .ndjson file.`,
      "Name the folder into which the CI job's artifacts were unpacked.",
    )
  );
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
  const word = shellWord(pathArgument(path));
  const packed = (command: string): Failure =>
    failure("events-packed", `${path} is packed.`, `Unpack it, and name what comes out: ${command}`);
  const opening = head.toString("hex", 0, 4);
  if (/^504b0[35]/.test(opening))
    return packed(`unzip ${word} -d ${shellWord(pathArgument(`${path.replace(ARCHIVE, "")}-events`))}`);
  if (/\.(tgz|tar\.gz)$/i.test(path) || head.toString("latin1", 257) === "ustar")
    return packed(`tar -xf ${word}`);
  if (opening.startsWith("1f8b")) return packed(`gzip -dc ${word} > unpacked.ndjson`);
  if (!/^(fffe|feff)/.test(opening)) return undefined;
  return failure(
    "events-not-utf8",
    `${path} is saved as UTF-16.`,
    `Convert it, and name the result: iconv -f UTF-16 -t UTF-8 ${word} > converted.ndjson`,
  );
}
