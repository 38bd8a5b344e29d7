import { type Message, ok } from "../../../../checks/kit/index.js";
import { problemOrThrow } from "../git/run.js";
import { definitionOf, isCommand } from "../policy/types.js";
import { digest } from "../system/digest.js";
import { pickEnv } from "../system/env.js";
import { once } from "../system/once.js";
import { VERSION } from "../system/self.js";
import { basisOf } from "./basis.js";
import { builtinsFor } from "./builtin/attempt.js";
import type { WorkerHost } from "./builtin/worker-host.js";
import { attemptCommand, type Surroundings } from "./command/attempt.js";
import { declares } from "./command/env.js";
import { messagesOf } from "./messages.js";
import type { PlannedCheck } from "./plan/check.js";
import type { Prepared } from "./plan/prepare.js";
import { repeatCommand } from "./repeat.js";
import { type Attempt, type CheckResult, endedAs } from "./results.js";
import type { Judge } from "./schedule.js";
import { verdictOf } from "./verdict.js";
import { afterWaiver } from "./waivers.js";

const ISSUE_VARIABLES = ["ISSUE_TITLE", "ISSUE_BODY", "ISSUE_LABELS", "CURRENT_MILESTONE_TITLE"];

/** Gives checks their verdicts on one state of the candidate. Call `save` when the round is over. */
export function judgeOf(
  run: Prepared,
  host: WorkerHost,
  around: Surroundings,
  interrupt: AbortSignal,
): { result: Judge; save(): void } {
  const allMessages = once(() => messagesOf(run));
  const builtins = builtinsFor(run, host, around.note, allMessages);

  async function attemptOf(planned: PlannedCheck, signal: AbortSignal): Promise<Attempt> {
    const { work, validates } = planned.check;
    const messages = validates === "message" ? await allMessages() : ok(undefined);
    if (!messages.ok) return endedAs({ kind: "cannot-judge", problem: messages.problem });
    const attempt = isCommand(work)
      ? await attemptCommand({ planned, work, run, messages: messages.value, signal }, around)
      : await builtins.attempt(planned, signal);
    return { ...attempt, fingerprint: attempt.fingerprint ?? fingerprintOf(planned, run, messages.value) };
  }

  async function result(planned: PlannedCheck, signal: AbortSignal): Promise<CheckResult> {
    const { check } = planned;
    const cancelled = endedAs({ kind: "cancelled" });
    const attempt = signal.aborted
      ? cancelled
      : await attemptOf(planned, signal).catch((error) => {
          // Ctrl-C also ends the git commands in flight, and their failure is then no news.
          const problem = problemOrThrow(error);
          return interrupt.aborted ? cancelled : endedAs({ kind: "cannot-judge", problem });
        });
    // Only the `pr` command has the body that was judged.
    const repeat =
      run.request.repeat ??
      (run.request.stage === "write"
        ? "add --validate-only to the same command"
        : repeatCommand(check.name, run));
    const definition = definitionOf(check);
    const version = digest(isCommand(check.work) ? definition : [definition, VERSION]);
    const fingerprint = attempt.fingerprint ?? fingerprintOf(planned, run);
    return {
      ...(await afterWaiver(verdictOf(planned, attempt, { repeat, signal: interrupt.reason }), run)),
      version,
      fingerprint,
      basis: basisOf(check, run, [version, fingerprint]),
    };
  }

  return { result, save: builtins.save };
}

/** A digest of content and never of commit ids, so that it survives a reword and a rebase. */
function fingerprintOf(
  { check, files }: PlannedCheck,
  { snapshot, request }: Prepared,
  messages?: Message[],
): string {
  const body = declares(check, "PR_BODY") ? request.env.PR_BODY : undefined;
  const issue = check.validates === "issue" ? [pickEnv(request.env, ISSUE_VARIABLES)] : [];
  return digest([files ?? snapshot.tree, body, messages?.map(({ text }) => text), ...issue]);
}
