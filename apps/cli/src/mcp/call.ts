// The process that answers one call of the server.
import { json } from "node:stream/consumers";
import { inRepo } from "../commands/in-repo.js";
import { printJson, printProblem } from "../output/print.js";
import { checkTool } from "./check.js";
import type { Call } from "./protocol.js";
import { recallTool } from "./recall.js";

export async function answerCall(): Promise<number> {
  const call = (await json(process.stdin)) as Call;
  return inRepo(true, async (repo, forge) => {
    const place = { repo, forge, env: process.env };
    const answer = await (call.tool === "check"
      ? checkTool(place, call.given)
      : recallTool(place, call.given));
    if (!answer.ok) return printProblem(answer.problem, { json: true });
    printJson(answer.value);
    return 0;
  });
}
