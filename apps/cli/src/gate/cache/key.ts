import { join, posix } from "node:path";
import {
  failure,
  globMatcher,
  type Matcher,
  type Outcome,
  ok,
  type TreeEntry,
} from "../../../../../checks/kit/index.js";
import { sortExtras, submodulePaths } from "../../git/scratch/extras.js";
import { definitionOf } from "../../policy/types.js";
import { placeholdersOf } from "../../policy/words.js";
import { digest } from "../../system/digest.js";
import { isFolder, statIfExists } from "../../system/files.js";
import { ownBuild } from "../../system/self.js";
import { filesAt } from "../../system/walk.js";
import type { CheckEnv } from "../command/env.js";
import { withLooseImports } from "../command/imports.js";
import type { Place } from "../command/place.js";
import { namedFiles, type Reach } from "../command/reach.js";
import type { CommandJob } from "../command/run.js";
import { contentOf, foldersAbove, TOOL_PINS, toolIdentity } from "./tools.js";
import { hidesInputs, linkedPackages, unlistedImport } from "./unlisted.js";

/** Files that are listed in one ignored folder to see whether they are inputs. */
const MOST_IGNORED_FILES = 50_000;
/** Ignored inputs are known by content up to this much in all, and beyond it by size and time. */
const MOST_IGNORED_BYTES = 32 * 1024 * 1024;

interface Key {
  /** A digest of everything that the verdict depends on, except the files that the check is handed. */
  shared: string;
  /** The paths that went into it: those of the candidate, and those that only the disk has. */
  tracked: string[];
  loose: string[];
}

/**
 * Tracked content comes from the candidate, and ignored content from `place`. A failure means that not
 * everything can be known, and the check is not cached.
 */
