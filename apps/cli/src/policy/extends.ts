import { posix, win32 } from "node:path";
import { spellingsOf } from "../../../../checks/formats/accents.js";
import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { type ConfigFile, configsIn, existing } from "./config-files.js";
import type { PolicyReader } from "./reader.js";

/** Group 1 is the package, and group 2 a file in it. */
const PACKAGE = /^((?:@[\w.~-]+\/)?\w[\w.~-]*)(?:\/(.+))?$/;

/** The file that an `extends` entry of the file `from` names: one beside it, or else one in a package. */
export async function findExtended(
  entry: string,
  from: string,
  reader: PolicyReader,
): Promise<Outcome<ConfigFile[]>> {
  const refuse = (message: string, hint: string): Outcome<never> => failure("config-extends", message, hint);
  if (/^\w+:\/\//.test(entry)) {
    return refuse(
      `${entry} is an address, and a policy is never downloaded.`,
      "Commit a copy of the file, or install it as a package.",
    );
  }
  if (win32.isAbsolute(entry) || /[\\\0]/.test(entry)) {
    return refuse(
      `${entry} is not a path that works in every clone.`,
      "Write it relative to this file, with / between the folders.",
    );
  }
  if (/\.[cm]?[jt]s$/.test(entry) && !PACKAGE.exec(entry)?.[1]?.endsWith(entry)) {
    return refuse(`${entry} is a program, and a policy never runs one.`, "Name a YAML or JSON file.");
  }

  const folder = posix.dirname(from);
  const path = posix.join(folder, entry);
  const beside = (await existing(reader, spellingsOf(path))).slice(0, 1);
  if (beside.length > 0) return ok(beside);
  const [, name, inner] = PACKAGE.exec(entry) ?? [];
  if (name === undefined) {
    return refuse(`There is no file ${path}.`, "Correct the path, which starts at this file's folder.");
  }
  const installed = reader.packageFolder(name, folder);
  if (installed === undefined) {
    return refuse(
      `There is no file ${path}, and no package ${name} under node_modules.`,
      "Install the project's dependencies, or correct the name.",
    );
  }
  const found = await (inner
    ? existing(reader, [posix.join(installed, inner)])
    : configsIn(reader, installed));
  if (found.length > 0) return ok(found);
  return refuse(
    `The package ${name} has no ${inner ?? "vinaya.config.yaml, .yml or .json"}.`,
    `Name one of its files in ${installed}, as in ${name}/<file>.`,
  );
}
