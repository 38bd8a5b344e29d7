import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { readEvents, warningsOf } from "../events/reader.js";
import { colorsFor, printJson, printProblem, say } from "../output/print.js";
import { Tally } from "../report/tally.js";
import { renderTerminal } from "../report/terminal.js";
import type { Report } from "../report/types.js";
import { openEventSource, warn } from "./event-source.js";
import type { EventSourceFlags } from "./flags/event-source.js";

interface Flags extends EventSourceFlags {
  html?: string;
  json?: boolean;
}

export async function report(paths: string[], flags: Flags): Promise<number> {
  const { json = false } = flags;
  const made = await makeReport(paths, flags);
  if (!made.ok) return printProblem(made.problem, { json });
  if (json) printJson(made.value);
  else say("stdout", renderTerminal(made.value, colorsFor("stdout")));
  return 0;
}

async function makeReport(paths: readonly string[], flags: Flags): Promise<Outcome<Report>> {
  if (flags.outcome !== undefined) {
    const message = "A report takes no --outcome, since its figures need the passes as well as the failures.";
    return failure("usage", message, "Leave it out, or list those events with: vinaya log --outcome fail");
  }
  const source = await openEventSource(paths, flags);
  if (!source.ok) return source;
  const { files, filter, policy, warnings } = source.value;
  const tally = new Tally(policy, filter.checks);
  const reading = readEvents(files, filter);
  for (const { event, time } of reading.entries) tally.add(event, time);
  warn([...warnings, ...warningsOf(reading.tally)]);
  const { events, repeated, unreadable, newer } = reading.tally;
  return ok(tally.report({ events, repeated, unreadable, newer }, sourceWords(paths, flags)));
}

function sourceWords(paths: readonly string[], { stage, branch, since, until }: Flags): string[] {
  const given = Object.entries({ stage: stage?.join(","), branch, since, until });
  return [
    // A bare word could be taken for a flag, or for a subcommand of `log`.
    ...paths.map((path) => (/^(-|prune$|export$|help$)/.test(path) ? `./${path}` : path)),
    ...given.flatMap(([name, values = []]) => [values].flat().map((value) => `--${name}=${value}`)),
  ];
}
