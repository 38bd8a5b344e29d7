import { type Outcome, ok } from "../../../../checks/kit/index.js";
import { endingFields } from "../commit/events.js";
import { runCommit } from "../commit/flow.js";
import { MESSAGE_FORMS, type MessageFlags, readMessageDraft, usage } from "../commit/message.js";
import type { BadConfig, CommitRequest, Sitting } from "../commit/request.js";
import { type Ending, EXIT_CODES, ending } from "../commit/result.js";
import { inTurn } from "../commit/turn.js";
import { logAction } from "../events/action.js";
import { fromCwd } from "../git/listed-paths.js";
import { problemOrThrow } from "../git/run.js";
import { printProblem, say } from "../output/print.js";
import { CommitScreen } from "./commit-screen.js";
import { inRepo } from "./in-repo.js";
import { afterProof } from "./post-commit.js";

interface CommitFlags extends MessageFlags, Partial<Omit<CommitRequest, "draft" | "paths">> {
  json?: boolean;
}

export async function commit(paths: string[], flags: CommitFlags): Promise<number> {
  const { json = false } = flags;
  const read = await readRequest(paths, flags);
  if (!read.ok) return printProblem(read.problem, { json });
  return inRepo(json, async (repo, forge) => {
    const request = { ...read.value, paths: paths.map((path) => fromCwd(repo, path)) };
    const screen = new CommitScreen(repo, json);
    const sitting: Sitting = { repo, forge, screen, known: { branch: repo.branch } };
    const ended = await carryOut(sitting, request);
    if ("problems" in ended) return screen.badConfig(ended.problems);
    const findings = [...screen.warnings, ...ended.findings];
    const fields = endingFields(request, sitting.known, { ...ended, findings });
    const note = await logAction(repo, process.env, "commit", ended.status, fields);
    if (ended.status === "committed" && !request.dryRun)
      for (const text of await afterProof(repo, process.env)) say("stderr", `vinaya: ${text}`);
    await screen.end(ended, sitting.known, { dryRun: request.dryRun, note });
    return EXIT_CODES[ended.status];
  });
}

async function carryOut(sitting: Sitting, request: CommitRequest): Promise<Ending | BadConfig> {
  const work = (): Promise<Ending | BadConfig> => runCommit(sitting, request);
  try {
    const done = request.dryRun ? ok(await work()) : await inTurn(sitting.repo, work);
    return done.ok ? done.value : ending("refused", done.problem);
  } catch (error) {
    const problem = problemOrThrow(error);
    return ending("failed", problem);
  }
}

async function readRequest(paths: string[], flags: CommitFlags): Promise<Outcome<CommitRequest>> {
  const { merge = false, resume = false, acceptHookChanges = false, dryRun = false, expect } = flags;
  const { snapshot = false, yes = false } = flags;
  if (acceptHookChanges && !resume)
    return usage("--accept-hook-changes is for an attempt that failed.", "Add --resume, or leave it out.");
  if (paths.length === 0 && !merge && !resume) {
    const hint = "List each file after --. To conclude a merge, give --merge.";
    return usage("No path was given.", hint);
  }
  const draft = await readMessageDraft(flags);
  if (!draft.ok) return draft;
  if (draft.value === undefined && !resume) return usage("No message was given.", `Give ${MESSAGE_FORMS}.`);
  return ok({ draft: draft.value, paths, merge, resume, acceptHookChanges, dryRun, expect, snapshot, yes });
}
