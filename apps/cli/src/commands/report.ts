import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { readEvents, warningsOf } from "../events/reader.js";
import { prepareFile, writeReport } from "../output/destinations.js";
import { withoutTokens } from "../output/hidden.js";
import { colorsFor, printJson, printProblem, say } from "../output/print.js";
import { plain } from "../output/text.js";
import { renderPage } from "../report/page.js";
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
  const { html, json = false } = flags;
  const ready = html === undefined ? undefined : prepareFile(html, "--html");
  if (ready?.ok === false) return printProblem(ready.problem, { json });
  const made = await makeReport(paths, flags);
  if (!made.ok) return printProblem(made.problem, { json });
  if (html !== undefined) {
    const page = renderPage(
      withoutTokens(made.value, process.env),
      withoutTokens(filterWords(flags), process.env),
    );
    const written = writeReport(html, page, "--html");
    if (!written.ok) return printProblem(written.problem, { json });
    say("stderr", `Wrote the report to ${plain(html)}. Open it in a browser.`);
  }
  if (json) printJson(made.value);
  else if (html === undefined) say("stdout", renderTerminal(made.value, colorsFor("stdout")));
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

function filterWords(flags: Flags): string[] {
  return [...(flags.check ? [`--check=${flags.check.join(",")}`] : []), ...sourceWords([], flags)];
}

function sourceWords(paths: readonly string[], { stage, branch, since, until }: Flags): string[] {
  const given = Object.entries({ stage: stage?.join(","), branch, since, until });
  return [
    // A bare word could be taken for a flag, or for a subcommand of `log`.
    ...paths.map((path) => (/^(-|prune$|export$|help$)/.test(path) ? `./${path}` : path)),
    ...given.flatMap(([name, values = []]) => [values].flat().map((value) => `--${name}=${value}`)),
  ];
}
