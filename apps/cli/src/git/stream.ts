import type { Writable } from "node:stream";
import { cannotStart, type Git, gitFailed } from "./run.js";

interface GitStream {
  /** Ends by throwing if git fails. Leaving it early ends git. */
  batches: AsyncGenerator<string[], void>;
  input: Writable;
  close(): void;
}

/**
 * Git's output as it comes, cut at each `terminator`. Each piece is a string of its own, so keeping a part of
 * one keeps no other alive. A batch waits for `leastBytes`, since git writes only a few thousand at a time.
 * A piece of more than `mostBytes` may lose what lies beyond them.
 */
export function streamGit(
  git: Git,
  args: readonly string[],
  terminator: "\0" | "\n",
  { leastBytes = 0, mostBytes = Infinity }: { leastBytes?: number; mostBytes?: number } = {},
): GitStream {
  // Into a pipe git would otherwise write once for each commit.
  const child = git.start(args, { GIT_FLUSH: "0" });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    stderr = (stderr + text).slice(-4096);
  });
  const ended = new Promise<Error | undefined>((resolve) => {
    child.on("error", (error) => resolve(cannotStart(error)));
    child.on("close", (exitCode) => resolve(exitCode === 0 ? undefined : gitFailed(args, stderr)));
  });
  // Node throws away the output of a process that ends before anyone listens.
  child.stdout.on("readable", () => {});
  const close = (): void => {
    child.stdin.destroy();
    child.stdout.destroy();
    child.kill();
  };

  async function* read(): AsyncGenerator<string[], void> {
    const byte = terminator.charCodeAt(0);
    let started: Buffer[] = [];
    let startedBytes = 0;
    let pieces: string[] = [];
    let bytes = 0;
    try {
      for await (const chunk of child.stdout as AsyncIterable<Buffer>) {
        let from = 0;
        for (let end = chunk.indexOf(byte); end !== -1; end = chunk.indexOf(byte, from)) {
          if (started.length === 0) pieces.push(chunk.toString("utf8", from, end));
          else
            pieces.push(
              Buffer.concat(
                [...started, chunk.subarray(0, end)],
                Math.min(startedBytes + end, mostBytes),
              ).toString(),
            );
          started = [];
          startedBytes = 0;
          from = end + 1;
        }
        if (from < chunk.length && startedBytes < mostBytes) started.push(chunk.subarray(from));
        startedBytes += chunk.length - from;
        bytes += chunk.length;
        if (bytes < leastBytes) continue;
        yield pieces;
        [pieces, bytes] = [[], 0];
      }
      const error = await ended;
      if (error !== undefined) throw error;
      if (pieces.length > 0) yield pieces;
    } finally {
      close();
    }
  }
  return { batches: read(), input: child.stdin, close };
}
