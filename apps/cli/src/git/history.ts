import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Commit } from "../../../../checks/kit/index.js";
import { readIfExists } from "../system/files.js";
import type { Repo } from "./repo.js";

export interface CommitObject {
  id: string;
  tree: string;
  /** As recorded, so a shallow clone may lack them. */
  parents: string[];
  subject: string;
}

export async function readCommit(repo: Repo, name: string): Promise<CommitObject | undefined> {
  const object = await repo.objects.read(`${name}^{commit}`);
  if (object === undefined) return undefined;
  const [header = "", message = ""] = object.content.toString().split("\n\n", 2);
  const values = (key: string): string[] =>
    header.split("\n").flatMap((line) => (line.startsWith(`${key} `) ? [line.slice(key.length + 1)] : []));
  const subject = message.split("\n", 1)[0] ?? "";
  return { id: object.id, tree: values("tree")[0] ?? "", parents: values("parent"), subject };
}

/** The tree of a commit. A base may be the empty tree, which is its own. */
export async function treeOfCommit(repo: Repo, commit: string): Promise<string> {
  return commit === repo.emptyTree ? commit : ((await readCommit(repo, commit))?.tree ?? commit);
}

/** For an id that came from outside, which must not be read as a branch or an expression. */
export async function commitById(repo: Repo, id: string): Promise<string | undefined> {
  return /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(id) ? repo.objects.commitId(id) : undefined;
}

/** The commits that `head` has and `base` lacks, oldest first. `base` may be the empty tree. */
export function commitsBetween(repo: Repo, base: string, head: string): Promise<Commit[]> {
  return commitsIn(repo, base === repo.emptyTree ? [head] : [head, `^${base}`]);
}

/** Oldest first. `range` holds arguments for `git log`. */
export async function commitsIn(repo: Repo, range: readonly string[]): Promise<Commit[]> {
  return takeCommits(await repo.git.fields([...LOG, "--reverse", ...range, "--"]));
}

export const LOG: readonly string[] = [
  ...["log", "-z", "--topo-order", "--no-show-signature", "--encoding=UTF-8"],
  "--format=%H%x00%P%x00%an%x00%ae%x00%cn%x00%ce%x00%B",
];

/** Takes the whole commits from the fields that `LOG` printed, and leaves the start of the next one. */
export function takeCommits(printed: string[]): Commit[] {
  const fields = printed.splice(0, printed.length - (printed.length % 7));
  const commits: Commit[] = [];
  for (let at = 0; at < fields.length; at += 7) {
    const [id = "", parents = "", name = "", email = "", ...rest] = fields.slice(at, at + 7);
    const committer = { name: rest[0] ?? "", email: rest[1] ?? "" };
    const message = rest[2] ?? "";
    commits.push({
      id,
      parents: parents.split(" ").filter(Boolean),
      author: { name, email },
      committer,
      message,
    });
  }
  return commits;
}

/** The newest commit that `other` shares with any of the tips. */
export async function mergeBase(
  repo: Repo,
  other: string,
  tips: readonly string[],
): Promise<string | undefined> {
  if (tips.includes(other)) return other;
  const args = ["merge-base", other, ...tips];
  const known = repo.ahead?.take(args);
  const { exitCode, stdout } = known ? { exitCode: 0, stdout: known } : repo.git.atOnce(args);
  return exitCode === 0 ? stdout.toString().trim() : undefined;
}

export async function countCommits(repo: Repo, range: readonly string[]): Promise<number> {
  return Number(await repo.git.text(["rev-list", "--count", ...range, "--"]));
}

/** The other parents of the merge in progress. */
export function mergeHeads(repo: Repo): string[] {
  return readIfExists(join(repo.gitDir, "MERGE_HEAD"))?.toString().split("\n").filter(Boolean) ?? [];
}

const REBASE_FOLDERS = ["rebase-merge", "rebase-apply"];

export function isRebasing(repo: Repo): boolean {
  return REBASE_FOLDERS.some((folder) => existsSync(join(repo.gitDir, folder)));
}

export function rebasedBranch(repo: Repo): string | undefined {
  const name = REBASE_FOLDERS.map((folder) => readIfExists(join(repo.gitDir, folder, "head-name"))).find(
    Boolean,
  );
  return /^refs\/heads\/(.+)/.exec(name?.toString() ?? "")?.[1];
}
