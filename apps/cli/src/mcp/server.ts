import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { say } from "../output/print.js";
import { interruptible, onAbort } from "../system/interrupt.js";
import { VERSION } from "../system/self.js";
import { relay } from "./relay.js";
import { CHECK, RECALL } from "./tools.js";

/** How long calls may go on once the client has closed its end. A script that pipes requests in still gets answers. */
const GRACE_MS = 10_000;

/** Serves until standard input closes. */
export function serve(): Promise<number> {
  const server = new McpServer({ name: "vinaya", version: VERSION });
  server.registerTool("recall", { ...RECALL, annotations: { readOnlyHint: true } }, (given, { signal }) =>
    relay("recall", given, signal),
  );
  server.registerTool("check", { ...CHECK, annotations: { destructiveHint: false } }, (given, { signal }) =>
    relay("check", given, signal),
  );
  // The error may quote the line, and with it a draft that holds a secret.
  server.server.onerror = () => say("stderr", "vinaya: A message from the client could not be handled.");

  return interruptible(async (interrupt) => {
    // Closing aborts the calls in flight.
    const close = (): void => void server.close();
    const ended = new Promise((done) => {
      server.server.onclose = () => done(process.stdin.destroy());
      process.once("beforeExit", done);
    });
    process.stdin.once("end", () => setTimeout(close, GRACE_MS).unref());
    process.stdout.on("error", close);
    await server.connect(new StdioServerTransport());
    onAbort(interrupt, close);
    await ended;
    return 0;
  });
}
