// Finds lint-staged's configs and reads them as data.
import { posix } from "node:path";
import { isFields } from "../../../../../../checks/formats/json.js";
import { type Outcome, ok } from "../../../../../../checks/kit/index.js";
import { readMapping, readText } from "../documents.js";
import { evaluate } from "../evaluate.js";
import { Origin, type Scene } from "../source.js";

export interface LintStagedConfig {
  origin: Origin;
  /** From the root, which is the empty text. */
  folder: string;
  /** Globs and their commands. A function is `null`, wherever it stood. */
  tasks: unknown;
}

const MANIFEST = /^package\.(?:json|ya?ml)$/;
const DATA = /^\.lintstagedrc(?:\.json|\.ya?ml)?$/;
const PROGRAM = /^(?:\.lintstagedrc|lint-staged\.config)\.[cm]?[jt]s$/;

export async function findConfigs({ repo, paths }: Scene): Promise<Outcome<LintStagedConfig[]>> {
  const configs: LintStagedConfig[] = [];
  for (const path of paths) {
    const name = posix.basename(path);
    const folder = posix.dirname(path).replace(/^\.$/, "");
    const inManifest = MANIFEST.test(name) && readText(repo, path).includes("lint-staged");
    if (!inManifest && !DATA.test(name) && !PROGRAM.test(name)) continue;
    const read = PROGRAM.test(name) ? await evaluate(repo, path) : readMapping(repo, path);
    if (!read.ok) return read;
    const tasks = inManifest && isFields(read.value) ? read.value["lint-staged"] : read.value;
    const origin = new Origin(path, inManifest ? "lint-staged" : "");
    if (tasks !== undefined) configs.push({ origin, folder, tasks });
  }
  return ok(configs);
}
