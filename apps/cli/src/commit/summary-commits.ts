import { parseCommitMessage, trailerValues } from "../../../../checks/formats/commit-message.js";
import {
  bulletsOf,
  parseTemplate,
  type SectionName,
  splitVerification,
} from "../../../../checks/formats/commit-template.js";
import { parseConventionalHeader } from "../../../../checks/formats/conventional.js";
import type { TestReceipt } from "../../../../checks/formats/test-receipts.js";
import { type Change, type Commit, cleanText } from "../../../../checks/kit/index.js";
import { diffTrees } from "../git/diff.js";
import { treeOfCommit } from "../git/history.js";
import { beyond } from "../git/reachable.js";
import type { Repo } from "../git/repo.js";
import { loadPolicy } from "../policy/load.js";
import { contextFolderOf, runsOfCommit } from "../testing/context-files.js";
import { claimOf, isCommandOf } from "./evidence.js";

/** A section that the message lacks is an empty list. */
export interface CommitSummary {
  sha: string;
  title: string;
  pushed: boolean;
  changes: string[];
  impact: string[];
  scope: string | null;
  /** The top-level folders that it touches. Files at the root count under `.`. */
  folders: { name: string; files: number }[];
  verification: { text: string; evidence: "recorded" | "stated" }[];
  residualLimits: string[];
  boundary: string | null;
}

export async function describeCommits(repo: Repo, commits: readonly Commit[]): Promise<CommitSummary[]> {
  const pairs = await Promise.all(
    commits.map(({ id, parents: [parent = repo.emptyTree] }) =>
      Promise.all([treeOfCommit(repo, parent), treeOfCommit(repo, id)]),
    ),
  );
  const ids = commits.map(({ id }) => id);
  const [changes, unpushed] = await Promise.all([diffTrees(repo, pairs), beyond(repo, ids, ["--remotes"])]);
  const loaded = await loadPolicy(repo.root);
  const folder = loaded.ok ? contextFolderOf(loaded.policy) : undefined;
  const summaries: CommitSummary[] = [];
  for (const [at, { id, message }] of commits.entries()) {
    const text = cleanText(message);
    const template = parseTemplate(text);
    const title = template.lines[0]?.text ?? "";
    const bullets = (name: SectionName): string[] => bulletsOf(template, name).map((bullet) => bullet.text);
    const runs = bullets("Verification").length > 0 ? (await runsOfCommit(repo, id, folder)).latest : [];
    const [boundary = null] = trailerValues(
      { ...parseCommitMessage(text), trailers: template.trailers },
      "Boundary",
    );
    summaries.push({
      sha: id,
      title,
      pushed: !unpushed.has(id),
      changes: bullets("Changes"),
      impact: bullets("Impact"),
      scope: parseConventionalHeader(title)?.scope ?? null,
      folders: foldersOf(changes[at] ?? []),
      verification: bullets("Verification").map((bullet) => ({
        text: bullet,
        evidence: isBacked(bullet, runs) ? "recorded" : "stated",
      })),
      residualLimits: bullets("Residual limits"),
      boundary,
    });
  }
  return summaries;
}

/** A file that moved between two folders counts in both. */
function foldersOf(changes: readonly Change[]): CommitSummary["folders"] {
  const top = (path: string): string => (path.includes("/") ? path.slice(0, path.indexOf("/")) : ".");
  const counts = new Map<string, number>();
  for (const { path, oldPath = path } of changes) {
    for (const name of new Set([top(oldPath), top(path)])) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].map(([name, files]) => ({ name, files })).sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** A receipt backs a bullet only if it is of that command and ended as the bullet says. */
function isBacked(bullet: string, runs: readonly TestReceipt[]): boolean {
  const { command = "", report } = splitVerification(bullet);
  const own = runs.filter((run) => isCommandOf(run, command));
  return own.length > 0 && own.every(({ result }) => result === claimOf(report));
}
