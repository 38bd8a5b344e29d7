import { existsSync, readlinkSync } from "node:fs";
import { dirname, isAbsolute, join, parse, sep } from "node:path";

const MOST_LINKS = 40;
const LONGEST_PATH = 4096;

/**
 * Where an absolute path leads, as the system would walk it: `..` after a symlink leaves the link's target.
 * Unlike `realpath`, it takes paths and links to what does not exist yet.
 */
export function physical(path: string, followLast = true): string {
  if (path.length > LONGEST_PATH) return path;
  const namesOf = (text: string): string[] =>
    text
      .slice(parse(text).root.length)
      .split(sep === "/" ? "/" : /[\\/]/)
      .reverse();
  const ahead = namesOf(path);
  let reached = parse(path).root;
  let links = 0;
  for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
    const next = name === ".." ? dirname(reached) : join(reached, name);
    const target = (followLast || ahead.length > 0) && links < MOST_LINKS ? linkTarget(next) : undefined;
    if (target === undefined) reached = next;
    else {
      links++;
      if (isAbsolute(target)) reached = parse(target).root;
      ahead.push(...namesOf(target));
    }
  }
  return reached;
}

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}

/** The rest of a path that is the folder or lies in it. Letter case is ignored, as some file systems do. */
export function below(folder: string, path: string): string | undefined {
  const prefix = folder.endsWith(sep) ? folder : folder + sep;
  return (path + sep).toLowerCase().startsWith(prefix.toLowerCase()) ? path.slice(prefix.length) : undefined;
}

/** The nearest folder, from this one up, that is the top of a work tree. */
export function rootAround(path: string): string | undefined {
  let folder = path.slice(0, LONGEST_PATH);
  for (; !existsSync(join(folder, ".git")); folder = dirname(folder)) {
    if (folder === dirname(folder)) return undefined;
  }
  return folder;
}
