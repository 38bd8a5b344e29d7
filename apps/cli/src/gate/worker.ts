// The process that built-in checks run in. It has no token and starts no git: it asks the runner.

import { forbid } from "../../../../checks/core/forbid.js";
import { CannotJudge, type Facts } from "../../../../checks/kit/index.js";
import { coreChecks } from "../../../../checks/registry.js";
import { errorText } from "../system/files.js";
import { createContext, type Ports } from "./context.js";
import type { Answer, Call, Conclusion, FromWorker, ToWorker } from "./worker-protocol.js";

export function serveChecks(): void {
  const awaited = new Map<number, (answer: Answer) => void>();
  const send = (message: FromWorker): unknown => process.send?.(message);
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
            "problem" in answer ? reject(new CannotJudge(answer.problem)) : resolve(answer.value as never),
          );
          // Questions asked together travel together.
          if (calls.push({ id, port, args }) === 1)
            setImmediate(() => send({ type: "calls", job, calls: calls.splice(0) }));
        });
    return {
      locate: ask("locate"),
      blob: ask("blob"),
      list: ask("list"),
      addedLines: ask("addedLines"),
      commits: ask("commits"),
      body: ask("body"),
      draft: ask("draft"),
      forge: ask("forge"),
    };
  }

  async function run({ job, definedAs, grant, seesPush }: ToWorker & { type: "run" }): Promise<Conclusion> {
    try {
      const definition = [...coreChecks, forbid].find(({ name }) => name === definedAs);
      if (definition === undefined) return { crash: `There is no built-in check named ${definedAs}.` };
      const seen = seesPush ? facts : { ...facts, pushed: undefined };
      return { findings: await definition.run(createContext(seen, grant, portsFor(job))) };
    } catch (error) {
      return error instanceof CannotJudge ? { problem: error.problem } : { crash: errorText(error) };
    }
  }

  process.on("message", async (message: ToWorker) => {
    if (message.type === "facts") facts = message.facts;
    else if (message.type === "run") send({ type: "done", job: message.job, conclusion: await run(message) });
    else {
      for (const answer of message.answers) {
        awaited.get(answer.id)?.(answer);
        awaited.delete(answer.id);
      }
    }
  });
  process.on("disconnect", () => process.exit(0));
  send({ type: "ready" });
}
