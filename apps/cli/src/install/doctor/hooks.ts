import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cleanText } from "../../../../../checks/kit/index.js";
import { divertedHooksFolder } from "../../git/checkout.js";
import { type Repo, tracksFileMode } from "../../git/repo.js";
import type { Policy } from "../../policy/types.js";
import { readMarked } from "../blocks.js";
import { wasEdited } from "../generated.js";
import { callerOf, divertedProblem } from "../hook-manager.js";
import { hookBody, scriptPath } from "../hook-scripts.js";
import type { Managed } from "../managed.js";
import { hooksFolder, isShim, planShims, shimText } from "../shims.js";
import { isExecutable } from "../tree-files.js";
import { error, fine, type Item, itemOf, orElse, warning } from "./item.js";

export interface Installation {
  managed?: Managed;
  policy?: Policy;
  /** The cure for a generated file that is missing or old. */
  rewrite: string;
  /** Each path in the index, with its mode. */
  modes: ReadonlyMap<string, string>;
}

export async function hookItems(
  repo: Repo,
  hooks: readonly string[],
  installation: Installation,
): Promise<Item[]> {
  const diverted = await divertedHooksFolder(repo);
  const items: Item[] = [];
  for (const hook of hooks) {
    const faults = scriptFaults(repo, hook, installation);
    if (faults[0]?.code !== "hook-missing") {
      faults.push(
        ...(diverted === undefined ? shimFaults(repo, hook) : await managerFaults(repo, diverted, hook)),
      );
    }
    items.push(...orElse(faults, fine("hook-armed", `The ${hook} hook is up to date and switched on.`)));
  }
  return items;
}

function scriptFaults(repo: Repo, hook: string, { managed, rewrite, modes, policy }: Installation): Item[] {
  const path = scriptPath(hook);
  const file = readMarked(repo, path);
  if (!file.ok) return [itemOf("error", file.problem)];
  const { text, block } = file.value;
  if (text === undefined) return [error("hook-missing", `${path} does not exist.`, rewrite)];

  const faults: Item[] = [];
  if (
    block === undefined ||
    (block.body !== hookBody(hook, policy) && wasEdited(path, block, managed?.blocks[path]))
  ) {
    faults.push(error("hook-edited", `Vinaya's lines in ${path} were edited or removed.`, rewrite));
  } else if (block.body !== hookBody(hook, policy)) {
    faults.push(warning("hook-outdated", `${path} was written by another version of Vinaya.`, rewrite));
  }
  if (text !== cleanText(text)) {
    faults.push(
      error("hook-line-ends", `${path} has CRLF line ends or a BOM, which sh cannot read.`, rewrite),
    );
  }
  if (!isExecutable(join(repo.root, path)) && tracksFileMode(repo)) {
    faults.push(error("hook-not-executable", `${path} is not executable.`, rewrite));
  } else if (modes.get(path) === "100644") {
    const cure = `Run: git add --chmod=+x ${path}`;
    faults.push(error("hook-not-executable", `Git has ${path} as a file that is not executable.`, cure));
  }
  return faults;
}

function shimFaults(repo: Repo, hook: string): Item[] {
  const shim = join(hooksFolder(repo), hook);
  const cure = "Run: vinaya install";
  if (!isShim(shim) || !isExecutable(shim)) {
    const planned = planShims(repo, [hook]);
    const message = `The ${hook} hook is not switched on in this clone.`;
    return planned.ok
      ? [error("hook-not-armed", message, cure)]
      : [error("hook-not-armed", `${message} ${planned.problem.message}`, planned.problem.hint)];
  }
  if (readFileSync(shim, "utf8") === shimText(repo, hook)) return [];
  return [
    warning("shim-outdated", `The ${hook} shim was written for another Node or Vinaya than this one.`, cure),
  ];
}

async function managerFaults(repo: Repo, folder: string, hook: string): Promise<Item[]> {
  if (callerOf(repo, folder, hook) !== undefined) return [];
  const { message, hint } = await divertedProblem(repo, [hook]);
  return [error("hook-not-armed", `The ${hook} hook is not switched on. ${message}`, hint)];
}
