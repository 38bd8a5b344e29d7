// The tool `check`: a gate as its hook would run it, and the drafts.

import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { selectChecks } from "../gate/plan/select.js";
import type { GateRequest } from "../gate/request.js";
import type { GateReport, WireFinding } from "../gate/results.js";
import { runGate } from "../gate/run-gate.js";
import { type CheckJson, reportJson } from "../output/report.js";
import { placeOf } from "../output/terminal.js";
import { loadPolicy } from "../policy/load.js";
import type { CheckArguments } from "./protocol.js";

type Place = Pick<GateRequest, "repo" | "forge" | "env">;
type Question = Omit<GateRequest, "repo" | "forge">;

interface CheckAnswer {
  ok: boolean;
  findings: WireFinding[];
  checks: Pick<CheckJson, "name" | "status" | "skipReason" | "output">[];
  notes: string[];
}

export async function checkTool(place: Place, given: CheckArguments): Promise<Outcome<CheckAnswer>> {
  if (given.gate === "commit-msg" && given.message === undefined)
    return failure("usage", "The gate commit-msg was given no message.", "Give the draft as message.");
  const all = questionsOf({ ...place.env, VINAYA_HOST: "agent" }, given);
  const questions = given.checks ? await narrowed(place, all, given.checks) : ok(all);
  if (!questions.ok) return questions;
  const reports: GateReport[] = [];
  for (const question of questions.value) {
    const report = await runGate({ ...place, ...question });
    if (!report.ok) return report;
    const [refusal] = report.value.runs.flatMap((run) => (run.configRefused && run.results[0]?.errors) || []);
    if (refusal) {
      const message = [placeOf(refusal), refusal.message].filter(Boolean).join(": ");
      return failure(refusal.code ?? "config-invalid", message, refusal.agent_recovery_prompt);
    }
    if (report.value.interruptedBy) return failure("interrupted", "The run was stopped.", "Call it again.");
    reports.push(report.value);
  }
  return ok(answerOf(reports, given));
}

function questionsOf(env: Place["env"], { gate, message, prBody }: CheckArguments): Question[] {
  const common = {
    env,
    local: true,
    select: { kind: "all" },
    repeat: "call the tool check as before",
  } as const;
  const atCommit = gate === "pre-commit";
  const questions: Question[] = [];
  if (gate !== "commit-msg")
    questions.push({ ...common, stage: gate, diffOnly: atCommit, skipFull: atCommit });
  if (message !== undefined)
    questions.push({
      ...common,
      stage: "commit-msg",
      message: { text: message, edited: false, amending: false },
    });
  if (prBody !== undefined) {
    const select = { kind: "validates", subject: "body" } as const;
    questions.push({ ...common, env: { ...env, PR_BODY: prBody }, select, stage: "write" });
  }
  return questions;
}

/** A named check runs in each question that has it. One that none has runs in the gate, as `vinaya check` would run it. */
async function narrowed(
  place: Place,
  questions: Question[],
  names: readonly string[],
): Promise<Outcome<Question[]>> {
  const loaded = await loadPolicy(place.repo.root, place);
  // The run reports a refused config.
  if (!loaded.ok) return ok(questions);
  const chosen = await Promise.all(
    questions.map(async (question) => {
      const listed = await selectChecks(loaded.policy, question);
      return names.filter((name) => listed.ok && listed.value.some((check) => check.name === name));
    }),
  );
  const others = names.filter((name) => !chosen.flat().includes(name));
  // It would pass without having read the draft.
  if (others.length > 0 && questions[0]?.stage === "commit-msg")
    return failure(
      "usage",
      `No check named "${others[0]}" judges these drafts.`,
      "Leave it out, or give another gate.",
    );
  chosen[0]?.push(...others);
  return ok(
    questions.flatMap((question, at): Question[] => {
      const own = chosen[at] ?? [];
      return own.length > 0 ? [{ ...question, select: { kind: "names", names: own } }] : [];
    }),
  );
}

function answerOf(reports: readonly GateReport[], { message, prBody }: CheckArguments): CheckAnswer {
  const documents = reports.map(reportJson);
  const checks = documents.flatMap((document) => document.checks);
  const judged = (stage: string): boolean =>
    documents.some((one) => one.stage === stage && one.checks.some(({ status }) => status !== "skipped"));
  const notes = documents.flatMap(({ runs }) => runs.flatMap((run) => run.notes));
  if (message !== undefined && !judged("commit-msg")) notes.push("No check judged the message.");
  if (prBody !== undefined && !judged("write")) notes.push("No check judged the body.");
  const findings = new Map(checks.flatMap(({ errors }) => errors).map((one) => [JSON.stringify(one), one]));
  return {
    ok: reports.every(({ exitCode }) => exitCode === 0),
    findings: [...findings.values()],
    checks: checks.map(({ name, status, skipReason, output }) => ({ name, status, skipReason, output })),
    notes: [...new Set(notes)],
  };
}
