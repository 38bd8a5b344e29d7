import { Argument, type Command } from "commander";
import { AUDITS } from "../../audit/table.js";
import type { Finish } from "./values.js";

export function addAudit(program: Command, finish: Finish): void {
  const names = new Argument("[audit...]", "the audits to run; all by default");
  program
    .command("audit")
    .description("find what got past the gates, and report it on the forge")
    .addArgument(names.choices(AUDITS.map(({ name }) => name)))
    .option("--sha <commit>", "the commit that direct-push judges; HEAD by default")
    .option("--dry-run", "report, and write nothing to the forge")
    .option("--json", "print one JSON document")
    .action(async (chosen: string[], flags) =>
      finish(await (await import("../audit.js")).audit(chosen, flags)),
    );
}
