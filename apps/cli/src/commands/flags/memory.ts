import { type Command, Option } from "commander";
import type { Finish } from "./values.js";

/** Adds a subcommand of `vinaya memory`, with `--repo` and `--json`. `inMemoryRepo` takes its flags. */
export type AddSubcommand = (name: string, description: string) => Command;

export function addMemory(program: Command, finish: Finish): void {
  const memory = program.command("memory").description("keep and look up the reasons behind changes");
  const sub: AddSubcommand = (name, description) =>
    memory
      .command(name)
      .description(description)
      .option("--repo <dir>", "the repository, if not the one around this folder")
      .option("--json", "print one JSON document");

  addVerify(sub, finish);
}

function addVerify(sub: AddSubcommand, finish: Finish): void {
  sub("verify", "tell whether a commit carries memory")
    .argument("[ref]", "the commit", "HEAD")
    .addOption(new Option("--merged", "fail only if a merge seems to have dropped it").conflicts("strict"))
    .option("--strict", "demand it among the trailers that git itself finds")
    .action(async (ref: string, flags) =>
      finish(await (await import("../memory-verify.js")).verify(ref, flags)),
    );
}
