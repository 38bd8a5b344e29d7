import { Argument, type Command } from "commander";
import { AUDITS } from "../../audit/table.js";
import { addCommand, type Finish } from "./values.js";

export function addAudit(program: Command, finish: Finish): void {
  const names = new Argument("[audit...]", "the audits to run, by default the first three");
  addCommand(program, "audit", "find what got past the gates")
    .addArgument(names.choices(AUDITS.map(({ name }) => name)))
    .option("--sha <ref>", "the commit that direct-push judges (default: HEAD)")
    .option("--branch <name>", "the branch for no-body, commits and bypasses (default: the current one)")
    .option("--since <when>", "how far back those three look, such as 7d or 2027-03-04")
    .option("--exclude-trivial", "leave trivial commits out of no-body")
    .option("--dry-run", "report, and write nothing to the forge")
    .action(async (chosen: string[], flags) =>
      finish(await (await import("../audit.js")).audit(chosen, flags)),
    );
}
