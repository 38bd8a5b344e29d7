import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type { Env } from "../system/env.js";
import { cannotStart, type Git, gitFailed, setAwaited } from "./run.js";

/** `diff-tree` never lets go of a tree that it was asked about, so a process answers only so many questions. */
const MOST_QUESTIONS = 4000;

interface Question {
  resolve(answer: Buffer): void;
  reject(error: Error): void;
}

/** A `diff-tree --stdin` or `cat-file --batch-check` that stays open, and answers one input after another. */
export class Conversation {
  /** Both commands repeat a line that names no object. No path can pass for this one. */
  readonly #mark = `end-${process.getBuiltinModule("node:crypto").randomUUID()}`;
  readonly #waiting: Question[] = [];
  #child: ChildProcessWithoutNullStreams | undefined;
  #asked = 0;

  constructor(
    private readonly git: Git,
    private readonly args: readonly string[],
    private readonly env?: Env,
  ) {}

  ask(input: string): Promise<Buffer> {
    if (this.#asked >= MOST_QUESTIONS && this.#waiting.length === 0) this.close();
    this.#asked++;
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      const child = this.#child ?? this.#start();
      if (this.#waiting.length === 1) setAwaited(child, true);
      const { stdin } = child;
      if (stdin.writableCorked === 0) {
        stdin.cork();
        process.nextTick(() => stdin.uncork());
      }
      stdin.write(`${input}${this.#mark}\n`);
    });
  }

  close(): void {
    if (this.#child) setAwaited(this.#child, true);
    this.#child?.kill();
    this.#child = undefined;
    this.#asked = 0;
  }

  #start(): ChildProcessWithoutNullStreams {
    const child = this.git.start(this.args, this.env);
    const ending = Buffer.from(`${this.#mark}${this.args[0] === "cat-file" ? " missing" : ""}\n`);
    let parts: Buffer[] = [];
    let tail: Buffer = Buffer.alloc(0);
    let stderr = "";
    child.stdout.on("data", (chunk: Buffer) => {
      let rest = tail.length === 0 ? chunk : Buffer.concat([tail, chunk]);
      for (let end = rest.indexOf(ending); end !== -1; end = rest.indexOf(ending)) {
        this.#waiting.shift()?.resolve(Buffer.concat([...parts, rest.subarray(0, end)]));
        if (this.#waiting.length === 0 && this.#child === child) setAwaited(child, false);
        parts = [];
        rest = rest.subarray(end + ending.length);
      }
      // The ending may lie across two chunks.
      const cut = Math.max(0, rest.length - ending.length);
      if (cut > 0) parts.push(rest.subarray(0, cut));
      tail = rest.subarray(cut);
    });
    child.stderr.on("data", (chunk: Buffer) => {
      stderr = (stderr + chunk.toString()).slice(-2000);
    });
    const fail = (error: Error): void => {
      if (this.#child !== child) return;
      this.#child = undefined;
      for (const question of this.#waiting.splice(0)) question.reject(error);
    };
    child.on("error", (error) => fail(cannotStart(error)));
    child.on("close", () => fail(gitFailed(this.args, stderr)));
    this.#child = child;
    return child;
  }
}
