import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

/** The file that a command's first word would start in the folder `cwd`, given this PATH. */
export function findProgram(name: string, cwd: string, path: string): string | undefined {
  const folders = /[/\\]/.test(name) ? [""] : path.split(delimiter).filter(Boolean);
  const endings = [
    "",
    ...(process.platform === "win32" ? (process.env.PATHEXT ?? ".EXE;.CMD").split(";") : []),
  ];
  return folders
    .flatMap((folder) => endings.map((ending) => resolve(cwd, folder, name + ending)))
    .find(isProgram);
}

function isProgram(file: string): boolean {
  try {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
