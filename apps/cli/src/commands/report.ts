import { basename, isAbsolute } from "node:path";
import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { EVENT_FILE } from "../events/files.js";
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
  const ready = html === undefined ? undefined : preparePage(html);
  if (ready?.ok === false) return printProblem(ready.problem, { json });
  const made = await makeReport(paths, flags);
  if (!made.ok) return printProblem(made.problem, { json });
  const reportOn = made.value;
  if (html !== undefined) {
    const page = renderPage(
      withoutTokens(reportOn(paths.map(portable)), process.env),
      withoutTokens(filterWords(flags), process.env),
    );
    const written = writeReport(html, page, "--html");
    if (!written.ok) return printProblem(written.problem, { json });
    say("stderr", `Wrote the report to ${plain(html)}. Open it in a browser.`);
  }
  if (json) printJson(reportOn(paths));
  else if (html === undefined) {
    const narrowed = filterWords(flags).length > 0;
    const width = process.stdout.columns || Number(process.env.COLUMNS) || Infinity;
    say("stdout", renderTerminal(reportOn(paths), colorsFor("stdout"), { narrowed, width }));
  }
  return 0;
}

function preparePage(file: string): Outcome<void> {
  // As in `--html ci/*.ndjson`, where the page's name was forgotten.
  if (!EVENT_FILE.test(file)) return prepareFile(file, "--html");
  const message = `--html names ${file}, which is the name of an event file.`;
  return failure("usage", message, "Name the page to write, as in: --html report.html");
}

/** A page is passed on, so it does not say where on this machine the events lay. */
function portable(path: string): string {
  return isAbsolute(path) || path.split(/[\\/]/).includes("..") ? basename(path) || "." : path;
}

/** Gives the report, with commands that name the events by these paths. */
type ReportOn = (paths: readonly string[]) => Report;

async function makeReport(paths: readonly string[], flags: Flags): Promise<Outcome<ReportOn>> {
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
  const figures = tally.report({ events, repeated, unreadable, newer });
  return ok((named) => ({ ...figures, actions: tally.actions(figures, sourceWords(named, flags)) }));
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
