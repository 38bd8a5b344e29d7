import { type Entry, readEvents, type Tally, warningsOf } from "../events/reader.js";
import { eventLine } from "../output/event-line.js";
import { failureOf } from "../output/outlet.js";
import { colorsFor, defuseJson, jsonText, printProblem, say, writeLine } from "../output/print.js";
import { plain } from "../output/text.js";
import { nearest } from "../system/nearest.js";
import { type EventSource, openEventSource, warn } from "./event-source.js";
import type { EventSourceFlags } from "./flags/event-source.js";

interface Flags extends EventSourceFlags {
  limit?: number | false;
  json?: boolean;
}

const DEFAULT_LIMIT = 50;

export async function showLog(paths: string[], flags: Flags): Promise<number> {
  const { json = false } = flags;
  const opened = await openEventSource(paths, flags);
  if (!opened.ok) return printProblem(opened.problem, { json });
  const source = opened.value;
  const limit = (flags.limit ?? (json || flags.since !== undefined ? false : DEFAULT_LIMIT)) || undefined;
  const { entries, tally } = readEvents(source.files, source.filter, { newestFirst: limit !== undefined });
  const colors = colorsFor("stdout");
  const render = (entry: Entry): string => (json ? entry.line : eventLine(entry, source.filter, colors));
  const { lines, more } =
    limit === undefined
      ? { lines: each(entries, render), more: false }
      : latest(entries, render, limit, tally);

  if (json) printDocument(lines, more, tally);
  else for (const batch of batches(lines)) say("stdout", batch.join("\n"));
  const failure = failureOf("stdout");
  if (failure === "EPIPE" || failure === "ECONNRESET") return 0;
  if (failure !== undefined) {
    const message = `The events could not all be written (${failure}).`;
    return printProblem({ code: "output-unwritable", message, hint: "Send them to a disk that has room." });
  }
  if (!json && more) say("stderr", `These are the latest ${limit}. For more, use --limit <n> or --no-limit.`);
  if (!json && tally.events === 0) say("stderr", plain(whyNone(source, tally)));
  warn([...source.warnings, ...warningsOf(tally)]);
  return 0;
}

function* each(entries: Iterable<Entry>, render: (entry: Entry) => string): Generator<string> {
  for (const entry of entries) yield render(entry);
}

/** Takes the entries newest first, and gives their lines oldest first. */
function latest(
  entries: Iterable<Entry>,
  render: (entry: Entry) => string,
  limit: number,
  tally: Tally,
): { lines: string[]; more: boolean } {
  const lines: string[] = [];
  let newer = 0;
  for (const entry of entries) {
    if (lines.length === limit) {
      // This one only shows that there are more.
      Object.assign(tally, { events: limit, newer });
      return { lines: lines.reverse(), more: true };
    }
    lines.push(render(entry));
    newer = tally.newer;
  }
  return { lines: lines.reverse(), more: false };
}

/** Ends early when nobody reads any more, as after `| head`. */
function* batches(lines: Iterable<string>): Generator<string[]> {
  let batch: string[] = [];
  for (const line of lines) {
    if (batch.push(line) < 200) continue;
    yield batch;
    if (failureOf("stdout") !== undefined) return;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

/** The document of `printJson`, in pieces, since a log may not fit in memory. */
function printDocument(lines: Iterable<string>, more: boolean, tally: Tally): void {
  let opening = '{"schema":1,"data":{"events":[\n';
  let started = false;
  for (const batch of batches(lines)) {
    writeLine("stdout", `${opening}${defuseJson(batch.join(",\n"))}`);
    [opening, started] = [",", true];
  }
  const { events, repeated, unreadable, newer } = tally;
  const read = jsonText({ events, repeated, unreadable, newer });
  writeLine("stdout", `${started ? "" : opening}],"more":${more},"read":${read}}}`);
}

function whyNone({ files, filter, folder, policy }: EventSource, { unreadable }: Tally): string {
  if (files.length === 0) return `There are no events in ${folder} yet. Each run of the checks logs some.`;
  if (Object.values(filter).every((part) => part === undefined))
    return `There are no events.${unreadable > 0 ? " A file of events has one JSON object on each line." : ""}`;
  // The log may name checks that the policy has dropped, so a slip is suspected only now.
  const known = policy?.checks.map(({ name }) => name) ?? [];
  const meant =
    filter.checks?.flatMap((name) => (known.includes(name) ? [] : (nearest(name, known) ?? []))) ?? [];
  return `No event matches.${meant.length > 0 ? ` Did you mean the check ${meant.join(", ")}?` : ""}`;
}
