// Reads the journals that killed runs left.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Problem, shortList } from "../../../../../checks/kit/index.js";
import type { Repo } from "../../git/repo.js";
import { diskFile } from "../../git/work-tree.js";
import { isFolder, statIfExists } from "../../system/files.js";
import { isAlive, thisProcess } from "../../system/owner.js";
import type { Prepared } from "../plan/prepare.js";
import { lossOf } from "./damage.js";
import { type JournalFile, journalFolder, MOST_LISTED, restoreCommands } from "./journal.js";

export interface Abandoned {
  /** How to restore what a fixer left changed. */
  notes: string[];
  /** Set when a half-written file is about to be committed. */
  refusal?: Problem;
}

/** A change is reported once. A file that is cut short is reported until it is mended, or a commit of it is refused. */
export async function abandonedFixes({ request: { repo, stage }, snapshot }: Prepared): Promise<Abandoned> {
  const folder = journalFolder(repo);
  const staged = stage === "pre-commit" ? (snapshot.staged ?? []) : [];
  const notes: string[] = [];
  const endangered: string[] = [];
  for (const name of isFolder(folder) ? readdirSync(folder) : []) {
    const file = join(folder, name);
    const journal = readJournal(file, name);
    if (journal === undefined) continue;
    const changed = journal.files.filter(([path, blob]) => diskFile(repo, repo.root, path)?.blob !== blob);
    const cut = await cutShort(repo, changed);
    const lost = staged
      .filter(({ path, blob }) => cut.has(path) && cut.get(path) === blob)
      .map(({ path }) => path);
    endangered.push(...lost);
    const tooMany = changed.length > MOST_LISTED;
    if (changed.length > 0) notes.push(advice(journal.check, changed, tooMany ? file : undefined));
    if (!tooMany && (cut.size === 0 || lost.length > 0)) forget(file);
  }
  if (endangered.length === 0) return { notes };
  const refusal = {
    code: "fix-abandoned",
    message: `A fixer that was killed left ${shortList(endangered)} half written, and the commit would keep it so.`,
    hint: "Restore it as the note says, stage it and commit again. If you meant this change, just commit again.",
  };
  return { notes, refusal };
}

/** Gives nothing for the journal of a live run or of a later version. A damaged one is removed. */
function readJournal(file: string, name: string): JournalFile | undefined {
  try {
    const journal: JournalFile = JSON.parse(readFileSync(file, "utf8"));
    if (journal.schema > 1 || isAlive(journal.owner)) return undefined;
    if (journal.files.every((pair) => typeof pair[0] === "string" && /^[0-9a-f]+$/.test(pair[1])))
      return journal;
  } catch {
    // It is not whole. If it was being written, its fixer had not started.
  }
  const writer = {
    ...thisProcess(),
    pid: Number.parseInt(name, 10),
    since: statIfExists(file)?.mtimeMs ?? 0,
  };
  if (!isAlive(writer)) forget(file);
  return undefined;
}

function forget(file: string): void {
  try {
    rmSync(file, { recursive: true, force: true });
  } catch {
    // On a read-only disk it is read again next time.
  }
}

/** The files of which nothing or only the start is left, each with the blob that it now is. */
async function cutShort(repo: Repo, files: JournalFile["files"]): Promise<Map<string, string>> {
  const cut = new Map<string, string>();
  for (const [path, blob] of files) {
    const [was, is] = [await repo.objects.read(blob), diskFile(repo, repo.root, path)];
    if (was && is && lossOf(was.content, readFileSync(join(repo.root, path)))) cut.set(path, is.blob);
  }
  return cut;
}

function advice(check: string, changed: JournalFile["files"], wholeList: string | undefined): string {
  return [
    `An earlier run ended while ${check} was at work, and these files are not as they were before it.`,
    "If the change is not yours, restore them from the repository root:",
    ...restoreCommands(changed),
    ...(wholeList ? [`The whole list is in ${wholeList}. Delete that file when you are done.`] : []),
  ].join("\n");
}
