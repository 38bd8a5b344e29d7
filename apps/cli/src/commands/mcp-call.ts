// The process that answers one call of the server.
import { json } from "node:stream/consumers";
import { checkTool } from "../mcp/check.js";
import type { Call } from "../mcp/protocol.js";
import { recallTool } from "../mcp/recall.js";
import { printJson, printProblem } from "../output/print.js";
import { inRepo } from "./in-repo.js";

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
