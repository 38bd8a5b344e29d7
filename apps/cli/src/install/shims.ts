// The untracked files in git's hooks folder that start the tracked scripts, and the hooks that they displace.

import { existsSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { failure, type Outcome, ok, shellWord } from "../../../../checks/kit/index.js";
import template from "../../../../config/templates/shim.sh";
import type { Repo } from "../git/repo.js";
import { GIT_HOOKS } from "../policy/stages.js";
import { statIfExists } from "../system/files.js";
import { ownCommand } from "../system/self.js";
import { type Change, emptiedFolders, joinPlans, type Plan } from "./changes.js";
import { fill } from "./template.js";
import { isExecutable, isWithin } from "./tree-files.js";

const SIGNATURE = "\n# vinaya-shim:";

export function hooksFolder(repo: Repo): string {
  return join(repo.commonDir, "hooks");
}

/** As deep as the hooks folder, so that a hook finds from there what it found before. */
export function keptFolder(repo: Repo): string {
  return join(repo.commonDir, "hooks.before-vinaya");
}

export function shimText(repo: Repo, hook: string): string {
  const [node, command] = [process.execPath, lastingCommand(repo)];
  return fill(template, { HOOK: hook, NODE: shellPath(node), COMMAND: shellPath(command) });
}

/** All worktrees share the shims, and a linked one may be removed with its Vinaya. So the main one's is named. */
function lastingCommand(repo: Repo): string {
  const own = ownCommand();
  if (repo.gitDir === repo.commonDir || !isWithin(repo.root, own)) return own;
  const main = join(dirname(repo.commonDir), "node_modules/vinaya/dist", basename(own));
  return existsSync(main) ? realpathSync(main) : own;
}

/** Git Bash splits PATH at colons, so there `C:\x` has to be `/C/x`. */
function shellPath(path: string): string {
  return shellWord(process.platform === "win32" ? path.replace(/^(\w):/, "/$1").replaceAll("\\", "/") : path);
}

export function isShim(path: string): boolean {
  return existsSync(path) && statSync(path).isFile() && readFileSync(path).includes(SIGNATURE);
}

const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder).sort() : []);
const linkTarget = (path: string): string | undefined =>
  statIfExists(path)?.isSymbolicLink() ? readlinkSync(path) : undefined;
const helperTarget = (name: string): string => join("..", "hooks", name);
const isHelperLink = (path: string): boolean => linkTarget(path) === helperTarget(basename(path));

function sameHook(a: string, b: string): boolean {
  if (linkTarget(a) !== undefined || linkTarget(b) !== undefined) return linkTarget(a) === linkTarget(b);
  return isExecutable(a) === isExecutable(b) && readFileSync(a).equals(readFileSync(b));
}

/**
 * Shims that are already there are brought up to date too, since another branch may need them.
 * The hooks in `leaving` will have been moved away by then.
 */
export function planShims(
  repo: Repo,
  needed: readonly string[],
  leaving: readonly string[] = [],
): Outcome<Change[]> {
  const [folder, kept] = [hooksFolder(repo), keptFolder(repo)];
  const linked = [folder, kept].find((path) => linkTarget(path) !== undefined);
  if (linked !== undefined) {
    return failure(
      "hooks-folder-linked",
      `${linked} is a symlink to ${linkTarget(linked)}, and Vinaya does not write to a folder that others may share.`,
      'Replace the symlink with a real folder. Or run vinaya init --no-install, and have each hook there call: .vinaya/hooks/<hook> "$@"',
    );
  }
  const hooks = GIT_HOOKS.filter((hook) => needed.includes(hook) || isShim(join(folder, hook)));
  const stays = (path: string): boolean => statIfExists(path) !== undefined && !leaving.includes(path);
  const foreign = hooks.filter((hook) => stays(join(folder, hook)) && !isShim(join(folder, hook)));
  const alias = aliasFault(folder, foreign);
  if (alias !== undefined) return alias;

  const changes: Change[] = [];
  for (const hook of hooks) {
    const [path, to] = [join(folder, hook), join(kept, hook)];
    // Left in place, this link would make the shim start itself.
    if (isHelperLink(to)) changes.push({ kind: "remove", path: to });
    if (foreign.includes(hook)) {
      const taken = stays(to) && !isHelperLink(to);
      if (taken && !sameHook(path, to)) {
        return failure(
          "hook-conflict",
          `${path} is another tool's hook, and a different one is already kept as ${to}.`,
          `Delete the one that you no longer want, or merge both into the kept one and delete ${path}. Then run this again.`,
        );
      }
      changes.push({ kind: "move", path, to, why: "it still runs, before Vinaya" });
    }
    const content = shimText(repo, hook);
    const isOurs = isShim(path);
    if (isOurs && isExecutable(path) && readFileSync(path, "utf8") === content) continue;
    changes.push({ kind: isOurs ? "update" : "create", path, content, executable: true });
  }
  const keepsAny = foreign.length > 0 || existsSync(kept);
  return ok([
    ...(keepsAny ? helperLinks(folder, kept, [...hooks, ...leaving.map((path) => basename(path))]) : []),
    ...changes,
  ]);
}

/** A hook that is a symlink to one being replaced would start the shim in its place. */
function aliasFault(folder: string, foreign: readonly string[]): Outcome<never> | undefined {
  for (const name of GIT_HOOKS) {
    const path = join(folder, name);
    const target = linkTarget(path);
    if (target === undefined || !existsSync(path)) continue;
    const replaced = foreign.find((hook) => join(realpathSync(folder), hook) === realpathSync(path));
    if (replaced === undefined || (foreign.includes(name) && target === replaced)) continue;
    return failure(
      "hook-conflict",
      `${path} is a symlink to the ${replaced} hook, which Vinaya has to move.`,
      "Replace the symlink with a copy of that hook, then run this again.",
    );
  }
  return undefined;
}

function helperLinks(folder: string, kept: string, shimmed: readonly string[]): Change[] {
  return namesIn(folder)
    .filter((name) => !shimmed.includes(name) && !name.endsWith(".sample") && !isShim(join(folder, name)))
    .filter((name) => statIfExists(join(kept, name)) === undefined)
    .map((name) => ({
      kind: "link",
      path: join(kept, name),
      target: helperTarget(name),
      why: "the moved hooks may need it",
    }));
}

/** Removes every shim, and puts back what was moved. */
export function planUnshim(repo: Repo): Plan {
  const [folder, kept] = [hooksFolder(repo), keptFolder(repo)];
  if (linkTarget(folder) !== undefined || linkTarget(kept) !== undefined) return joinPlans();
  const shims = namesIn(folder).filter((name) => isShim(join(folder, name)));
  const plan = joinPlans(
    { changes: shims.map((name) => ({ kind: "remove", path: join(folder, name) })) },
    ...namesIn(kept).map((name): Partial<Plan> => {
      const [path, to] = [join(kept, name), join(folder, name)];
      const taken = statIfExists(to) !== undefined && !shims.includes(name);
      if (isHelperLink(path) || (taken && sameHook(path, to))) return { changes: [{ kind: "remove", path }] };
      if (!taken) return { changes: [{ kind: "move", path, to }] };
      return { notes: [`${path} is not put back, because another hook has taken its place since.`] };
    }),
  );
  return joinPlans(plan, { changes: emptiedFolders([kept].filter(existsSync), plan.changes) });
}
