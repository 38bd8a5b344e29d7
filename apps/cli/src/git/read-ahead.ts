// What `read-ahead.sh` got from git while Node was starting. A hook that is given none of it asks git itself.
import { closeSync, fstatSync } from "node:fs";
import { readStart, statIfExists } from "../system/files.js";

const END = "\0\0\n";
const OBJECTS = "cat-file --batch";
const HELD_INDEX = 3;
/** An answer that ends past this is not whole, so git is asked again for as much of it as is needed. */
const MOST_BYTES = 16 * 2 ** 20;

export interface ReadAhead {
  /** Gives an answer once, since a later asker wants to know how things stand then. */
  take(question: readonly string[]): Buffer | undefined;
  /** The tree of the index, unless git has replaced that file since. */
  takeIndexTree(indexFile: string): string | undefined;
}

/** Reads the answers, if this process was given any. What it starts will not take them for its own. */
export function receiveReadAhead(): ReadAhead | undefined {
  if (process.env.VINAYA_READ_AHEAD !== "1") return undefined;
  delete process.env.VINAYA_READ_AHEAD;
  const answers = parseAnswers(readStart(0, MOST_BYTES));
  while (readStart(0, 2 ** 16).length > 0);
  const take: ReadAhead["take"] = (question) => {
    const answer = answers.get(question.join(" "));
    answers.delete(question.join(" "));
    return answer;
  };
  return {
    take,
    takeIndexTree(indexFile) {
      const tree = take(["write-tree"])?.toString().trim();
      return tree !== undefined && isHeldOpen(indexFile) ? tree : undefined;
    },
  };
}

export function parseAnswers(bytes: Buffer): Map<string, Buffer> {
  const answers = new Map<string, Buffer>();
  for (let at = 0, cut = bytes.indexOf(0); cut !== -1; cut = bytes.indexOf(0, at)) {
    const question = bytes.toString("utf8", at, cut);
    const end = question === OBJECTS ? bytes.lastIndexOf(END) : bytes.indexOf(END, cut + 1);
    if (end <= cut) break;
    answers.set(question, bytes.subarray(cut + 1, end));
    at = question === OBJECTS ? bytes.length : end + END.length;
  }
  return answers;
}

/** Git never writes an index in place, and no other file can get the number of one that is open. */
function isHeldOpen(indexFile: string): boolean {
  try {
    const held = fstatSync(HELD_INDEX);
    const now = statIfExists(indexFile);
    if (held.ino !== now?.ino || held.dev !== now.dev) return false;
    closeSync(HELD_INDEX);
    return true;
  } catch {
    // A wrapper around the command did not pass the descriptor on.
    return false;
  }
}
