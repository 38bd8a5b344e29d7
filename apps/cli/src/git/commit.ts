// Making a commit with the user's hooks, and reading back exactly what it holds.
import { closeSync, openSync, readFileSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { type Env, omitEnv } from "../system/env.js";
import { stampOf } from "../system/files.js";
import { interruptible, onAbort } from "../system/interrupt.js";
import { tempFile } from "../system/temp.js";
import { parseCommitObject } from "./commit-object.js";
import type { Repo } from "./repo.js";
import { cannotStart, Git } from "./run.js";

export interface CommitRun {
  /** `null` when a signal ended git. */
  exitStatus: number | null;
  /** What git and its hooks printed. */
  output: string;
}

export interface RawCommit {
  id: string;
  tree: string;
  parents: string[];
  message: Buffer;
}

const COMMIT = ["commit", "--quiet", "--cleanup=verbatim", "-F", "-"];
const LOCATION = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];
const SHOW_EVERY_MS = 100;

/** Commits the index. `show` is given the output as it comes, in whole lines. */
export function commitIndex(
  repo: Repo,
  message: string,
  env: Env,
  show: (lines: string) => void,
): Promise<CommitRun> {
  // A hook that runs git in another repository must not inherit a location that the user never set.
  const unset = LOCATION.filter((name) => !process.env[name]);
  const git = new Git(repo.root, omitEnv(repo.git.env, unset));
  // Node's pipes are sockets, on which `> /dev/stderr` fails, and a hook's background job would hold them open.
  const file = tempFile("output", "");
  const descriptor = openSync(file, "a");
  const output = follower(file, show);
  const timer = setInterval(output.poll, SHOW_EVERY_MS);
  return interruptible(
    (interrupt) =>
      new Promise<CommitRun>((resolve, reject) => {
        const child = git.start(COMMIT, env, ["pipe", descriptor, descriptor]);
        onAbort(interrupt, () => child.kill(interrupt.reason));
        child.on("error", (error) => reject(cannotStart(error)));
        child.on("exit", (exitStatus) => resolve({ exitStatus, output: output.end() }));
        child.stdin.end(message);
      }),
  ).finally(() => {
    clearInterval(timer);
    closeSync(descriptor);
  });
}

function follower(file: string, show: (lines: string) => void): { poll(): void; end(): string } {
  const decoder = new StringDecoder();
  let seen: Buffer = Buffer.alloc(0);
  let [text, shown, stamp] = ["", 0, ""];
  const poll = (): void => {
    if (stamp === stampOf(file)) return;
    stamp = stampOf(file);
    const now = readFileSync(file);
    // A hook's `> /dev/stderr` starts the file afresh.
    text += decoder.write(now.subarray(now.subarray(0, seen.length).equals(seen) ? seen.length : 0));
    seen = now;
    const whole = text.lastIndexOf("\n") + 1;
    if (whole > shown) show(text.slice(shown, whole - 1));
    shown = Math.max(shown, whole);
  };
  const end = (): string => {
    stamp = "";
    poll();
    if (shown < text.length) show(text.slice(shown));
    return text;
  };
  return { poll, end };
}

/** The object itself, whatever `git replace` puts in its place. */
export async function readRawCommit(repo: Repo, id: string): Promise<RawCommit> {
  const bytes = await repo.git.bytes(["--no-replace-objects", "cat-file", "commit", id]);
  const { tree, parents, message } = parseCommitObject(bytes);
  return { id, tree, parents, message };
}
