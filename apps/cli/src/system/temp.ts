import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

let folder: string | undefined;
let count = 0;

/** A fresh path in a folder that only this user can open, and that goes when the process ends. */
export function tempPath(name: string): string {
  if (folder === undefined) {
    const made = mkdtempSync(join(tmpdir(), "vinaya-"));
    process.once("exit", () => rmSync(made, { recursive: true, force: true }));
    folder = made;
  }
  count += 1;
  return join(folder, `${count}-${name}`);
}

export function tempFile(name: string, content: string | Uint8Array): string {
  const path = tempPath(name);
  writeFileSync(path, content);
  return path;
}
