import { existsSync } from "node:fs";
import { join } from "node:path";
import { subjectOf } from "../../../../checks/formats/commit-message.js";
import { type Commit, cleanText } from "../../../../checks/kit/index.js";
import { readIfExists } from "../system/files.js";
import { decodeMessage, parseCommitObject } from "./commit-object.js";
import {
  isTooLarge,
  MOST_RANGE_BYTES,
  MOST_READ_OF_COMMIT,
  messageTooLarge,
  rangeTooLarge,
} from "./message-limits.js";
import type { Repo } from "./repo.js";
import { GitError } from "./run.js";
import { streamGit } from "./stream.js";

export interface CommitObject {
  id: string;
  tree: string;
  /** As recorded, so a shallow clone may lack them. */
  parents: string[];
  subject: string;
}

export async function readCommit(repo: Repo, name: string): Promise<CommitObject | undefined> {
  const object = await repo.objects.read(`${name}^{commit}`, MOST_READ_OF_COMMIT);
  if (object === undefined) return undefined;
  const parts = parseCommitObject(object.content);
  return {
    id: object.id,
    tree: parts.tree,
    parents: parts.parents,
    subject: subjectOf(decodeMessage(parts)),
  };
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

/** Oldest first. `range` holds arguments for `git log`. Throws a `GitError` past the limits of messages. */
export async function commitsIn(repo: Repo, range: readonly string[]): Promise<Commit[]> {
  const commits: Commit[] = [];
  let bytes = 0;
  for await (const batch of logBatches(repo, range)) {
    for (const commit of batch) {
      if (isTooLarge(commit.message)) throw new GitError(messageTooLarge(commit.id).problem);
      bytes += Buffer.byteLength(commit.message);
      commits.push(commit);
    }
    if (bytes > MOST_RANGE_BYTES) throw new GitError(rangeTooLarge().problem);
  }
  return commits.reverse();
}

const LOG = [
  ...["log", "-z", "--topo-order", "--no-show-signature", "--encoding=UTF-8"],
  "--format=%H%x00%P%x00%an%x00%ae%x00%cn%x00%ce%x00%B",
];
const FIELDS = 7;

/** Newest first. A message has no BOM or CRLF, and one that `isTooLarge` may have lost its end. */
export async function* logBatches(repo: Repo, range: readonly string[]): AsyncGenerator<Commit[]> {
  let fields: string[] = [];
  const { batches } = streamGit(repo.git, [...LOG, ...range, "--"], "\0", { mostBytes: MOST_READ_OF_COMMIT });
  for await (const batch of batches) {
    fields = fields.concat(batch);
    const commits: Commit[] = [];
    for (let at = 0; at + FIELDS <= fields.length; at += FIELDS) {
      const [id = "", parents = "", name = "", email = "", ...rest] = fields.slice(at, at + FIELDS);
      commits.push({
        id,
        parents: parents.split(" ").filter(Boolean),
        author: { name, email },
        committer: { name: rest[0] ?? "", email: rest[1] ?? "" },
        message: cleanText(rest[2] ?? ""),
      });
    }
    fields = fields.slice(commits.length * FIELDS);
    yield commits;
  }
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
