// Each call has a process of its own. It sees the repository as it is now, and whatever it does, the server goes on.
import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { type Fields, isFields, parseJsonObject } from "../../../../checks/formats/json.js";
import { onAbort } from "../system/interrupt.js";
import { ownCommand } from "../system/self.js";
import { CALL_ARGUMENT, type Call } from "./protocol.js";

const STOPPED = {
  code: "internal-error",
  message: "The call ended without an answer.",
  hint: "Call it again. The server's standard error may have the cause.",
};

export async function relay(tool: Call["tool"], given: Fields, signal: AbortSignal): Promise<CallToolResult> {
  const child = spawn(process.execPath, [ownCommand(), CALL_ARGUMENT, "--json"], {
    stdio: ["pipe", "pipe", "inherit"],
    windowsHide: true,
  });
  // Either fault leaves no answer, which is reported below.
  child.on("error", () => {});
  child.stdin.on("error", () => {}).end(JSON.stringify({ tool, given }));
  const stopListening = onAbort(signal, () => child.kill());
  const printed = parseJsonObject(await text(child.stdout).finally(stopListening), tool, STOPPED.code);
  const data = printed.ok && isFields(printed.value.data) ? printed.value.data : { error: STOPPED };
  const result = { schema: 1, ...data };
  return {
    structuredContent: result,
    content: [{ type: "text", text: JSON.stringify(result) }],
    isError: "error" in data,
  };
}