export async function keyOf(
  job: CommandJob,
  { given, env }: CheckEnv,
  reach: Reach,
  place: Place,
): Promise<Outcome<Key>> {
  const { planned, work, run, messages } = job;
  const { check } = planned;
  const { root } = run.request.repo;
  const lockPaths = foldersAbove(check.cwd).flatMap((folder) =>
    TOOL_PINS.map((name) => `${folder}/${name}`.replace(/^\//, "")),
  );
  const [inputs, ignored, named, lockfiles] = await Promise.all([
    trackedInputs(job, reach.matches, place),
    ignoredInputs(job, place),
    namedFiles(check, work, run),
    Promise.all(lockPaths.map(run.tree.locate)),
  ]);
  if (!inputs.ok) return inputs;
  if (!ignored.ok) return ignored;

  const workspaces = inputs.value.flatMap(({ path }) =>
    path.endsWith("/package.json") ? [posix.dirname(path)] : [],
  );
  const linked = await linkedPackages(
    root,
    [...foldersAbove(check.cwd), ...workspaces].map((folder) => join(folder, "node_modules")),
  );
  if ("tooLarge" in linked) {
    const message = `${check.name} is not cached: the linked package in ${linked.tooLarge} has too many files to look through.`;
    return failure("not-cached", message, "Install it from a tarball to have it cached.");
  }

  const tracked = [...inputs.value, ...named.tracked, ...(planned.tests ?? [])];
  const borrowed = run.request.replay ? await withLooseImports(root, run.tree, named.loose) : named.loose;
  const loose = [...new Set([...ignored.value, ...borrowed])].sort();
  const looseBytes = loose.reduce((sum, path) => sum + (statIfExists(join(place.root, path))?.size ?? 0), 0);
  const definition = definitionOf(check);
  const shared = digest([
    [ownBuild(), process.platform, process.arch, definition, given],
    linked.state,
    toolIdentity(work, root, check.cwd, env.PATH ?? ""),
    // An ignored lockfile decides as much as a tracked one.
    lockfiles.map((found, at) =>
      found.kind === "file" ? found.entry : contentOf(join(root, lockPaths[at] ?? ""), root),
    ),
    tracked,
    loose.map((path) => [
      path,
      contentOf(join(place.root, path), place.root, looseBytes > MOST_IGNORED_BYTES ? 0 : Infinity),
    ]),
    messages?.map(({ text }) => text),
    placeholdersOf(work).includes("{args}") ? run.request.hookArgs : undefined,
  ]);
  return ok({ shared, tracked: tracked.map(({ path }) => path), loose });
}

async function trackedInputs(
  { planned: { check }, run }: CommandJob,
  matches: Matcher | undefined,
  place: Place,
): Promise<Outcome<TreeEntry[]>> {
  if (matches === undefined) return ok([]);
  const notCached = (why: string, hint: string): Outcome<never> =>
    failure("not-cached", `${check.name} is not cached: ${why}.`, hint);
  const all = await run.tree.entries();
  // Any symlink may lead to inputs, and a patch changes a package without changing its version.
  const entries = all.filter(
    ({ path, mode }) => mode === "120000" || matches(path) || path.startsWith("patches/"),
  );
  for (const { path } of entries.filter(({ mode }) => mode === "120000")) {
    const target = await run.tree.locate(path);
    const hides = isFolder(join(place.root, path))
      ? mayReach([...check.include, ...(check.inputs ?? [])], path, false) &&
        hidesInputs(place.root, path, all, matches)
      : matches(path) && !(target.kind === "file" && matches(target.entry.path));
    if (hides)
      return notCached(
        `${path} is a symlink to something that is no input`,
        `Add the target to its inputs, or "!${path}" if it is not read.`,
      );
  }
  const [config, imported] = (await unlistedImport(run.tree, entries)) ?? [];
  return imported === undefined
    ? ok(entries)
    : notCached(`${config} imports ${imported}, which is no input`, "Add that to its inputs.");
}

/** Generated code and build output are read like any other file, though git knows nothing of them. */
async function ignoredInputs(
  { planned: { check }, run }: CommandJob,
  place: Place,
): Promise<Outcome<string[]>> {
  const lists = [check.inputs ?? [], check.outputs].filter((globs) => globs.length > 0);
  if (lists.length === 0) return ok([]);
  const [{ ignored }, submodules] = await Promise.all([place.survey(), submodulePaths(run.tree)]);
  const { copied, linked } = sortExtras([...ignored, ...submodules], run.policy.scratch);
  const matchers = lists.map(globMatcher);
  // Installed environments are keyed by their lockfiles, unless an input names them outright.
  const entries = [...copied, ...linked.filter((path) => lists.some((globs) => mayReach(globs, path, true)))];
  const found: string[][] = [];
  for (const entry of entries.filter((path) => lists.some((globs) => mayReach(globs, path, false)))) {
    const files = await filesAt(place.root, entry, MOST_IGNORED_FILES, [".git", "node_modules"]);
    if (files === undefined) {
      const message = `${check.name} is not cached: its inputs may lie in ${entry}, which has too many files to look through.`;
      return failure("not-cached", message, "List that folder under scratch.skip if no check reads it.");
    }
    found.push(files.filter((path) => matchers.some((matches) => matches(path))));
  }
  return ok(found.flat());
}

/** Whether a glob could match the entry or something below it. It errs towards yes. */
function mayReach(globs: readonly string[], entry: string, onlyByName: boolean): boolean {
  const closing = globs.slice(globs.findLastIndex((glob) => !glob.startsWith("!")) + 1);
  const dropsFolder = (glob: string): boolean =>
    /(\/|\/\*\*|^[^*?]*)$/.test(glob) && globMatcher([glob.slice(1)])(`${entry}/.any`);
  if (closing.some(dropsFolder)) return false;
  return globs.some((glob, at) => {
    if (glob.startsWith("!")) return at === 0 && !onlyByName;
    const anchored = glob.replace(/\/$/, "").includes("/");
    const stem = glob.replace(/^\.?\//, "").split(/[*?[{(\\!@+]/, 1)[0] ?? "";
    if (onlyByName) return stem.startsWith(entry);
    return !anchored || stem.startsWith(`${entry}/`) || entry.startsWith(stem.replace(/\/$/, ""));
  });
}
