import { failure, type Outcome, ok, type TreeEntry } from "../../../../checks/kit/index.js";
import type { Env } from "../system/env.js";
import { ObjectReader } from "./objects.js";
import { type ReadAhead, receiveReadAhead } from "./read-ahead.js";
import { Git, type GitResult, gitFailed } from "./run.js";

/** A work tree and what git knows about it, read once. All paths are absolute. */
export interface Repo {
  root: string;
  gitDir: string;
  /** Shared by all worktrees. */
  commonDir: string;
  /** The index that git names. During `git commit -a` or `git commit <path>` it is a temporary one. */
  indexFile: string;
  shallow: boolean;
  emptyTree: string;
  /** Git's settings, with the last value of each. Section and key names are in lower case. */
  config: ReadonlyMap<string, string>;
  /** Local and remote-tracking branches: full name to commit id. */
  refs: ReadonlyMap<string, string>;
  /** Absent when `HEAD` is detached. */
  branch?: string;
  /** The target of `origin/HEAD`. */
  defaultBranch?: string;
  git: Git;
  objects: ObjectReader;
  ahead?: ReadAhead;
  /** Set while many commits are judged in a row. */
  series?: Series;
}

/** The entries of a tree object, by name. */
export type Folder = Map<string, { mode: string; id: string }>;

/** What `openSeries` keeps open and remembers. */
export interface Series {
  /** As `Git.bytes`, for the commands that a `Conversation` can hold. */
  bytes(args: readonly string[], options: { input: string; env?: Env }): Promise<Buffer>;
  folder(id: string): Promise<Folder>;
  /** What `ls-tree -r` would list. */
  entries(tree: string): Promise<TreeEntry[]>;
}

const EMPTY_TREES: Readonly<Record<string, string>> = {
  sha1: "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
  sha256: "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
};

const LOCATE = [
  ...["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir"],
  ...["--git-path", "index", "--is-shallow-repository", "--show-object-format"],
];
const LIST_REFS = [
  "for-each-ref",
  "--format=%(refname) %(objectname) %(symref) %(HEAD)",
  "refs/heads",
  "refs/remotes",
];

export async function openRepo(cwd: string, env: Env): Promise<Outcome<Repo>> {
  const ahead = receiveReadAhead();
  // Each read of `process.env` is a call into the system, and every start of git reads all of it.
  const here = new Git(cwd, { ...env });
  const [located, settings, listed] = firstAnswers(here, ahead);
  if (located.exitCode !== 0) {
    return failure(
      "not-a-repository",
      `${cwd} is not in a git work tree. Git says: ${located.stderr.trim().replace(/^fatal: /, "")}`,
      "Change to a folder inside your repository, or make one with: git init",
    );
  }
  if (listed.exitCode !== 0) throw gitFailed(LIST_REFS, listed.stderr);
  const [root = "", gitDir = "", commonDir = "", indexFile = "", shallow, format = ""] = lines(located);
  const emptyTree = EMPTY_TREES[format];
  if (emptyTree === undefined) {
    return failure("git-too-old", "This git is too old for Vinaya.", "Install git 2.31 or later.");
  }

  const refs = lines(listed).map((line) => line.split(" "));
  const originHead = refs.find(([name]) => name === "refs/remotes/origin/HEAD")?.[2];
  // No branch is marked when HEAD is detached, or when its branch has no commit yet.
  const head =
    refs.find(([, , , mark]) => mark === "*")?.[0] ??
    lines(here.atOnce(["symbolic-ref", "--quiet", "HEAD"]))[0];
  // A hook inherits these as relative paths, and our commands run in the root.
  const git = new Git(root, { ...here.env, GIT_DIR: gitDir, GIT_WORK_TREE: root, GIT_INDEX_FILE: indexFile });
  return ok({
    root,
    gitDir,
    commonDir,
    indexFile,
    shallow: shallow === "true",
    emptyTree,
    config: new Map(settings.stdout.toString().split("\0").slice(0, -1).map(splitSetting)),
    refs: new Map(refs.flatMap(([name, id, symref]) => (name && id && !symref ? [[name, id]] : []))),
    branch: head?.replace(/^refs\/heads\//, ""),
    defaultBranch: originHead?.replace("refs/remotes/origin/", "") || undefined,
    git,
    objects: new ObjectReader(git, ahead),
    ahead,
  });
}

function firstAnswers(git: Git, ahead?: ReadAhead): readonly [GitResult, GitResult, GitResult] {
  const questions = [LOCATE, ["config", "--list", "-z"], LIST_REFS] as const;
  const [located, settings, listed] = questions.map((question) => {
    const stdout = ahead?.take(question);
    return stdout && { exitCode: 0, stdout, stderr: "" };
  });
  return located && settings && listed ? [located, settings, listed] : git.allAtOnce(questions);
}

/** A setting that is true or false, in any of git's spellings. */
export function isSwitchedOn({ config }: Repo, key: string, unset: boolean): boolean {
  return !/^(false|no|off|0|)$/i.test(config.get(key) ?? String(unset));
}

/** False where `git add` takes no notice of the executable bit, as on Windows. */
export function tracksFileMode(repo: Repo): boolean {
  return isSwitchedOn(repo, "core.filemode", true);
}

export function remoteUrl(repo: Repo, remote: string): string | undefined {
  return repo.config.get(`remote.${remote}.url`);
}

/** The remotes that say where the forge is. `gh repo set-default` can mark `origin` as no mere fork. */
export function forgeRemotes(repo: Repo): { originUrl?: string; upstreamUrl?: string } {
  const originIsTarget = repo.config.get("remote.origin.gh-resolved") === "base";
  const upstreamUrl = originIsTarget ? undefined : remoteUrl(repo, "upstream");
  return { originUrl: remoteUrl(repo, "origin"), upstreamUrl };
}

function lines({ stdout }: GitResult): string[] {
  return stdout.toString().split("\n").slice(0, -1);
}

function splitSetting(entry: string): [string, string] {
  const cut = entry.indexOf("\n");
  // A key with no value is git's short way to say true.
  return cut === -1 ? [entry, "true"] : [entry.slice(0, cut), entry.slice(cut + 1)];
}
