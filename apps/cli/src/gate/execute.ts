import { failure, ok, shellWord } from "../../../../checks/kit/index.js";
import { coreChecks } from "../../../../checks/registry.js";
import type { Work } from "../policy/types.js";
import { digest } from "../system/digest.js";
import { hideTokens } from "../system/env.js";
import { once } from "../system/once.js";
import { VERSION } from "../system/self.js";
import { builtinEnv, declares } from "./check-env.js";
import type { Ports } from "./context.js";
import { type Message, messagesOf } from "./messages.js";
import type { PlannedCheck } from "./plan.js";
import { openPorts } from "./ports.js";
import type { Prepared } from "./prepare.js";
import { type Attempt, type CheckResult, endedAs } from "./results.js";
import { schedule } from "./schedule.js";
import { verdictOf } from "./verdict.js";
import type { WorkerHost } from "./worker-host.js";

/** Runs the checks of a plan and gives each its verdict. */
export function execute(run: Prepared, host: WorkerHost, interrupt: AbortSignal): Promise<CheckResult[]> {
  const { request, tree, facts, pullRequest } = run;
  const ports = openPorts({ repo: request.repo, tree, facts, forge: request.forge, body: pullRequest.body });
  const allMessages = once(() => messagesOf(run));

  async function runOne(planned: PlannedCheck, signal: AbortSignal): Promise<CheckResult> {
    const { check } = planned;
    const { work } = check;
    const messages = check.validates === "message" ? await allMessages() : ok(undefined);
    let attempt: Attempt;
    if (signal.aborted) attempt = endedAs({ kind: "cancelled" });
    else if (!messages.ok) attempt = endedAs({ kind: "cannot-judge", problem: messages.problem });
    else if (work.kind === "builtin") attempt = await runBuiltin(planned, work, signal);
    else
      attempt = await (await import("./command.js")).runCommand(planned, work, run, messages.value, signal);

    const result = verdictOf(planned, attempt, {
      repeat: repeatCommand(check.name, run),
      signal: interrupt.reason,
    });
    const { state: _state, source: _source, ...definition } = check;
    const version = digest(work.kind === "builtin" ? [definition, VERSION] : definition);
    const fingerprint = fingerprintOf(planned, run, messages.ok ? messages.value : undefined);
    return withoutTokens({ ...result, version, fingerprint }, run);
  }

  async function runBuiltin(
    { check }: PlannedCheck,
    { options, configured }: Work & { kind: "builtin" },
    signal: AbortSignal,
  ): Promise<Attempt> {
    const { env, missing } = builtinEnv(check, run);
    if (missing.length > 0) return endedAs({ kind: "missing-env", names: missing });
    const granted: Ports = { ...ports };
    if (!declares(check, "PR_BODY", "PR_BODY_FILE")) granted.body = async () => ok(undefined);
    if (!coreChecks.find(({ name }) => name === check.name)?.usesForge) {
      granted.forge = async () => failure("forge-none", "This check has no forge.", "Declare usesForge.");
    }
    return host.run({
      check: check.name,
      facts,
      grant: { include: check.include, exclude: check.exclude, env, options, configured },
      seesPush: declares(check, "VINAYA_PUSH_REFS"),
      ports: granted,
      timeoutMs: check.timeoutMs,
      signal,
    });
  }

  return schedule(run.plan, runOne, request, interrupt);
}

/** A digest of content and never of commit ids, so that it survives a reword and a rebase. */
function fingerprintOf({ check, files }: PlannedCheck, run: Prepared, messages?: Message[]): string {
  const { snapshot, request } = run;
  const content = files ?? snapshot.tree;
  const body = declares(check, "PR_BODY") ? request.env.PR_BODY : undefined;
  return digest([content, body, messages?.map(({ text }) => text)]);
}

function repeatCommand(name: string, { request, subject, snapshot }: Prepared): string {
  const words = ["vinaya", "check", name];
  if (request.messageFile !== undefined) words.push("--message-file", request.messageFile);
  else if (snapshot.kind !== "commit") words.push(snapshot.kind === "index" ? "--staged" : "--worktree");
  if (request.base !== undefined) words.push("--base", request.base);
  if (request.allFiles) words.push("--all-files");
  const command = words.map(shellWord).join(" ");

  const { branch } = request.repo;
  const judged =
    subject.candidate.kind === "commit" && subject.candidate.name !== "HEAD" ? snapshot.head?.id : undefined;
  if (judged === undefined || judged === request.repo.refs.get(`refs/heads/${branch}`)) return command;
  const local = /^refs\/heads\/(.+)/.exec(subject.push?.ref.localRef ?? "")?.[1];
  return `git switch ${local === undefined ? `--detach ${judged}` : shellWord(local)} && ${command}`;
}

function withoutTokens(result: CheckResult, { request: { env } }: Prepared): CheckResult {
  const errors = result.errors.map((finding) => ({
    ...finding,
    message: hideTokens(finding.message, env),
    agent_recovery_prompt: hideTokens(finding.agent_recovery_prompt, env),
  }));
  return { ...result, errors, output: result.output && hideTokens(result.output, env) };
}
