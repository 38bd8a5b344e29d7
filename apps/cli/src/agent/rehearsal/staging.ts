// What `git add`, `rm`, `mv` and the options of `git commit` would do to the index, done to a copy.

import { posix, relative, resolve } from "node:path";
import { WRITE_TREE } from "../../git/index-tree.js";
import type { GitOptions } from "../../git/options.js";
import type { Repo } from "../../git/repo.js";
import { statIfExists } from "../../system/files.js";
import type { Word } from "../shell/types.js";
import { type Clone, doubt, tryGit, withOwnIndex } from "./clone.js";

const textsOf = (words: readonly Word[]): string[] => words.map(({ text }) => text);

function isReplayable({ has, operands, options, strays }: GitOptions, ...asking: string[]): boolean {
  const isKnown = operands.every(({ known }) => known) && options.every(({ value }) => value?.known ?? true);
  return (
    isKnown && strays.length === 0 && ![...asking, "patch", "interactive", "pathspec-from-file"].some(has)
  );
}

export async function replayStaging(
  clone: Clone,
  subcommand: string,
  cwd: string,
  given: GitOptions,
): Promise<void> {
  const replay = subcommand === "add" ? add : subcommand === "rm" ? remove : move;
  clone.repo = withOwnIndex(clone.repo);
  if (!isReplayable(given, "edit") || !(await replay(clone, cwd, given)))
    doubt(clone, `git ${subcommand}`, "index");
}

function add(clone: Clone, cwd: string, { options, operands }: GitOptions): Promise<boolean> {
  const flags = options.map(
    ({ name, on, value }) => `--${on ? "" : "no-"}${name}${value ? `=${value.text}` : ""}`,
  );
  return addFromDisk(clone, cwd, [...flags, "--", ...textsOf(operands)]);
}

async function addFromDisk(clone: Clone, cwd: string, args: readonly string[]): Promise<boolean> {
  const { repo, doubts, removed } = clone;
  if (doubts.files) doubt(clone, doubts.files, "index");
  if ((await tryGit(repo, cwd, ["add", ...args])) === undefined) return false;
  return removed.length === 0 || unlist(repo, removed);
}

async function unlist(repo: Repo, paths: readonly string[]): Promise<boolean> {
  const args = ["update-index", "--force-remove", "-z", "--stdin"];
  return (
    (await tryGit(repo, repo.root, args, { input: paths.map((path) => `${path}\0`).join("") })) !== undefined
  );
}

async function remove(clone: Clone, cwd: string, { has, operands }: GitOptions): Promise<boolean> {
  if (operands.length === 0) return false;
  const strict = has("ignore-unmatch") ? [] : ["--error-unmatch"];
  const listed = await tryGit(clone.repo, cwd, [
    "ls-files",
    "-z",
    "--full-name",
    ...strict,
    "--",
    ...textsOf(operands),
  ]);
  if (listed === undefined) return false;
  const paths = listed.split("\0").slice(0, -1);
  if (!has("cached")) clone.removed = [...clone.removed, ...paths];
  return unlist(clone.repo, paths);
}

async function move(clone: Clone, cwd: string, { operands }: GitOptions): Promise<boolean> {
  const { repo, doubts } = clone;
  const sources = textsOf(operands).map((text) =>
    relative(repo.root, resolve(cwd, text)).replaceAll("\\", "/"),
  );
  const target = sources.pop();
  if (target === undefined || sources.length === 0) return false;
  const isFolder = statIfExists(resolve(repo.root, target))?.isDirectory() ?? false;
  // An earlier call may have made the folder that it moves into.
  if (!isFolder && (doubts.files || sources.length > 1)) return false;
  const list = ["--literal-pathspecs", "ls-files", "-z", "--stage", "--error-unmatch", "--", ...sources];
  const entries = (await tryGit(repo, repo.root, list))?.split("\0").slice(0, -1);
  if (entries === undefined) return false;
  const lines = entries.flatMap((entry) => {
    const tab = entry.indexOf("\t") + 1;
    const [facts, path] = [entry.slice(0, tab), entry.slice(tab)];
    const source = sources.find((name) => `${path}/`.startsWith(`${name}/`)) ?? path;
    const moved = posix.join(target, isFolder ? posix.basename(source) : "", path.slice(source.length));
    return [`${facts.replace(/^\d+/, "0")}${path}\0`, `${facts}${moved}\0`];
  });
  doubt(clone, "git mv", "files");
  return (
    (await tryGit(repo, repo.root, ["update-index", "-z", "--index-info"], { input: lines.join("") })) !==
    undefined
  );
}

/** The repository with the index that this commit would record. */
export async function indexToCommit(clone: Clone, cwd: string, given: GitOptions): Promise<Repo> {
  const { has, operands } = given;
  const unforeseen = (): Repo => {
    doubt(clone, "the files that git commit names", "index");
    return clone.repo;
  };
  if (!isReplayable(given)) return unforeseen();
  const paths = textsOf(operands);
  if (has("all") || paths.length > 0) {
    clone.repo = withOwnIndex(clone.repo);
    if (!(await addFromDisk(clone, cwd, ["--update", "--", ...paths]))) return unforeseen();
  }
  const rewords = given.values("fixup").some(({ text }) => text.startsWith("reword:"));
  if (has("include") || (paths.length === 0 && !has("only") && !rewords)) return clone.repo;

  // What else is staged stays out of such a commit.
  const only = withOwnIndex(clone.repo);
  const staged = paths.length > 0 ? await tryGit(only, cwd, WRITE_TREE) : "";
  if (staged === undefined) return unforeseen();
  const steps = [["read-tree", clone.head ?? "--empty"]];
  if (staged) steps.push(["reset", "--quiet", staged.trim(), "--", ...paths]);
  for (const step of steps) if ((await tryGit(only, cwd, step)) === undefined) return unforeseen();
  return only;
}
