import { posix } from "node:path";
import { CONFIG_FILES } from "./layers.js";
import type { PolicyReader } from "./reader.js";
import type { ConfigProblem } from "./types.js";

export interface ConfigFile {
  file: string;
  bytes: Uint8Array;
}

export async function existing(reader: PolicyReader, paths: readonly string[]): Promise<ConfigFile[]> {
  const found = await Promise.all(paths.map(async (file) => ({ file, bytes: await reader.read(file) })));
  return found.flatMap(({ file, bytes }) => (bytes === undefined ? [] : [{ file, bytes }]));
}

/** A folder's config under each name that it may have. More than one is a problem. */
export function configsIn(reader: PolicyReader, folder: string): Promise<ConfigFile[]> {
  const paths = CONFIG_FILES.map((name) => posix.join(folder, name));
  return existing(reader, paths);
}

export function aboutFile(file: string, code: string, message: string, hint: string): ConfigProblem {
  return { code, message, hint, file, line: 1, column: 1 };
}
