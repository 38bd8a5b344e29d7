// The tests start some fifteen thousand processes, and execa spends three times as long on each as Node does.
import { spawn } from "node:child_process";

/**
 * Starts a program. The promise never rejects, and gives `exitCode` or `signal`, and `stdout`, `stderr` and
 * `all` without their last line break. Meanwhile it has the process's `pid`, `kill` and streams.
 */
export function start(program, args, options) {
  const { input, stdin, encoding = "utf8", stripFinalNewline = true, ...rest } = options;
  const child = spawn(program, args, {
    ...rest,
    stdio: [stdin ?? (input === undefined ? "ignore" : "pipe"), "pipe", "pipe"],
  });
  // A program may end before it has read everything.
  child.stdin?.on("error", () => {});
  if (input !== undefined) child.stdin.end(input);

  const chunks = { stdout: [], stderr: [], all: [] };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].on("data", (chunk) => {
      chunks[stream].push(chunk);
      chunks.all.push(chunk);
    });
  }
  const output = (stream) => {
    const bytes = Buffer.concat(chunks[stream]);
    if (encoding === "buffer") return bytes;
    const text = bytes.toString(encoding);
    return stripFinalNewline ? text.replace(/\r?\n$/, "") : text;
  };
  const ended = new Promise((resolve) => {
    child.on("error", (error) => chunks.all.push(Buffer.from(error.message)));
    child.on("close", (code, signal) =>
      resolve({
        exitCode: code === null || code < 0 ? undefined : code,
        signal: signal ?? undefined,
        stdout: output("stdout"),
        stderr: output("stderr"),
        all: output("all"),
      }),
    );
  });
  const { pid, stdout, stderr } = child;
  return Object.assign(ended, {
    pid,
    stdin: child.stdin,
    stdout,
    stderr,
    kill: (signal) => child.kill(signal),
  });
}
