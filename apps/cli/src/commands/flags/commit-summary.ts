import type { Command } from "commander";
import { addCommand, type Finish, repeated } from "./values.js";

export function addCommitSummary(commit: Command, finish: Finish): void {
  addCommand(commit, "summary", "say what commits did, how they were verified and where they are")
    .argument("[range]", "one commit, or a range such as origin/main..HEAD", "HEAD")
    .option("--owned <path>", "a file or folder that must be clean (repeatable)", repeated)
    .option("--invoked-from <folder>", "the checkout that asked for the work, which must have the commits")
    .action(async (range: string, flags) => {
      // `commit` has a --json too, and may have taken it.
      const json = flags.json ?? commit.opts().json;
      finish(await (await import("../commit-summary.js")).commitSummary({ ...flags, json, range }));
    });
}
