import type { Change } from "../../../../checks/kit/index.js";
import type { Env } from "../system/env.js";
import type { Repo } from "./repo.js";
import { gitFailed } from "./run.js";

const STATUSES: Readonly<Record<string, Change["status"]>> = { A: "added", D: "deleted", R: "renamed" };

/**
 * Pairing edited files into renames takes quadratic time, so past this many it pairs only identical ones.
 * The others then show as a deletion and an addition, which every check treats alike.
 */
const RENAME_LIMIT = 200;

const DIFF = [
  ...["diff-tree", "--stdin", "-r", "-z", "--raw", "--no-abbrev", "--ignore-submodules=none"],
  ...["-M", `-l${RENAME_LIMIT}`],
];

type TreePairs = readonly (readonly [from: string, to: string])[];

/** Git would read the whole index first, and has no use for it here. */
const withoutIndex = (repo: Repo): Env => ({ GIT_INDEX_FILE: `${repo.indexFile}.none` });

async function compare(repo: Repo, args: readonly string[], input: string): Promise<string> {
  return (await (repo.series ?? repo.git).bytes(args, { input, env: withoutIndex(repo) })).toString();
}

/** What differs between each pair of trees. One git process serves them all. `touching` is for git's `-G`. */
export async function diffTrees(repo: Repo, pairs: TreePairs, touching?: string): Promise<Change[][]> {
  const args = touching === undefined ? DIFF : [...DIFF, `-G${touching}`];
  const lines = pairs.map(([from, to]) => (from === to ? "" : `${from} ${to}\n`));
  const answers = readAnswers(repo.ahead?.take(args)?.toString() ?? "").set("", []);
  const input = [...new Set(lines.filter((line) => !answers.has(line)))].join("");
  if (input !== "") {
    readAnswers(await compare(repo, args, input), answers);
  }
  return lines.map((line) => {
    const changes = answers.get(line);
    if (changes === undefined) throw gitFailed(DIFF, `this clone lacks one of the trees ${line}`);
    return changes;
  });
}

/** Git repeats each line ahead of its answer, and passes over one that it cannot answer. */
function readAnswers(output: string, answers = new Map<string, Change[]>()): Map<string, Change[]> {
  let at = 0;
  const upTo = (end: string): string => {
    const start = at;
    at = output.indexOf(end, start) + 1 || output.length;
    return output.slice(start, at - 1);
  };
  while (at < output.length) {
    const changes: Change[] = [];
    answers.set(`${upTo("\n")}\n`, changes);
    while (output[at] === ":") changes.push(readChange(() => upTo("\0")));
  }
  return answers;
}

function readChange(field: () => string): Change {
  const [oldMode, mode = "", oldBlob, blob, score = ""] = field().slice(1).split(" ");
  const status = STATUSES[score.charAt(0)] ?? "modified";
  const path = field();
  if (status === "added") return { path, status, mode, blob };
  if (status === "deleted") return { path, status, mode, oldMode, oldBlob };
  if (status === "modified") return { path, status, mode, blob, oldMode, oldBlob };
  return { path: field(), status, oldPath: path, mode, blob, oldMode, oldBlob };
}

interface DiffSize {
  files: number;
  insertions: number;
}

/**
 * How much differs in each comparison: between two trees, or between a commit and the parent that follows it,
 * if it has one. One git process serves them all.
 */
export async function diffSizes(repo: Repo, compared: readonly (readonly string[])[]): Promise<DiffSize[]> {
  if (compared.length === 0) return [];
  // Without -z git quotes odd names, so each file takes one line.
  const args = [...DIFF.filter((arg) => arg !== "-z" && arg !== "--raw"), "--numstat", "--always", "--root"];
  const input = compared.map((ids) => `${ids.join(" ")}\n`).join("");
  const sizes: DiffSize[] = [];
  for (const line of (await compare(repo, args, input)).split("\n").filter(Boolean)) {
    const size = line.includes("\t") ? sizes.at(-1) : undefined;
    if (size === undefined) sizes.push({ files: 0, insertions: 0 });
    else {
      size.files++;
      // A binary file has dashes for its counts.
      size.insertions += Number.parseInt(line, 10) || 0;
    }
  }
  if (sizes.length !== compared.length) throw gitFailed(args, "this clone lacks one of the trees");
  return sizes;
}

/** The lines that `git diff --numstat` gives with git's default settings, whatever the user's are. */
export async function numstat(repo: Repo, from: string, to: string): Promise<string[]> {
  const output = await repo.git.text([
    ...["-c", "core.quotePath=true", "diff-tree", "-r", "--numstat", "--ignore-submodules=none"],
    ...["-M", "-l1000", from, to, "--"],
  ]);
  return output === "" ? [] : output.split("\n");
}

/** For each change, the numbers of its added lines. Three git processes serve any number of changes. */
export async function addedLines(repo: Repo, changes: readonly Change[]): Promise<number[][]> {
  // Two throwaway trees name each file by its position, so the patch holds no path that needs unquoting.
  const treeOf = (side: "blob" | "oldBlob"): Promise<string> => {
    const isBlob = (change: Change): boolean => (side === "blob" ? change.mode : change.oldMode) !== "160000";
    const rows = changes.map((change, at) =>
      change[side] && isBlob(change) ? `100644 blob ${change[side]}\t${at}\n` : "",
    );
    return repo.git.text(["mktree"], { input: rows.join("") });
  };
  const trees = await Promise.all([treeOf("oldBlob"), treeOf("blob")]);
  const patch = await repo.git.bytes([
    "diff-tree",
    "-p",
    "-U0",
    "--text",
    "--ignore-cr-at-eol",
    "--no-prefix",
    ...trees,
  ]);
  const added = changes.map((): number[] => []);
  let current: number[] | undefined;
  const marks = /(?:^|\n)(?:diff --git (\d+) |@@ -[\d,]+ \+(\d+)(?:,(\d+))? @@)/g;
  for (const [, position, start, count = "1"] of patch.toString("latin1").matchAll(marks)) {
    if (position !== undefined) current = added[Number(position)];
    else for (let line = 0; line < Number(count); line++) current?.push(Number(start) + line);
  }
  return added;
}
