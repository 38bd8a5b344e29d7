// Reads a plain command's output as a list of faults, one to a line.
import { plain } from "../../output/text.js";
import { admitsMore, faultsCounted, isChatter } from "./chatter.js";
import { type Row, withoutExcerpts } from "./excerpts.js";
import { type FileNames, wordingOf } from "./wording.js";

export interface OutputLine {
  text: string;
  file?: string;
  line?: number;
  /** Equal for two lines that report the same fault. */
  key: string;
}

export interface Reading {
  lines: OutputLine[];
  /** The sum of the totals that the tool printed. It means something only beside another run's. */
  counted: number;
  /** The tool says that it left faults out. */
  partial: boolean;
}

/** A line that the indented ones below it belong to. */
interface Heading {
  indent: number;
  /** The file as the branch names it, or else as it was printed. */
  subject: string;
  file?: string;
  /** Where the line is only a file's name. That is a fault by itself until something is listed below it. */
  bare?: OutputLine;
}

/** Turborepo's `package:task: `, before each line of tasks that run side by side. */
const TASK = /^([@\w./-]+):[a-z][\w:-]*:(?: |$)/;
const PATH_ALONE = /^[^\s:]*[./\\]\w+:?$/;
const COUNT_FOR_FILE = /^\d+ (\S+):\d+$/;

export function readOutput(output: string, root: string, names: FileNames): Reading {
  const tasks = new Map<string, Row[]>();
  const text = plain(output.replace(/\r(?!\n)/g, "\n"));
  for (const whole of text.replaceAll(`file://${root}/`, "").replaceAll(`${root}/`, "").split("\n")) {
    const [prefix = "", owner = ""] = TASK.exec(whole) ?? [];
    const task = prefix === "" || names.find(owner) ? "" : prefix.trimEnd();
    const rest = task === "" ? whole : whole.slice(prefix.length);
    const rows = tasks.get(task) ?? [];
    rows.push({ indent: rest.length - rest.trimStart().length, text: rest.trim().replace(/\s+/g, " ") });
    tasks.set(task, rows);
  }
  const parts = [...tasks].map(([task, rows]) => ({ task, rows: withoutExcerpts(rows) }));
  const texts = parts.flatMap(({ rows }) => rows.map((row) => row.text));
  return {
    lines: parts.flatMap(({ task, rows }) => faultsIn(rows, task, names)),
    counted: texts.reduce((sum, line) => sum + faultsCounted(line), 0),
    partial: texts.some(admitsMore),
  };
}

function faultsIn(rows: readonly Row[], task: string, names: FileNames): OutputLine[] {
  const lines: OutputLine[] = [];
  let heading: Heading | undefined;
  for (const { indent, text } of rows.filter((row) => row.text !== "")) {
    const last = lines.at(-1);
    // Ruff and rustc give the place below the message.
    if (text.startsWith("--> ") && last !== undefined) {
      const { key, ...place } = wordingOf(text.slice(4), names);
      Object.assign(last, place, { key: `${last.key}\n${key}` });
      continue;
    }
    if (heading && indent <= heading.indent && !(heading.bare && /^\d+:\d/.test(text))) heading = undefined;
    const file = names.find(text.replace(/:$/, ""));
    const isTallyOfFile = names.find(COUNT_FOR_FILE.exec(text)?.[1] ?? "") !== undefined;
    if (file === undefined && (isChatter(text) || isTallyOfFile)) continue;

    const own = file === undefined ? wordingOf(text, names) : { key: names.onBranch(file), file };
    const shown = task === "" ? text : `${task} ${text}`;
    if (heading !== undefined) {
      if (heading.bare && heading.bare === last) lines.pop();
      const line = Number(/^(\d{1,9}):\d/.exec(text)?.[1]) || undefined;
      lines.push({
        text: heading.file === undefined ? `${heading.subject}: ${shown}` : shown,
        ...{ file: heading.file, line, key: [task, heading.subject, own.key].join("\n") },
      });
      continue;
    }
    const fault = { ...own, text: shown, key: `${task}\n${own.key}` };
    lines.push(fault);
    const bare = file !== undefined || PATH_ALONE.test(text) ? fault : undefined;
    const subject = own.file === undefined ? bare && text : names.onBranch(own.file);
    if (subject !== undefined) heading = { indent, subject, file: own.file, bare };
  }
  return lines;
}
