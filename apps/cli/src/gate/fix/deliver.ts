import { mkdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Repo } from "../../git/repo.js";
import { type Edit, mergeBytes } from "../../git/staging.js";
import { blobId } from "../../git/work-tree.js";
import { errorCode, stampOf, statIfExists } from "../../system/files.js";
import { replaceFile } from "../../system/replace-file.js";

/**
 * Carries fixes that were made under `from` over to the user's files, around any unstaged edits.
 * Gives the paths that it left alone, under the reason.
 */
export async function deliverEdits(
  repo: Repo,
  from: string,
  edits: readonly Edit[],
): Promise<Map<string, string[]>> {
  const leftAlone = new Map<string, string[]>();
  const leave = (path: string, why: string): unknown =>
    leftAlone.set(why, [...(leftAlone.get(why) ?? []), path]);
  for (const edit of edits) {
    try {
      if (!(await deliver(repo, from, edit))) leave(edit.path, "merged with your unstaged edits");
    } catch (error) {
      // A full disk or a read-only file. The write is atomic, so the file is as it was.
      if (errorCode(error) === undefined) throw error;
      leave(edit.path, `written (${errorCode(error)})`);
    }
  }
  return leftAlone;
}

async function deliver(repo: Repo, from: string, { path, before, after }: Edit): Promise<boolean> {
  const target = join(repo.root, path);
  const [onDisk, stamp] = [statIfExists(target), stampOf(target)];
  if (leadsElsewhere(dirname(target)) || (onDisk ? !onDisk.isFile() : before !== undefined))
    return !onDisk && !after;

  let bytes: Buffer | undefined = after && readFileSync(join(from, path));
  const mine = onDisk && readFileSync(target);
  if (mine !== undefined && before === undefined) return bytes?.equals(mine) === true;
  // Bytes decide, and not what git would stage: a clean filter may drop some that only the disk has.
  if (mine !== undefined && before !== undefined && !isPlainCopy(repo, mine, before.blob, bytes)) {
    const checkedOut = await repo.git.bytes(["cat-file", "--filters", `--path=${path}`, before.blob]);
    const convert = lineEndsLike(mine, checkedOut);
    const base = convert(checkedOut);
    bytes = bytes && convert(bytes);
    if (!mine.equals(base)) {
      bytes = bytes && (await mergeBytes(repo, mine, base, bytes));
      if (bytes === undefined) return false;
    }
  }
  // An editor may have saved the file while git was at work.
  if (stampOf(target) !== stamp) return false;
  if (bytes === undefined) rmSync(target);
  else {
    mkdirSync(dirname(target), { recursive: true });
    replaceFile(
      target,
      bytes,
      before?.mode === after?.mode ? undefined : statIfExists(join(from, path))?.mode,
    );
  }
  return true;
}

/** The usual case, which needs no call to git: the file is its blob, and the fix brings no other line ends. */
function isPlainCopy(repo: Repo, mine: Buffer, blob: string, fixed: Buffer | undefined): boolean {
  return blobId(repo, mine) === blob && !fixed?.includes("\r\n");
}

/** An editor may have saved other line ends than git checks out, and then no line of the two would match. */
function lineEndsLike(mine: Buffer, checkedOut: Buffer): (bytes: Buffer) => Buffer {
  const crlf = mine.includes("\r\n");
  if (crlf === checkedOut.includes("\r\n") || mine.includes(0)) return (bytes) => bytes;
  return (bytes) => Buffer.from(bytes.toString("latin1").replace(/\r?\n/g, crlf ? "\r\n" : "\n"), "latin1");
}

/** On disk a folder of the candidate may have become a symlink, and nothing is written through one. */
function leadsElsewhere(folder: string): boolean {
  return statIfExists(folder) ? realpathSync(folder) !== folder : leadsElsewhere(dirname(folder));
}
