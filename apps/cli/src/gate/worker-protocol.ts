import type { Facts, Finding, Problem } from "../../../../checks/kit/index.js";
import type { Grant, Ports } from "./context.js";

/** The argument that makes the `vinaya` command a worker. */
export const WORKER_ARGUMENT = "__worker";

export interface Call {
  id: number;
  port: keyof Ports;
  args: unknown[];
}

export type Answer = { id: number; value: unknown } | { id: number; problem: Problem };

export type Conclusion = { findings: Finding[] } | { problem: Problem } | { crash: string };

export type ToWorker =
  | { type: "facts"; facts: Facts }
  | { type: "run"; job: number; definedAs: string; grant: Grant; seesPush: boolean }
  | { type: "answers"; answers: Answer[] };

export type FromWorker =
  | { type: "ready" }
  | { type: "calls"; job: number; calls: Call[] }
  | { type: "done"; job: number; conclusion: Conclusion };
