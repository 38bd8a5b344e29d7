import { readScript } from "./comments/script.js";

/** A path that a script spells out, to be found from the script's own folder. */
interface FileRead {
  line: number;
  path: string;
}

/** A script that holds none of these has no such path. */
export const FILE_READ_TEXTS: readonly string[] = ["readFile", "import.meta.url"];

const LITERAL = ['"', "'", "`"]
  .map((quote) => `${quote}(?:[^${quote}\\\\\\n]|\\\\.){0,1024}${quote}`)
  .join("|");
const CALL = new RegExp(
  String.raw`(?<![\w$])(?:readFile(?:Sync)?\s*\(\s*(${LITERAL})\s*[,)]|new\s+URL\s*\(\s*(${LITERAL})\s*,\s*import\.meta\.url\s*[,)])`,
  "g",
);

/** The relative literals in `readFile(…)`, `readFileSync(…)` and `new URL(…, import.meta.url)`. */
export function fileReads(text: string): FileRead[] {
  const script = readScript(text);
  const code = script.withoutComments();
  const reads: FileRead[] = [];
  let [line, counted] = [1, 0];
  for (const { 1: file, 2: url, index } of code.matchAll(CALL)) {
    const value = script.inCode(index) ? spelledBy(file ?? url ?? "") : undefined;
    const path = value === undefined ? undefined : file ? /^\.\.?\/.*/.exec(value)?.[0] : pathOfUrl(value);
    if (path === undefined) continue;
    line += code.slice(counted, index).split("\n").length - 1;
    counted = index;
    reads.push({ line, path });
  }
  return reads;
}

/** `undefined` when it interpolates, or has an escape that is more than a quoted sign. */
function spelledBy(literal: string): string | undefined {
  if (/^`.*\$\{|\\\w/.test(literal)) return undefined;
  return literal.slice(1, -1).replace(/\\(.)/g, "$1");
}

/** `undefined` for a full URL, an absolute path, and the names by which bundlers know modules. */
function pathOfUrl(url: string): string | undefined {
  if (/^(?:[a-z][\w+.-]*:|[/\\@~#?]|$)/i.test(url)) return undefined;
  const path = url.replace(/[?#].*/, "").replaceAll("\\", "/");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
