import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type { ReadAhead } from "./read-ahead.js";
import { cannotStart, type Git, gitFailed, setAwaited } from "./run.js";

export interface GitObject {
  id: string;
  type: string;
  /** Cut at the limit that the request gave. */
  content: Buffer;
}

interface Request {
  limit: number;
  resolve(object: GitObject | undefined): void;
  reject(error: Error): void;
}

interface Arrival {
  id: string;
  type: string;
  /** Bytes still to come, the closing line end included. */
  remaining: number;
  wanted: number;
  parts: Buffer[];
}

const ARGS = ["cat-file", "--batch"];
const HEADER = /^([0-9a-f]+) (\w+) (\d+)$/;

/** The objects in a batch that was read ahead, under the names that cannot come to mean another. */
function wholeObjects(batch: Buffer): Map<string, GitObject> {
  const objects = new Map<string, GitObject>();
  for (let at = 0, end = batch.indexOf(10); end !== -1; end = batch.indexOf(10, at)) {
    const [, id, type, size] = HEADER.exec(batch.toString("latin1", at, end)) ?? [];
    at = end + 1 + Number(size) + 1;
    if (id === undefined || type === undefined || at > batch.length) break;
    const object = { id, type, content: batch.subarray(end + 1, at - 1) };
    objects.set(id, object).set(`${id}^{${type}}`, object);
  }
  return objects;
}

/** Reads any number of objects through one git process. Names go by stdin, so none is taken for an option. */
export class ObjectReader {
  readonly #git: Git;
  readonly #requests = new Map<number, Request>();
  readonly #atHand: Map<string, GitObject>;
  #asked = 0;
  #answered = 0;
  #child: ChildProcessWithoutNullStreams | undefined;
  #header: Buffer[] = [];
  #arrival: Arrival | undefined;

  constructor(git: Git, ahead?: ReadAhead) {
    this.#git = git;
    this.#atHand = wholeObjects(ahead?.take(ARGS) ?? Buffer.alloc(0));
  }

  /** `undefined` when the name stands for no object, or for several. */
  read(name: string, limit: number = Infinity): Promise<GitObject | undefined> {
    if (/[\n\r\0]/.test(name)) return Promise.resolve(undefined);
    const known = this.#atHand.get(name);
    if (known !== undefined) return Promise.resolve({ ...known, content: known.content.subarray(0, limit) });
    return new Promise((resolve, reject) => {
      this.#requests.set(this.#asked++, { limit, resolve, reject });
      const child = this.#child ?? this.#start();
      if (this.#requests.size === 1) setAwaited(child, true);
      const { stdin } = child;
      // Requests made together travel in one write.
      if (stdin.writableCorked === 0) {
        stdin.cork();
        process.nextTick(() => stdin.uncork());
      }
      stdin.write(`${name}\n`);
    });
  }

  /** The id of the commit that a name or an annotated tag leads to. */
  async commitId(name: string): Promise<string | undefined> {
    return (await this.read(`${name}^{commit}`, 0))?.id;
  }

  close(): void {
    if (this.#child === undefined) return;
    setAwaited(this.#child, true);
    this.#child.stdin.end();
  }

  #start(): ChildProcessWithoutNullStreams {
    const child = this.#git.start(ARGS);
    let stderr = "";
    child.stdout.on("data", (chunk: Buffer) => this.#take(chunk));
    child.stderr.on("data", (chunk: Buffer) => {
      stderr = (stderr + chunk.toString()).slice(-2000);
    });
    child.on("error", (error) => this.#fail(child, cannotStart(error)));
    child.on("close", () => this.#fail(child, gitFailed(ARGS, stderr)));
    this.#child = child;
    return child;
  }

  #fail(child: ChildProcessWithoutNullStreams, error: Error): void {
    if (this.#child !== child) return;
    for (const request of this.#requests.values()) request.reject(error);
    this.#requests.clear();
    this.#answered = this.#asked;
    this.#child = this.#arrival = undefined;
    this.#header = [];
  }

  #take(chunk: Buffer): void {
    let at = 0;
    while (at < chunk.length) {
      at = this.#arrival ? this.#takeContent(this.#arrival, chunk, at) : this.#takeHeader(chunk, at);
    }
  }

  #takeHeader(chunk: Buffer, at: number): number {
    const end = chunk.indexOf(10, at);
    this.#header.push(chunk.subarray(at, end === -1 ? undefined : end));
    if (end === -1) return chunk.length;
    const [, id, type, size] = HEADER.exec(Buffer.concat(this.#header).toString()) ?? [];
    this.#header = [];
    if (id === undefined || type === undefined) this.#answer(undefined);
    else {
      const wanted = Math.min(Number(size), this.#requests.get(this.#answered)?.limit ?? 0);
      this.#arrival = { id, type, remaining: Number(size) + 1, wanted, parts: [] };
    }
    return end + 1;
  }

  #takeContent(arrival: Arrival, chunk: Buffer, at: number): number {
    const taken = Math.min(arrival.remaining, chunk.length - at);
    const kept = Math.min(taken, arrival.wanted);
    if (kept > 0) arrival.parts.push(chunk.subarray(at, at + kept));
    arrival.wanted -= kept;
    arrival.remaining -= taken;
    if (arrival.remaining === 0) {
      this.#arrival = undefined;
      this.#answer({ id: arrival.id, type: arrival.type, content: Buffer.concat(arrival.parts) });
    }
    return at + taken;
  }

  #answer(object: GitObject | undefined): void {
    this.#requests.get(this.#answered)?.resolve(object);
    this.#requests.delete(this.#answered++);
    if (this.#requests.size === 0 && this.#child?.stdin.writable) setAwaited(this.#child, false);
  }
}
