import { mkdtempSync, readdirSync, rmdirSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

let folder: string | undefined;
let count = 0;

/** A fresh path in a folder that only this user can open, and that goes when the process ends. */
export function tempPath(name: string): string {
  if (folder === undefined) {
    const made = mkdtempSync(join(tmpdir(), "vinaya-"));
    process.once("exit", () => tidy(made));
    folder = made;
  }
  count += 1;
  return join(folder, `${count}-${name}`);
}

function tidy(made: string): void {
  try {
    // It holds only files, and `rmSync` takes milliseconds to load.
    for (const name of readdirSync(made)) unlinkSync(join(made, name));
    rmdirSync(made);
  } catch {
    rmSync(made, { recursive: true, force: true });
  }
}

export function tempFile(name: string, content: string | Uint8Array): string {
  const path = tempPath(name);
  writeFileSync(path, content);
  return path;
}
