// Store entries name files and folders that need not exist at the ref, so git cannot match them for us.

import { relative, resolve, sep } from "node:path";
import micromatch from "micromatch";
import { composed } from "../../../../../checks/formats/composed.js";

interface Pathspec {
  /** From the root, which is the empty string. */
  path: string;
  magic: string[];
}

const SHORT_MAGIC: Readonly<Record<string, string>> = { "/": "top", "!": "exclude", "^": "exclude" };

function parse(text: string, root: string, cwd: string): Pathspec {
  const [prefix = "", long, short = ""] = /^:(?:\(([^)]*)\)|([/!^]*):?)/.exec(text) ?? [];
  const magic = long?.split(",") ?? [...short].map((sign) => SHORT_MAGIC[sign] ?? "");
  const absolute = resolve(magic.includes("top") ? root : cwd, text.slice(prefix.length));
  return { path: composed(relative(root, absolute).replaceAll(sep, "/")), magic };
}

const isWithin = (path: string, folder: string): boolean =>
  folder === "" || folder === "." || path === folder || path.startsWith(`${folder}/`);

function covers({ path, magic }: Pathspec, item: string): boolean {
  const nocase = magic.includes("icase");
  if (nocase ? isWithin(item.toLowerCase(), path.toLowerCase()) : isWithin(item, path)) return true;
  if (magic.includes("literal") || !/[*?[]/.test(path)) return false;
  // Without `:(glob)` a star matches slashes too.
  const bash = !magic.includes("glob");
  return micromatch.isMatch(item, path, {
    bash,
    nocase,
    dot: true,
    nobrace: true,
    noext: true,
    nonegate: true,
  });
}

/** Whether an entry's path, in NFC, is one of the pathspecs, lies inside one, or is a folder above one. */
export function pathMatcher(
  pathspecs: readonly string[],
  root: string,
  cwd: string,
): (item: string) => boolean {
  const all = pathspecs.map((text) => parse(text, root, cwd));
  const excluded = all.filter(({ magic }) => magic.includes("exclude"));
  const wanted = all.filter((pathspec) => !excluded.includes(pathspec));
  return (item) =>
    !excluded.some((pathspec) => covers(pathspec, item)) &&
    (wanted.length === 0 ||
      wanted.some((pathspec) => covers(pathspec, item) || isWithin(pathspec.path, item)));
}
