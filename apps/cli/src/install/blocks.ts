// Generated text stands between two marker lines. What is outside them belongs to the user.
import { cleanText, failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import type { Repo } from "../git/repo.js";
import { readEditable } from "./tree-files.js";

const START = '# >>> vinaya >>> "vinaya upgrade" rewrites this block. Put your own lines outside it.';
const END = "# <<< vinaya <<<";

/** The three parts have LF line ends, and none holds a marker line. */
export interface Block {
  before: string;
  body: string;
  after: string;
}

export interface MarkedFile {
  /** As it is on disk. Absent when there is no such file. */
  text?: string;
  /** Absent when the file has no markers. */
  block?: Block;
}

export function readMarked(repo: Repo, path: string): Outcome<MarkedFile> {
  const read = readEditable(repo, path);
  if (!read.ok) return read;
  const text = read.value;
  const parts = cleanText(text ?? "").split(/^# (>>> vinaya >>>|<<< vinaya <<<).*\n?/m);
  if (parts.length === 1) return ok({ text });
  const [before = "", start, body = "", end, after = ""] = parts;
  if (parts.length === 5 && start?.startsWith(">") && end?.startsWith("<")) {
    return ok({ text, block: { before, body, after } });
  }
  return failure(
    "markers-damaged",
    `${path} must have one "# >>> vinaya >>>" line and, below it, one "${END}" line.`,
    "Put the marker lines right, or delete the file and run: vinaya upgrade",
  );
}

export function withMarkers({ before, body, after }: Block): string {
  return `${before}${START}\n${body}${END}\n${after}`;
}
