import { numberIn, type Outcome } from "../../../../checks/kit/index.js";
import type { ForgeClient } from "../forge/port.js";
import { inMergeQueue } from "../gate/merge-queue.js";
import type { GateReport, GateRun } from "../gate/results.js";
import type { Env } from "../system/env.js";
import { fenced } from "./github.js";
import { forReaders } from "./hidden.js";
import { asCode, HEADING, summaryOf, unjudgedSummary } from "./summary.js";
import { needsAttention } from "./terminal.js";

const MARKER = "<!-- vinaya/summary -->";
/** GitHub takes 65,536 characters. The rest is for the lines around the summary. */
const ROOM = 60_000;

/** Brings the pull request's one summary comment up to date. Gives a warning if it could not. */
export async function keepSummaryComment(
  verdict: Outcome<GateReport>,
  { forge, env, head }: { forge: ForgeClient; env: Env; head?: string },
): Promise<string | undefined> {
  const number = numberIn(env.PR_NUMBER);
  // A run is mostly interrupted because a newer one began, whose comment must stand.
  if (number === undefined || inMergeQueue(env) || (verdict.ok && verdict.value.interruptedBy))
    return undefined;
  const kept = await forge.keepComment({ on: "pull", number }, MARKER, commentText(verdict, env, head));
  if (kept.ok) return undefined;
  const { code, message, hint } = kept.problem;
  const forks =
    code === "forge-denied" ? " On a pull request from a fork, the job's token cannot write." : "";
  return `The summary comment is not up to date. ${message} ${hint}${forks}`;
}

/** `head` is the commit that is checked out, for when nothing was judged. */
export function commentText(verdict: Outcome<GateReport>, env: Env, head?: string): string {
  const shown = forReaders(verdict, env);
  const commits = shown.ok ? shown.value.runs.slice(0, 5).flatMap(judged) : head ? [`Commit ${head}.`] : [];
  const summary = shown.ok
    ? summaryOf(shown.value, { room: ROOM, lists: needsAttention, quote })
    : unjudgedSummary(shown.problem, quote);
  return [HEADING, ...commits, summary, ...logLink(env)].join("\n\n");
}

function judged({ candidate, base }: GateRun): string[] {
  if (candidate?.head === undefined) return [];
  const { id, parents } = candidate.head;
  if (candidate.kind !== "commit") return [`Uncommitted work on commit ${id}.`];
  // CI judges a trial merge, whose id nobody knows.
  const merged = parents.length === 2 && parents[0] === base?.id ? parents[1] : undefined;
  return [
    merged && base
      ? `Commit ${merged}, merged into ${asCode(base.name.slice(0, 80))} as ${id}.`
      : `Commit ${id}.`,
  ];
}

/**
 * A fence keeps mentions and HTML inert. Quick actions, verdicts and markers are read from the raw text,
 * so no line of it starts where they must, and their words are broken up.
 */
function quote(text: string): string {
  const defused = text.replace(/<!(?=--)/g, "<! ").replace(/(verdict|judged head)(?=[*_]{0,3}:)/gi, "$1 ");
  return fenced(defused.replace(/^/gm, "│ "));
}

function logLink(env: Env): string[] {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repo, GITHUB_RUN_ID: run, CI_PIPELINE_URL } = env;
  const url = server && repo && run ? `${server}/${repo}/actions/runs/${run}` : (CI_PIPELINE_URL ?? "");
  return /^https?:\/\/[\w.:/~-]{1,500}$/.test(url) ? [`[The run's log](${url})`] : [];
}
