// A folder held in memory, so that it can be laid out again in another place.
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";

/** Gives a function that writes the named parts of `root`, as they are now, below another root. */
export function copyOf(root, names) {
  const entries = [];
  function read(path) {
    const full = join(root, path);
    const stats = lstatSync(full, { throwIfNoEntry: false });
    if (stats === undefined) return;
    if (stats.isSymbolicLink()) entries.push({ path, link: readlinkSync(full) });
    else if (stats.isFile()) entries.push({ path, mode: stats.mode, bytes: readFileSync(full) });
    else {
      entries.push({ path });
      for (const name of readdirSync(full)) read(join(path, name));
    }
  }
  names.forEach(read);

  return (other) => {
    const moved = (bytes) => (bytes.includes(root) ? bytes.toString().replaceAll(root, other) : bytes);
    for (const { path, link, mode, bytes } of entries) {
      if (link !== undefined) symlinkSync(link, join(other, path));
      else if (bytes !== undefined) writeFileSync(join(other, path), moved(bytes), { mode });
      else mkdirSync(join(other, path));
    }
  };
}
