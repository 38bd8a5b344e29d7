import { existsSync } from "node:fs";
import { join } from "node:path";
import { cleanText, failure, type Message, type Outcome, ok } from "../../../../checks/kit/index.js";
import type { Env } from "../system/env.js";
import { readNamedFile } from "../system/files.js";
import { callingGit } from "./caller.js";
import { decodeMessage } from "./commit-object.js";
import { fileTooLarge, MOST_MESSAGE_BYTES, MOST_MESSAGE_FILE_BYTES } from "./message-limits.js";
import type { Repo } from "./repo.js";

const SCISSORS = "------------------------ >8 ------------------------";
const SCISSORS_LINE = new RegExp(`${SCISSORS}\\r?$`, "m");
/** What `core.commentChar=auto` chooses from. */
const AUTO_COMMENT_CHARS = "#;@!$%^&|:";

/** Checks are shown no more. A person writes above git's list of files, which may be far longer. */
const MOST_COMMENTS = 100_000;

export interface Writing {
  /** Git drops comments only from a message that went through an editor. */
  edited: boolean;
  /** The value of `--cleanup`. */
  cleanup?: string;
}

type StoredMessage = Pick<Message, "text" | "comments" | "commentMark">;

/** The file that git hands the commit-msg hook. The diff of `commit -v` may have any size, and is not read whole. */
export function readMessageFile(repo: Repo, path: string, how: Writing): Outcome<StoredMessage> {
  const bytes = readNamedFile(path, "--message-file", MOST_MESSAGE_FILE_BYTES + 1);
  if (!bytes.ok) return bytes;
  const encoding = repo.config.get("i18n.commitencoding");
  const text = decodeMessage({ message: bytes.value, encoding });
  const isCut = bytes.value.length > MOST_MESSAGE_FILE_BYTES;
  if (isCut && !(how.edited && scissorsIn(cleanText(text), commentMark(repo, text)) !== -1))
    return fileTooLarge();
  const stored = storedMessage(repo, text, how);
  // The comments and the diff may hold any bytes.
  const isGarbled =
    encoding === undefined && stored.text.includes("\uFFFD") && !bytes.value.includes("\uFFFD");
  if (!isGarbled) return ok(stored);
  const hint = "Save it as UTF-8, or name its encoding with: git config i18n.commitEncoding <name>";
  return failure("message-unreadable", "The commit message is not UTF-8 text.", hint);
}

function scissorsIn(text: string, mark: string): number {
  return `\n${text}`.indexOf(`\n${mark} ${SCISSORS}\n`);
}

/** The message that git will store, given what it hands the commit-msg hook. It does what `git stripspace` would. */
export function storedMessage(repo: Repo, written: string, { edited, cleanup }: Writing): StoredMessage {
  const whole = cleanText(written);
  const mark = commentMark(repo, whole);
  const mode = cleanupMode(repo, { edited, cleanup });

  const cut = edited ? scissorsIn(whole, mark) : -1;
  const kept = cut === -1 ? whole : whole.slice(0, cut);
  if (mode === "verbatim") return { text: kept, comments: [], commentMark: mark };
  const lines: string[] = [];
  const comments: string[] = [];
  for (const line of linesOf(kept)) {
    if (mode === "strip" && line.startsWith(mark)) {
      if (comments.length < MOST_COMMENTS) comments.push(line.slice(mark.length).trim());
      continue;
    }
    const text = withoutBlankEnd(line);
    if (text !== "" || lines.at(-1)) lines.push(text);
    // It is too large already, whatever follows.
    if (lines.length > MOST_MESSAGE_BYTES) break;
  }
  if (lines.at(-1)) lines.push("");
  return { text: lines.join("\n"), comments, commentMark: mark };
}

/** One at a time, since a list of millions of short lines takes many times the room of their text. */
function* linesOf(text: string): Generator<string> {
  for (let at = 0; at < text.length; ) {
    const end = text.indexOf("\n", at);
    yield text.slice(at, end === -1 ? undefined : end);
    at = end === -1 ? text.length : end + 1;
  }
}

/** Only what git takes for white space, and in linear time. */
function withoutBlankEnd(line: string): string {
  let end = line.length;
  while (end > 0 && " \t\r".includes(line.charAt(end - 1))) end--;
  return line.slice(0, end);
}

/** How the commit that runs this hook is being made, and whether it replaces `HEAD`. */
export function commitInProgress(repo: Repo, env: Env): Writing & { amending: boolean } {
  const caller = callingGit(env);
  // The prepare-commit-msg script leaves this when it is given `commit HEAD`, which `-C HEAD` gives it too.
  const marked = (): boolean =>
    env.VINAYA_HOST === "hook" && existsSync(join(repo.gitDir, "vinaya", "amending"));
  // Git sets GIT_EDITOR so for its hooks when it opened no editor.
  return { edited: env.GIT_EDITOR !== ":", cleanup: caller?.cleanup, amending: caller?.amend ?? marked() };
}

/** Git's text for the editor with these lines as comments, if it has a place for them that git will drop. */
export function withComments(
  repo: Repo,
  written: Buffer,
  comments: readonly string[],
  how: Writing,
): Buffer | undefined {
  // The diff of `git commit -v` may be in any encoding, so the text is handled byte by byte.
  const asBytes = (text: string): string => Buffer.from(text).toString("latin1");
  const mark = asBytes(commentMark(repo, written.toString()));
  const mode = cleanupMode(repo, how);
  const lines = (written.toString("latin1") || "\n").split("\n");
  const scissors = lines.indexOf(`${mark} ${SCISSORS}`);
  if (!how.edited || (mode !== "strip" && (mode !== "scissors" || scissors === -1))) return undefined;
  const first = lines.findIndex((line) => line.startsWith(mark));
  // Two lines explain the scissors. With `commit.status` off, git writes no comment at all.
  const at = mode === "scissors" ? scissors + 3 : first === -1 ? lines.length - 1 : first;
  const block = [...comments, ""].map((line) => (line === "" ? mark : `${mark} ${asBytes(line)}`));
  return Buffer.from(lines.toSpliced(at, 0, ...block).join("\n"), "latin1");
}

function cleanupMode(repo: Repo, { edited, cleanup }: Writing): string {
  const setting = cleanup ?? repo.config.get("commit.cleanup") ?? "default";
  return setting === "default" ? (edited ? "strip" : "whitespace") : setting;
}

export function commentMark(repo: Repo, text: string): string {
  const setting = repo.config.get("core.commentstring") ?? repo.config.get("core.commentchar") ?? "#";
  if (setting !== "auto") return setting;
  // Git's own notes close the file or open the diff, and each starts with the character that it chose.
  const scissors = text.search(SCISSORS_LINE);
  const upTo = scissors === -1 ? text.trimEnd() : text.slice(0, scissors);
  const mark = text.charAt(upTo.lastIndexOf("\n") + 1);
  return mark !== "" && AUTO_COMMENT_CHARS.includes(mark) ? mark : "#";
}
