import { renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { makeOwnFolder, statIfExists } from "./files.js";

/**
 * Writes a file that can be made again, whole or not at all, over whatever lies in its place. It never throws:
 * on a full or read-only disk the next run is slower, and nothing else. Says whether the file was written.
 */
export function writeCacheFile(file: string, content: string | Uint8Array): boolean {
  const draft = `${file}.${process.pid}`;
  try {
    makeOwnFolder(dirname(file));
    if (statIfExists(file)?.isDirectory()) rmSync(file, { recursive: true });
    try {
      writeFileSync(draft, content);
      renameSync(draft, file);
    } catch (error) {
      rmSync(draft, { force: true });
      throw error;
    }
    return true;
  } catch {
    return false;
  }
}
