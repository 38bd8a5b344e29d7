// What `check` and `verdict` do with a verdict. The hooks' bundle has none of this.

import { type Outcome, ok } from "../../../../checks/kit/index.js";
import { openForge } from "../forge/index.js";
import type { ForgeClient } from "../forge/port.js";
import type { Shard } from "../gate/request.js";
import type { GateReport } from "../gate/results.js";
import { forgeRemotes, openRepo, type Repo } from "../git/repo.js";
import { keepSummaryComment } from "../output/comment.js";
import {
  type Destination,
  destinationsOf,
  prepareFile,
  type ReportFlags,
  writeReport,
} from "../output/destinations.js";
import { renderAs } from "../output/formats/index.js";
import { summarize } from "../output/github.js";
import { withoutTokens } from "../output/hidden.js";
import { type Colors, colorsFor, jsonText, printProblem, say, writeLine } from "../output/print.js";
import { annotate, humanStream, printReport, printUnjudged } from "../output/report.js";
import { plain } from "../output/text.js";
import { problemOf } from "../output/thrown.js";

/** A report, which may bring its own JSON and its own text for the terminal. */
interface Verdict extends GateReport {
  view?: { json(): unknown; text(colors: Colors): string };
}

type Judge = (repo: Repo, forge: ForgeClient) => Promise<Outcome<Verdict>>;

interface Manner extends ReportFlags {
  shard?: Shard;
  /** The findings were annotated by the jobs that made them. */
  annotated?: boolean;
}

/** Gets a verdict, or the reason that there is none, and sends it wherever the flags say. Gives the exit code. */
export async function reportOn(manner: Manner, judge: Judge): Promise<number> {
  const { env } = process;
  const wanted = destinationsOf(manner);
  if (!wanted.ok) return printProblem(wanted.problem, { json: manner.json });
  for (const { file } of wanted.value) {
    const ready = file === undefined ? ok(undefined) : prepareFile(file);
    if (!ready.ok) return printProblem(ready.problem, { json: manner.json });
  }

  const opened = await guarded(() => openRepo(process.cwd(), env));
  if (!opened.ok) return deliver(opened, wanted.value, manner, process.cwd());
  const repo = opened.value;
  const forge = openForge({ env, ...forgeRemotes(repo) });
  try {
    const verdict = await guarded(() => judge(repo, forge));
    const exitCode = deliver(verdict, wanted.value, manner, repo.root);
    if (manner.comment) {
      const head = verdict.ok ? undefined : await repo.objects.commitId("HEAD").catch(() => undefined);
      const warning = await keepSummaryComment(verdict, { forge, env, head });
      if (warning !== undefined) say("stderr", `note: ${plain(warning)}`);
    }
    return exitCode;
  } finally {
    repo.objects.close();
    forge.close();
  }
}

/** Even a crash has to reach the files, or those of an earlier run would stand for this one. */
function guarded<T>(work: () => Promise<Outcome<T>>): Promise<Outcome<T>> {
  return work().catch((error) => ({ ok: false, problem: problemOf(error) }));
}

function deliver(verdict: Outcome<Verdict>, wanted: Destination[], manner: Manner, root: string): number {
  const { json, verbose, shard, annotated } = manner;
  const view = verdict.ok ? verdict.value.view : undefined;
  const written = wanted.map(({ format, file }) => {
    const text =
      view && format === "json"
        ? jsonText({ schema: 1, data: withoutTokens(view.json(), process.env) })
        : renderAs(format, verdict, { env: process.env, root, shard });
    return file === undefined ? ok(writeLine("stdout", text)) : writeReport(file, text);
  });
  let exitCode = verdict.ok ? verdict.value.exitCode : printUnjudged(verdict.problem, false);
  if (verdict.ok) {
    const stream = humanStream(wanted.some(({ file }) => file === undefined));
    const report = shard ? withShardNote(verdict.value, shard) : verdict.value;
    if (!json && view) say(stream, view.text(colorsFor(stream)));
    else if (!json) printReport(report, stream, verbose);
    if (annotated) summarize(report, process.env);
    else annotate(report, stream);
  }
  for (const one of written) if (!one.ok) exitCode = printProblem(one.problem, { exitCode: exitCode || 2 });
  return exitCode;
}

function withShardNote(report: GateReport, { index, total }: Shard): GateReport {
  const note = `This is shard ${index} of ${total}. The other shards' work counts as skipped.`;
  return { ...report, runs: report.runs.map((run) => ({ ...run, notes: [...run.notes, note] })) };
}
