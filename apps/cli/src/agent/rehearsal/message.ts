// The text that `git commit` would hand to the commit-msg hook.
import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { cleanText } from "../../../../../checks/kit/index.js";
import { decodeMessage, parseCommitObject } from "../../git/commit-object.js";
import { storedMessage, type Writing } from "../../git/message.js";
import { MOST_MESSAGE_BYTES, MOST_READ_OF_COMMIT } from "../../git/message-limits.js";
import type { GitOptions } from "../../git/options.js";
import type { Repo } from "../../git/repo.js";
import { readIfExists } from "../../system/files.js";
import type { Call, GitCall, Word } from "../shell/types.js";
import { type Clone, tryGit } from "./clone.js";
import { mayWrite } from "./effects.js";

/** `unforeseen` is no fault of the command: its message follows from what earlier calls do. */
export type Draft =
  { kind: "text"; text: string } | { kind: "editor" } | { kind: "unreadable" | "unforeseen"; reason: string };

export interface Commit {
  clone: Clone;
  /** With the call's own `-c` settings. */
  repo: Repo;
  git: GitCall;
  cwd: string;
  given: GitOptions;
  /** The calls that run before it. */
  earlier: readonly Call[];
}

const known = (text: string): Draft => ({ kind: "text", text });
const unreadable = (reason: string): Draft => ({ kind: "unreadable", reason });
const unforeseen = (reason: string): Draft => ({ kind: "unforeseen", reason });
const EXPANDS = "it depends on a variable or on another command's output";

export function writingOf({ has, isOff, values }: GitOptions): Writing {
  const isGiven =
    ["message", "file", "reuse-message"].some(has) || /^[^:]+$/.test(values("fixup").at(-1)?.text ?? "");
  return { edited: has("edit") || (!isGiven && !isOff("edit")), cleanup: values("cleanup").at(-1)?.text };
}

export async function draftOf(commit: Commit): Promise<Draft> {
  const { given } = commit;
  const body = await bodyOf(commit);
  const verb = ["fixup", "squash"].find(given.has);
  const rev = verb && given.values(verb).at(-1);
  if (!rev) return body.kind === "text" ? withTrailers(commit, body.text) : body;

  if (body.kind !== "text" && body.kind !== "editor") return body;
  const name = rev.text.replace(/^(amend|reword):/, "");
  const old = rev.known ? await messageAt(commit, name) : unforeseen("a variable names the commit to fix");
  if (old.kind !== "text") return old;
  const subject = old.text.split("\n\n", 1)[0]?.trim().replaceAll("\n", " ");
  const rest = body.kind === "text" ? body.text : name === rev.text ? "" : old.text;
  return withTrailers(commit, `${name === rev.text ? verb : "amend"}! ${subject}\n\n${rest}`);
}

async function bodyOf(commit: Commit): Promise<Draft> {
  const { clone, repo, given } = commit;
  const parts = given.values("message");
  if (parts.length > 0) {
    if (!parts.every((part) => part.known)) return unreadable(EXPANDS);
    return known(parts.map(({ text }) => (text.endsWith("\n") ? text : `${text}\n`)).join("\n"));
  }
  const file = given.values("file").at(-1);
  if (file) return /^(-|\/dev\/stdin)$/.test(file.text) ? fromInput(commit) : fromFile(commit, file);
  const keeps = given.isOff("edit");
  const rev = [...(keeps ? given.values("reedit-message") : []), ...given.values("reuse-message")].at(-1);
  if (rev) return rev.known ? messageAt(commit, rev.text) : unreadable(EXPANDS);
  if (given.has("fixup") || given.has("squash")) return { kind: "editor" };
  if (!keeps) return given.operands.every((word) => word.known) ? { kind: "editor" } : unreadable(EXPANDS);
  if (given.has("amend")) return messageAt(commit, "HEAD");
  if (clone.doubts.head) return unforeseen(`its message depends on ${clone.doubts.head}`);
  const prepared = ["SQUASH_MSG", "MERGE_MSG"].flatMap((name) => readIfExists(join(repo.gitDir, name)) ?? []);
  return prepared.length > 0 && !clone.hasCommitted ? known(prepared.join("")) : { kind: "editor" };
}

function fromInput(commit: Commit): Draft {
  const { input, inputFile } = commit.git.call;
  if (inputFile) return fromFile({ ...commit, cwd: commit.git.call.cwd ?? commit.cwd }, inputFile);
  if (!input) return unreadable("it comes from standard input, and no heredoc or here-string feeds that");
  return input.known ? known(input.text) : unreadable(EXPANDS);
}

function fromFile({ cwd, earlier }: Commit, file: Word): Draft {
  if (!file.known) return unreadable(EXPANDS);
  const path = resolve(cwd, file.text);
  if (earlier.some((call) => mayWrite(call, path))) return unreadable(`the same command writes ${file.text}`);
  try {
    const stats = statSync(path);
    // Reading a pipe would wait, and take its text away from git.
    if (!stats.isFile()) return unreadable(`${file.text} is no regular file`);
    if (stats.size > MOST_MESSAGE_BYTES) return unreadable(`${file.text} is over 1 MiB`);
    return known(cleanText(readFileSync(path)));
  } catch {
    return unreadable(`${file.text} does not exist, or may not be read`);
  }
}

async function messageAt({ clone, repo }: Commit, rev: string): Promise<Draft> {
  const { head, doubts } = clone;
  if (doubts.head && !/^[0-9a-f]{7,}$/.test(rev)) return unforeseen(`its message depends on ${doubts.head}`);
  const name = head ? rev.replace(/^(HEAD|@)(?=$|[~^])/, head) : rev;
  // A search such as `:/text` would take a suffix for part of its text.
  const id = (await repo.objects.read(name, 0))?.id;
  const object = id && (await repo.objects.read(`${id}^{commit}`, MOST_READ_OF_COMMIT));
  return object
    ? known(decodeMessage(parseCommitObject(object.content)))
    : unreadable(`${rev} names no commit`);
}

async function withTrailers({ repo, git, given }: Commit, text: string): Promise<Draft> {
  const words = given.values("trailer");
  if (!words.every((word) => word.known)) return unreadable(EXPANDS);
  const trailers = words.map((word) => word.text);
  if (given.has("signoff")) {
    const own = (part: string): string | undefined => {
      const variable = `GIT_COMMITTER_${part.toUpperCase()}`;
      return (
        git.call.variables[variable]?.text ??
        repo.git.env[variable] ??
        repo.config.get(`committer.${part}`) ??
        repo.config.get(`user.${part}`)
      );
    };
    const [name, email] = [own("name"), own("email")];
    if (!name || !email) return unforeseen("git has to guess who signs it off");
    trailers.unshift(`Signed-off-by: ${name} <${email}>`);
  }
  if (trailers.length === 0) return known(text);
  if ([...repo.config.keys()].some((key) => /^trailer\..*\.(cmd|command)$/.test(key))) {
    return unforeseen("a command in git's config makes its trailers");
  }
  const input = storedMessage(repo, text, { edited: false, cleanup: "whitespace" }).text;
  const args = ["interpret-trailers", "--no-divider", ...trailers.map((trailer) => `--trailer=${trailer}`)];
  const whole = await tryGit(repo, repo.root, args, { input });
  return whole === undefined ? unforeseen("git does not accept its trailers") : known(whole);
}
