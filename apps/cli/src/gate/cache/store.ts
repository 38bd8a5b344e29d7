// Remembered passes. A shelf is a file of lines, `<key> <checksum> <warnings as JSON>`, newest last.
// A line that is torn or damaged matches no key or fails its checksum, and so is a miss.
import { appendFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Repo } from "../../git/repo.js";
import { writeCacheFile } from "../../system/cache-file.js";
import { digest } from "../../system/digest.js";
import type { Env } from "../../system/env.js";
import { makeOwnFolder, statIfExists } from "../../system/files.js";
import type { WireFinding } from "../results.js";

/** The format's version. Another version's folder is left alone until the cache is cleared. */
const FORMAT = "results-1";
/** A shelf that grows past this loses its older half. It is about 100,000 passes. */
const SHELF_BYTES = 4 * 1024 * 1024;
export const MOST_CACHE_BYTES: number = 64 * 1024 * 1024;

export interface Shelf {
  /** The warnings of the pass under each key, or `undefined` for a miss. */
  recall(keys: readonly string[]): (WireFinding[] | undefined)[];
  remember(passes: readonly (readonly [key: string, warnings: WireFinding[]])[]): void;
}

export function cacheFolder(repo: Repo, env: Env): string {
  return env.VINAYA_CACHE_DIR
    ? resolve(repo.root, env.VINAYA_CACHE_DIR)
    : join(repo.commonDir, "vinaya", "cache");
}

/** `undefined` under `--no-cache`. */
export function cacheInUse({
  repo,
  env,
  cache,
}: {
  repo: Repo;
  env: Env;
  cache?: boolean;
}): string | undefined {
  return cache === false ? undefined : cacheFolder(repo, env);
}

/** Where this version keeps its files. */
export function storeIn(cache: string): string {
  return join(cache, FORMAT);
}

/** Neither call ever throws: without the cache, a check just runs. */
export function openShelf(cache: string, name: string, mostBytes: number = SHELF_BYTES): Shelf {
  const folder = storeIn(cache);
  const file = join(folder, name);
  let text: string | undefined;
  let asked = 0;
  let byKey: Map<string, string> | undefined;
  return {
    recall(keys) {
      try {
        text ??= readFileSync(file, "utf8");
      } catch {
        text = "";
      }
      asked += keys.length;
      if (asked >= 100) byKey ??= linesByKey(text);
      const lines = keys.map((key) => (byKey ? byKey.get(key) : lineOf(text ?? "", key)));
      return lines.map((line) => (line === undefined ? undefined : warningsIn(line)));
    },
    remember(passes) {
      if (passes.length === 0) return;
      const lines = passes.map(([key, warnings]) => {
        const json = JSON.stringify(warnings);
        return warnings.length === 0 ? `\n${key} .` : `\n${key} ${digest([key, json])} ${json}`;
      });
      try {
        const stats = statIfExists(file);
        const size = stats?.size;
        makeOwnFolder(folder);
        if (stats?.isDirectory()) rmSync(file, { recursive: true });
        if (size !== undefined && size > mostBytes) dropOlderHalf(file);
        appendFileSync(file, lines.join(""));
        if (size === undefined || size > mostBytes || passes.length > 100) prune(folder);
      } catch {
        // A full or read-only disk.
      }
    },
  };
}

function lineOf(text: string, key: string): string | undefined {
  const start = text.lastIndexOf(`\n${key} `) + 1;
  const end = text.indexOf("\n", start);
  return start === 0 ? undefined : text.slice(start, end === -1 ? undefined : end);
}

function linesByKey(text: string): Map<string, string> {
  return new Map(text.split("\n").map((line) => [line.slice(0, line.indexOf(" ")), line]));
}

function warningsIn(line: string): WireFinding[] | undefined {
  const [, key, checksum, json = ""] = /^(\w+) (\S+)(?: (.*))?$/s.exec(line) ?? [];
  if (checksum === "." && json === "") return [];
  return checksum === digest([key, json]) ? JSON.parse(json) : undefined;
}

function dropOlderHalf(file: string): void {
  const bytes = readFileSync(file);
  writeCacheFile(file, bytes.subarray(bytes.length >> 1));
}

function shelvesIn(folder: string): { file: string; bytes: number; written: number }[] {
  const names = statIfExists(folder)?.isDirectory() ? readdirSync(folder) : [];
  return names.flatMap((name) => {
    const stats = statIfExists(join(folder, name));
    return stats?.isFile() ? [{ file: join(folder, name), bytes: stats.size, written: stats.mtimeMs }] : [];
  });
}

/** Each shelf takes at least a block of the disk, so their number is bounded too. */
export function prune(folder: string): void {
  let total = 0;
  for (const { file, bytes } of shelvesIn(folder).sort((a, b) => b.written - a.written)) {
    total += Math.max(bytes, 64 * 1024);
    if (total > MOST_CACHE_BYTES) rmSync(file, { force: true });
  }
}

export function measureCache(cache: string): { passes: number; bytes: number } {
  const shelves = shelvesIn(storeIn(cache));
  const count = (file: string): number => readFileSync(file, "latin1").match(/\n[0-9a-f]{32} /g)?.length ?? 0;
  return {
    passes: shelves.reduce((sum, { file }) => sum + count(file), 0),
    bytes: shelves.reduce((sum, { bytes }) => sum + bytes, 0),
  };
}

/** `VINAYA_CACHE_DIR` may name a folder that holds other things, so only ours are removed. */
export function clearCache(cache: string): void {
  const names = statIfExists(cache) ? readdirSync(cache) : [];
  for (const name of names.filter((entry) => /^results-\d+$/.test(entry)))
    rmSync(join(cache, name), { recursive: true, force: true });
}
