import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { type EventBody, openEventLog } from "../events/log.js";
import type { Repo } from "../git/repo.js";
import { problemOrThrow } from "../git/run.js";
import { loadPolicy } from "../policy/load.js";
import { withPlace } from "../policy/problems.js";
import { resolvePolicy } from "../policy/resolve.js";
import type { LoadedPolicy } from "../policy/types.js";
import { now } from "../system/clock.js";
import type { Audit } from "./table.js";
import { type AuditContext, type AuditResult, notRun } from "./types.js";

interface AuditRequest extends Omit<AuditContext, "policy" | "commit"> {
  audits: readonly Audit[];
  sha?: string;
  onResult(audit: Audit, result: AuditResult): void;
}

type Standing = "clean" | "found" | "incomplete" | "skipped";

export function standingOf({ data, findings, problems }: AuditResult): Standing {
  if (findings.length > 0) return "found";
  if (problems.length > 0) return "incomplete";
  return data === undefined ? "skipped" : "clean";
}

/** Runs the audits in turn, logs each, and gives the exit code. A failure means that none ran. */
export async function runAudits(request: AuditRequest): Promise<Outcome<number>> {
  const { repo, env, dryRun } = request;
  const head = await repo.objects.commitId("HEAD");
  if (head === undefined) {
    return failure(
      "no-commit",
      "HEAD has no commit yet, so there is nothing to audit.",
      "Make a commit first.",
    );
  }
  const named = request.sha === undefined ? ok(head) : await commitNamed(repo, request.sha);
  if (!named.ok) return named;
  const loaded = await loadPolicy(repo.root, { env });
  const policy = loaded.ok ? loaded.policy : resolvePolicy({}).policy;
  const log = openEventLog(repo, env, "audit");

  const exitCodes: number[] = [];
  for (const audit of request.audits) {
    const began = now();
    const commit = audit.takesSha ? named.value : head;
    const result = await runOne(audit, { ...request, policy, commit }, loaded);
    const event = { ...eventOf(audit, result), dry_run: dryRun, duration_ms: Math.round(now() - began) };
    const warning = log.append([event], { sha: commit, branch: repo.branch }, policy.logs);
    if (warning !== undefined) result.notes.push(warning);
    request.onResult(audit, result);
    // It was interrupted.
    if (result.exitCode > 128) return ok(result.exitCode);
    exitCodes.push(result.exitCode);
  }
  return ok(exitCodes.includes(1) ? 1 : Math.max(0, ...exitCodes));
}

async function runOne(audit: Audit, context: AuditContext, loaded: LoadedPolicy): Promise<AuditResult> {
  if ((audit.scheduled || audit.ofHistory) && !loaded.ok)
    return notRun("the config is refused", loaded.problems.map(withPlace), 2);
  if (audit.scheduled && !context.policy.asyncAudits) return notRun("rings.ring2_asyncAudits is false");
  try {
    return await (await audit.load())(context);
  } catch (error) {
    const problem = problemOrThrow(error);
    return notRun("the repository could not be read", [problem], 2);
  }
}

/** A full id needs no object, since the forge is the one that is asked about it. */
async function commitNamed(repo: Repo, name: string): Promise<Outcome<string>> {
  const isFullId = name.length === repo.emptyTree.length && /^[\da-f]+$/i.test(name);
  const id = (await repo.objects.commitId(name)) ?? (isFullId ? name.toLowerCase() : undefined);
  if (id !== undefined) return ok(id);
  return failure("usage", `--sha "${name}" names no commit in this clone.`, "Fetch it, or give its full id.");
}

function eventOf({ name }: Audit, result: AuditResult): EventBody {
  return {
    kind: "audit",
    event: "audited",
    audit: name,
    outcome: standingOf(result),
    findings: result.findings.length,
    payload: { codes: [...new Set(result.problems.map(({ code }) => code))] },
  };
}
