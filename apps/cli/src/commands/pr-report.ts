import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { failure, numberIn, type Outcome, ok, type PullRequest } from "../../../../checks/kit/index.js";
import { say } from "../output/print.js";
import { BYTES_TO_READ, exactText } from "../system/body-text.js";
import { readIfExists, statIfExists } from "../system/files.js";
import { replaceFile } from "../system/replace-file.js";
import { namedTarget } from "../write/base.js";
import { sendable } from "../write/body.js";
import { type Clone, openClone } from "../write/clone.js";
import { gather, withBlock } from "../write/evidence.js";
import { findPullRequest } from "../write/find.js";
import { requireInStep } from "../write/head.js";
import { about, type Proposal, validate } from "../write/judge.js";
import { mayGoOn, printResult, type WriteResult } from "../write/result.js";
import { inRepo } from "./in-repo.js";

interface ReportFlags {
  write?: string;
  push?: boolean;
  base?: string;
  validateOnly?: boolean;
  json?: boolean;
}

export function prReport(number: number | undefined, flags: ReportFlags): Promise<number> {
  return inRepo(flags.json === true, async (repo, forge) => {
    if (number !== undefined && !flags.push) {
      const misuse = failure(
        "usage",
        "A pull request's number goes only with --push.",
        "Add --push, or drop it.",
      );
      return printResult(misuse, flags.json);
    }
    const clone = await openClone(repo, forge);
    const result = flags.push ? await push(clone, number, flags) : await reportLocally(clone, flags);
    const block = result.evidence?.block;
    if (block !== undefined && !flags.json && !flags.push && flags.write === undefined) say("stdout", block);
    return printResult(result, flags.json);
  });
}

async function reportLocally(
  clone: Clone,
  { write: file, base, validateOnly }: ReportFlags,
): Promise<WriteResult> {
  const read = (path: string) => exactText(readIfExists(path, BYTES_TO_READ) ?? Buffer.alloc(0), path);
  if (file !== undefined && (statIfExists(file)?.isDirectory() || !existsSync(dirname(file)))) {
    return failure(
      "usage",
      `--write names ${file}, which is a folder or lies in none.`,
      "Name a file in a folder that exists.",
    );
  }
  const body = file === undefined ? ok("") : read(file);
  if (!body.ok) return body;
  const target = base === undefined ? undefined : namedTarget(clone, base);
  if (target?.ok === false) return target;
  const env = body.value === "" ? process.env : { ...process.env, PR_BODY: body.value };
  const gathered = await gather(clone, {
    env,
    base: target?.value.ref,
    local: numberIn(env.PR_NUMBER) === undefined,
  });
  const block = gathered.evidence?.block;
  if (block === undefined || file === undefined || validateOnly) return gathered;

  // The checks may have run for minutes, with the file open in an editor.
  const current = read(file);
  const updated = current.ok ? await withBlock(current.value, block) : current;
  if (!updated.ok) return { ...gathered, problem: updated.problem };
  replaceFile(file, updated.value);
  return { ...gathered, written: true };
}

async function push(clone: Clone, number: number | undefined, flags: ReportFlags): Promise<WriteResult> {
  const pull = await findPullRequest(clone, number);
  if (!pull.ok) return pull;
  const proposal = await proposalFor(clone, pull.value);
  if (!proposal.ok) return proposal;
  const gathered = await gather(clone, about(proposal.value));
  const block = gathered.evidence?.block;
  if (block === undefined) return gathered;
  const published = await publish(clone, pull.value.number, proposal.value, block, flags);
  const failed = published.url !== undefined && gathered.evidence?.report.exitCode !== 0;
  const recorded = failed ? ["The evidence block is in the pull request, and records the failure."] : [];
  return { ...gathered, ...published, notes: [...(published.notes ?? []), ...recorded] };
}

async function proposalFor(clone: Clone, pull: PullRequest): Promise<Outcome<Proposal>> {
  const { repo } = clone;
  const commit = await repo.objects.commitId("HEAD");
  if (commit === undefined || (commit !== pull.headSha && repo.branch !== pull.headRef)) {
    const message = `HEAD is not the head of pull request #${pull.number}, so a report on it would mislead.`;
    return failure("branch-stale", message, `Check out ${pull.headRef} as the forge has it, then try again.`);
  }
  const head = { branch: pull.headRef, commit };
  const inStep = await requireInStep(repo, head, pull.headSha);
  if (!inStep.ok) return inStep;
  const target = namedTarget(clone, pull.baseRef);
  return target.ok ? ok({ head, target: target.value, pr: pull }) : target;
}

async function publish(
  clone: Clone,
  number: number,
  proposal: Proposal,
  block: string,
  { validateOnly }: ReportFlags,
): Promise<WriteResult> {
  const live = await findPullRequest(clone, number);
  if (!live.ok) return live;
  const placed = await withBlock(live.value.body, block);
  const hint =
    "The evidence lists every changed file. Shorten the rest of the body, or split the pull request.";
  const body = placed.ok ? await sendable(clone.forge, placed.value, hint) : placed;
  if (!body.ok) return body;
  const judged = await validate(clone, { ...proposal, pr: { ...live.value, body: body.value } });
  if (!mayGoOn(judged) || validateOnly) return judged;

  // The forge has no conditional write, so the best guard for someone else's edit is a last look.
  const last = await findPullRequest(clone, number);
  if (!last.ok) return { ...judged, problem: last.problem };
  if (last.value.body !== live.value.body || last.value.headSha !== proposal.head.commit) {
    const message = `Pull request #${number} changed while the checks ran, so it was left alone.`;
    return {
      ...judged,
      problem: { code: "pr-changed", message, hint: `Run: vinaya pr report --push ${number}` },
    };
  }
  const { url } = last.value;
  if (body.value === last.value.body) return { ...judged, url };
  const updated = await clone.forge.updatePullRequest(number, { body: body.value });
  return updated.ok ? { ...judged, written: true, url } : { ...judged, problem: updated.problem };
}
