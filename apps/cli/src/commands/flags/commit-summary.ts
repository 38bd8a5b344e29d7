import type { Command } from "commander";
import { type Finish, repeated } from "./values.js";

export function addCommitSummary(commit: Command, finish: Finish): void {
  commit
    .command("summary")
    .description("say what commits did, how they were verified and where they are")
    .argument("[range]", "one commit, or a range such as origin/main..HEAD", "HEAD")
    .option("--owned <path>", "a file or folder that must be clean; repeat for more", repeated)
    .option("--invoked-from <dir>", "the checkout that asked for the work, which must have the commits")
    .option("--json", "print one JSON document")
    .action(async (range: string, flags) => {
      // `commit` has a --json too, and may have taken it.
      const json = flags.json ?? commit.opts().json;
      finish(await (await import("../commit-summary.js")).commitSummary({ ...flags, json, range }));
    });
}
