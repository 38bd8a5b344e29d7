import type { Command } from "commander";
import type { Finish } from "./values.js";

export function addMcp(program: Command, finish: Finish): void {
  program
    .command("mcp")
    .description("serve recall and check to an agent, over standard input and output")
    .action(async () => finish(await (await import("../../mcp/server.js")).serve()));
}
