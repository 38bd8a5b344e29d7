import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { shellWord } from "../../../../checks/kit/index.js";
import { once } from "../system/once.js";
import { ownCommand } from "../system/self.js";
import { COMMAND_NAMES } from "./command-names.js";

export { plain } from "../system/plain.js";

export function indent(text: string, margin: string): string {
  return text.replace(/^(?=.)/gm, margin);
}

const isOnPath = once((): boolean =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .some((folder) => !folder.includes("node_modules") && existsSync(join(folder, "vinaya"))),
);

function commandName(folder: string): string {
  if (isOnPath()) return "vinaya";
  // Where the project does not have it installed, as in a new worktree, npx would ask the registry.
  return isInstalledFor(folder) ? "npx --no-install vinaya" : shellWord(ownCommand());
}

function isInstalledFor(folder: string): boolean {
  if (existsSync(join(folder, "node_modules/.bin/vinaya"))) return true;
  return dirname(folder) !== folder && isInstalledFor(dirname(folder));
}

const OWN_COMMAND = new RegExp(
  `(?<=^|[\\s\`(])(?<!--no-install )vinaya(?= (${COMMAND_NAMES.join("|")})\\b)`,
  "g",
);

/** Where Vinaya is only a dependency of the project, the user's shell does not know it by name. */
export function asTyped(advice: string): string {
  return asTypedIn(undefined, advice);
}

/** The same for a shell that is in another folder than this process. */
export function asTypedIn(folder: string | undefined, advice: string): string {
  let name: string | undefined;
  return advice.replace(OWN_COMMAND, () => {
    name ??= commandName(folder ?? process.cwd());
    return name;
  });
}
