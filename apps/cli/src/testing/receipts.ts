// A folder for each tree, and in it a file for each command. A run replaces one file, so no lock is needed.
import { readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseReceipt, type TestReceipt, type TreeRuns } from "../../../../checks/formats/test-receipts.js";
import type { Repo } from "../git/repo.js";
import { digest } from "../system/digest.js";
import { errorCode, statIfExists } from "../system/files.js";
import { readRecord, writeRecord } from "../system/stored.js";

type Store = Pick<Repo, "commonDir">;

const MOST_TREES = 500;
const MOST_PASSES_ON_A_TREE = 100;

export function receiptsFolder({ commonDir }: Store): string {
  return join(commonDir, "vinaya", "receipts");
}

function fileName({ argv, cwd, check }: TestReceipt): string {
  return `${digest([check, cwd, argv])}.json`;
}

/** The latest run of each command on the tree. */
export function runsOn(repo: Store, tree: string): TreeRuns {
  const folder = join(receiptsFolder(repo), tree);
  const names = namesIn(folder);
  if (names === undefined) return { latest: [], damaged: [folder] };
  const runs: TreeRuns = { latest: [], damaged: [] };
  for (const name of names.filter((one) => one.endsWith(".json"))) {
    const file = join(folder, name);
    const receipt = parseReceipt(readRecord(file) ?? {});
    if (receipt?.tree === tree && fileName(receipt) === name) runs.latest.push(receipt);
    else if (statIfExists(file)) runs.damaged.push(file);
  }
  runs.latest.sort(byEnd);
  return runs;
}

/** The same for trees that count as one. */
export function runsOnAny(repo: Store, trees: readonly string[]): TreeRuns {
  const each = [...new Set(trees)].map((tree) => runsOn(repo, tree));
  const runs = each.flatMap(({ latest }) => latest).sort(byEnd);
  const latest = [...new Map(runs.map((run) => [fileName(run), run])).values()].sort(byEnd);
  return { latest, damaged: each.flatMap(({ damaged }) => damaged) };
}

function byEnd(a: TestReceipt, b: TestReceipt): number {
  return a.endedAt.localeCompare(b.endedAt);
}

/** Takes the place of the last run of that command on that tree. */
export function storeReceipt(repo: Store, receipt: TestReceipt): void {
  const folder = join(receiptsFolder(repo), receipt.tree);
  writeRecord(join(folder, fileName(receipt)), { ...receipt });
  // A failure is never dropped on its own, as that could leave the tree tested.
  const passes = runsOn(repo, receipt.tree).latest.filter(({ result }) => result === "passed");
  for (const old of passes.slice(0, -MOST_PASSES_ON_A_TREE))
    rmSync(join(folder, fileName(old)), { force: true });
  dropOldTrees(receiptsFolder(repo));
}

function dropOldTrees(store: string): void {
  const names = namesIn(store) ?? [];
  if (names.length <= MOST_TREES) return;
  const dated = names.map((name) => ({ name, time: statIfExists(join(store, name))?.mtimeMs ?? 0 }));
  for (const { name } of dated.sort((a, b) => b.time - a.time).slice(MOST_TREES)) {
    // Moved first, so that a kill cannot leave a tree's passes without its failures.
    const doomed = join(store, `dropped-${process.pid}-${name.slice(-64)}`);
    try {
      renameSync(join(store, name), doomed);
    } catch (error) {
      if (errorCode(error) !== "ENOENT") throw error;
    }
    rmSync(doomed, { recursive: true, force: true });
  }
}

/** `undefined` for a folder that is there and cannot be listed. */
function namesIn(folder: string): string[] | undefined {
  try {
    return readdirSync(folder);
  } catch {
    return statIfExists(folder) ? undefined : [];
  }
}
