import type { Command } from "commander";
import { filledEach, filledList } from "./values.js";

export interface EventSourceFlags {
  check?: string[];
  outcome?: string[];
  stage?: string[];
  branch?: string[];
  since?: string;
  until?: string;
}

/** The action gets the paths and then the flags, both of which `openEventSource` takes. */
export function withEventSource(command: Command): Command {
  return command
    .argument("[path...]", "event files, or folders of them (default: this repository's log)")
    .option("--check <names>", "only these checks, separated by commas", filledList)
    .option("--outcome <names>", "only these outcomes, such as pass, fail, refused or bypass", filledList)
    .option("--stage <names>", "only these stages, such as pre-commit or ci", filledList)
    .option("--branch <name>", "only this branch (repeatable)", filledEach)
    .option("--since <when>", "only from this age or date on, such as 7d or 2027-03-04")
    .option("--until <when>", "only up to this age or date");
}
