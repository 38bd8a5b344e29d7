import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { GIT_LOCATION_VARIABLES, omitEnv } from "../../system/env.js";
import { readIfExists } from "../../system/files.js";
import type { Repo } from "../repo.js";
import { Git } from "../run.js";
import type { Frozen } from "../snapshot.js";
import type { Tree } from "../tree.js";
import { untrackedFiles } from "../work-tree.js";
import {
  bringExtras,
  type Extras,
  type ScratchSettings,
  sortExtras,
  submodulePaths,
  withinLimit,
  withoutInstalled,
} from "./extras.js";
import { changedFrom, checkOut } from "./files.js";
import { type Mirrored, remove } from "./mirror.js";
import { writeExcludes, writeRepository } from "./repository.js";
import { inSlot, type Slot } from "./slots.js";

export interface ScratchRequest {
  repo: Repo;
  frozen: Frozen;
  tree: Tree;
  settings: ScratchSettings;
  /** The ignored entries of the user's tree. Git is still listing them while the files are checked out. */
  ignored: Promise<readonly string[]>;
  /** Scripts that checks start and that only the disk has. */
  borrowed: readonly string[];
  /** Installs packages in the checkout. Nothing that it could write through is then linked to the user's. */
  install?(root: string): Promise<void>;
}

/** The candidate as real files, away from the user's. */
export interface Scratch {
  root: string;
  git: Git;
  /** Ignored entries that were too large to copy. */
  leftOut: string[];
  /** Puts this tree in place of whatever is there now. What checks built in ignored folders stays. */
  show(tree: string): Promise<void>;
  /** Goes back to the tree that is shown, and gives the files that differed. `keepNew` spares added ones for good. */
  restore(tree: string, keepNew: boolean): Promise<string[]>;
  release(): void;
}

/** Raise this when a checkout that an earlier version made can no longer be reused. */
const LAYOUT = 1;

export async function openScratch(request: ScratchRequest): Promise<Scratch> {
  const scratch = await checkedOut(request);
  if (request.install === undefined) return scratch;
  try {
    await request.install(scratch.root);
    await scratch.restore(request.frozen.tree, true);
    return scratch;
  } catch (error) {
    scratch.release();
    throw error;
  }
}

function checkedOut(request: ScratchRequest): Promise<Scratch> {
  const { repo, install } = request;
  // Git does not rewrite an unchanged file when its settings for line ends change.
  const rules = ["core.autocrlf", "core.eol"].map((key) => repo.config.get(key));
  const kind = [LAYOUT, repo.root, rules, ...(install ? ["installed"] : [])];
  return inSlot(repo, kind, (slot) => furnish(slot, request));
}

async function furnish(slot: Slot, request: ScratchRequest): Promise<Scratch> {
  const { repo, frozen } = request;
  // Some tools take the project's name from its folder's.
  const root = join(slot.folder, "tree", basename(repo.root));
  mkdirSync(root, { recursive: true });
  const location = { GIT_DIR: join(root, ".git"), GIT_WORK_TREE: root };
  const git = new Git(root, { ...omitEnv(repo.git.env, GIT_LOCATION_VARIABLES), ...location });
  const record = join(slot.folder, "shown.json");

  const chosen = chooseExtras(request);
  // Should the checkout fail first, nothing else would hear of this one's failure.
  chosen.catch(() => {});
  await writeRepository(repo, root, frozen);
  await checkOut(repo, git, frozen.tree, record, async () => {
    const [untracked, { extras }] = await Promise.all([litter(git, []), chosen]);
    removeAllBut(root, untracked, Object.values(extras).flat());
  });
  const { extras, leftOut } = await chosen;
  const wanted = Object.values(extras).flat();
  writeExcludes(repo, root, wanted);
  const state = join(slot.folder, "mirrored.json");
  const known: Mirrored = JSON.parse(readIfExists(state)?.toString() ?? "{}");
  writeFileSync(state, JSON.stringify(bringExtras(repo.root, root, extras, known)));

  const show: Scratch["show"] = (tree) =>
    checkOut(repo, git, tree, record, async () => {
      const entries = await litter(git, ["--exclude-standard"]);
      // Nothing is brought in again here, so a folder that holds a wanted entry is cleared file by file.
      const holders = entries.filter(
        (entry) => entry.endsWith("/") && wanted.some((path) => path.startsWith(entry)),
      );
      const files = holders.length === 0 ? [] : await untrackedFiles(git);
      removeAllBut(root, [...entries.filter((entry) => !holders.includes(entry)), ...files], wanted);
    });
  const restore: Scratch["restore"] = async (tree, keepNew) => {
    if (keepNew) {
      wanted.push(...(await litter(git, ["--exclude-standard"])).map((entry) => entry.replace(/\/$/, "")));
      writeExcludes(repo, root, wanted);
    }
    const changed = await changedFrom(git, tree);
    if (changed.length > 0) await show(tree);
    return changed;
  };
  return { root, git, leftOut, show, restore, release: slot.release };
}

function litter(git: Git, flags: string[]): Promise<string[]> {
  return git.fields(["ls-files", "-z", "--others", "--directory", ...flags]);
}

/** A folder that holds a wanted entry and nothing tracked goes too. The entry is then brought in again. */
function removeAllBut(root: string, untracked: readonly string[], wanted: readonly string[]): void {
  const kept = new Set(wanted);
  for (const path of untracked.map((entry) => entry.replace(/\/$/, "")))
    if (!kept.has(path)) remove(join(root, path));
}

async function chooseExtras({
  repo,
  tree,
  settings,
  ignored,
  borrowed,
  install,
}: ScratchRequest): Promise<{ extras: Extras; leftOut: string[] }> {
  const entries = await ignored;
  const alone = borrowed.filter((path) => !entries.some((entry) => `${path}/`.startsWith(`${entry}/`)));
  const free = await Promise.all(
    [...entries, ...alone].map(async (path) => ((await hasRoomFor(tree, path)) ? [path] : [])),
  );
  const extras = sortExtras([...free.flat(), ...(await submodulePaths(tree))], settings);
  const { copied, ...shared } = install ? withoutInstalled(extras) : extras;
  const { fit, leftOut } = await withinLimit(repo.root, copied);
  return { extras: { ...shared, copied: fit }, leftOut };
}

/** Another branch may track what this one ignores, or have a symlink where this one has a folder. */
async function hasRoomFor(tree: Tree, path: string): Promise<boolean> {
  if ((await tree.modeOf(path)) !== undefined) return false;
  for (let above = posix.dirname(path); above !== "."; above = posix.dirname(above)) {
    if (((await tree.modeOf(above)) ?? "40000") !== "40000") return false;
  }
  return true;
}
