import type { AddSubcommand } from "./memory.js";
import type { Finish } from "./values.js";

export function addTextCommands(sub: AddSubcommand, finish: Finish): void {
  sub("pr-body", "print a pull request's body with the memory of this branch in it")
    .requiredOption("-B, --base <ref>", "what the pull request goes into")
    .option("-F, --body-file <file>", "the body; by default standard input")
    .action(async (flags) => finish(await (await import("../memory-pr-body.js")).prBody(flags)));
  sub("scan", "look for secrets and private terms in a text")
    .option("-F, --file <file>", "the text; by default standard input")
    .option("--denylist <file>", "the private terms, one on each line")
    .action(async (flags) => finish(await (await import("../memory-scan.js")).scan(flags)));
}
