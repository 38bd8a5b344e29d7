// The process that built-in checks run in. It has no token and starts no git: it asks the runner.

import { readSync, writeFileSync } from "node:fs";
import { commitChecks } from "../../../../../checks/core/commit/index.js";
import { forbid } from "../../../../../checks/core/forbid.js";
import { CannotJudge, type Facts } from "../../../../../checks/kit/index.js";
import { errorText } from "../../system/files.js";
import { createContext, type Ports } from "./context.js";
import {
  type Answer,
  type Call,
  type Conclusion,
  decoder,
  encode,
  type FromWorker,
  type ToWorker,
} from "./worker-protocol.js";

export function serveChecks(): void {
  const awaited = new Map<number, (answer: Answer) => void>();
  const unsent: string[] = [];
  const send = (message: FromWorker): void => void unsent.push(encode(message));
  let facts: Facts;
  let nextCall = 0;

  function portsFor(job: number): Ports {
    const calls: Call[] = [];
    const ask =
      (port: keyof Ports) =>
      (...args: unknown[]): Promise<never> =>
        new Promise((resolve, reject) => {
          const id = nextCall++;
          awaited.set(id, (answer) =>
            "problem" in answer
              ? reject(new CannotJudge(answer.problem))
              : resolve(("base64" in answer ? Buffer.from(answer.base64, "base64") : answer.value) as never),
          );
          // Questions asked together travel together.
          if (calls.push({ id, port, args }) === 1)
            setImmediate(() => send({ type: "calls", job, calls: calls.splice(0) }));
        });
    return {
      locate: ask("locate"),
      locateInBase: ask("locateInBase"),
      entries: ask("entries"),
      versions: ask("versions"),
      blob: ask("blob"),
      list: ask("list"),
      sizes: ask("sizes"),
      search: ask("search"),
      descendsFrom: ask("descendsFrom"),
      numstat: ask("numstat"),
      pullRequest: ask("pullRequest"),
      addedLines: ask("addedLines"),
      commits: ask("commits"),
      deltas: ask("deltas"),
      insertions: ask("insertions"),
      locateIn: ask("locateIn"),
      ancestry: ask("ancestry"),
      testRuns: ask("testRuns"),
      namesRecord: ask("namesRecord"),
      withAttribute: ask("withAttribute"),
      isOnDisk: ask("isOnDisk"),
      scanPrivacy: ask("scanPrivacy"),
      body: ask("body"),
      messages: ask("messages"),
      session: ask("session"),
      draft: ask("draft"),
      forge: ask("forge"),
      recall: ask("recall"),
      remember: ask("remember"),
    };
  }

  async function run({ job, definedAs, grant, seesPush }: ToWorker & { type: "run" }): Promise<Conclusion> {
    // Another commit's facts may arrive while the definitions load.
    const seen = seesPush ? facts : { ...facts, pushed: undefined };
    try {
      const isMeant = ({ name }: { name: string }): boolean => name === definedAs;
      const definition =
        [...commitChecks, forbid].find(isMeant) ??
        (await import("../../../../../checks/registry.js")).builtinChecks.find(isMeant);
      if (definition === undefined) return { crash: `There is no built-in check named ${definedAs}.` };
      return { findings: await definition.run(createContext(seen, grant, portsFor(job))) };
    } catch (error) {
      return error instanceof CannotJudge ? { problem: error.problem } : { crash: errorText(error) };
    }
  }

  const take = decoder(async (message: ToWorker) => {
    if (message.type === "facts") facts = message.facts;
    else if (message.type === "run") send({ type: "done", job: message.job, conclusion: await run(message) });
    else {
      for (const answer of message.answers) {
        awaited.get(answer.id)?.(answer);
        awaited.delete(answer.id);
      }
    }
  });
  // A check waits for nothing but the runner's answers. So once it has asked, the worker may block on them.
  const room = Buffer.allocUnsafe(256 * 1024);
  const listen = (): void => {
    if (unsent.length > 0) writeFileSync(1, unsent.splice(0).join(""));
    const length = readSync(0, room);
    if (length === 0) process.exit(0);
    take(room.subarray(0, length));
    // The first turn lets the checks run as far as they can, and the second sends what they asked.
    setImmediate(() => setImmediate(listen));
  };
  send({ type: "ready" });
  listen();
}
