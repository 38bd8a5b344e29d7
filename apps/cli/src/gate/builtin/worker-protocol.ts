import type { Facts, Finding, Problem } from "../../../../../checks/kit/index.js";
import type { Grant, Ports } from "./context.js";

/** The argument that makes the `vinaya` command a worker. */
export const WORKER_ARGUMENT = "__worker";

export interface Call {
  id: number;
  port: keyof Ports;
  args: unknown[];
}

export type Answer =
  { id: number; value: unknown } | { id: number; base64: string } | { id: number; problem: Problem };

export type Conclusion = { findings: Finding[] } | { problem: Problem } | { crash: string };

export type ToWorker =
  | { type: "facts"; facts: Facts }
  | { type: "run"; job: number; definedAs: string; grant: Grant; seesPush: boolean }
  | { type: "answers"; answers: Answer[] };

export type FromWorker =
  | { type: "ready" }
  | { type: "calls"; job: number; calls: Call[] }
  | { type: "done"; job: number; conclusion: Conclusion };

/** Each message is a line of JSON. Node's own IPC would cost the worker a quarter of its start-up. */
export function encode(message: ToWorker | FromWorker): string {
  return `${JSON.stringify(message)}\n`;
}

/** Gives a function that takes a stream's chunks, and calls `receive` with each whole message. */
export function decoder<Message>(receive: (message: Message) => void): (chunk: Buffer) => void {
  let held: Buffer[] = [];
  return (chunk) => {
    let at = 0;
    for (let end = chunk.indexOf(10); end !== -1; end = chunk.indexOf(10, at)) {
      const line = Buffer.concat([...held, chunk.subarray(at, end)]);
      held = [];
      at = end + 1;
      receive(JSON.parse(line.toString()));
    }
    if (at < chunk.length) held.push(Buffer.from(chunk.subarray(at)));
  };
}
