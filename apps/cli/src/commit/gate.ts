import { type Finding, type Outcome, ok } from "../../../../checks/kit/index.js";
import type { ForgeClient } from "../forge/port.js";
import { type CheckResult, toWire, type WireFinding } from "../gate/results.js";
import { runGate } from "../gate/run-gate.js";
import type { Repo } from "../git/repo.js";
import { Git } from "../git/run.js";
import { scanPrivacy } from "../memory/privacy.js";
import type { Policy } from "../policy/types.js";
import { judgeEvidence, testCommand } from "./evidence.js";
import type { CommitRequest, Sitting, Subject } from "./request.js";
import { type Ending, ending, ownFindings } from "./result.js";
import type { Review } from "./review.js";
import { commitSettings } from "./settings.js";

interface Verdict {
  refuses: boolean;
  findings: WireFinding[];
}

/** Gives the refusal, if there is one. */
export async function passGate(
  { repo, forge, screen, known }: Sitting,
  { draft, expect, snapshot }: CommitRequest,
  { review, policy, runs }: Subject,
  message: string,
): Promise<Ending | undefined> {
  // Other findings quote the message, so they wait until it holds nothing private.
  const leaks = await privacyFindings(repo, policy, message);
  if (leaks.length > 0) return { status: "refused", findings: leaks };
  known.shown = { review, message };
  if (expect !== undefined && expect.trim().toLowerCase() !== known.reviewId) {
    return ending("refused", {
      code: "review-stale",
      message: "The branch, its head, the files or the message are not those that were reviewed.",
      hint: "Review it again with --dry-run, and give --expect the id that it prints.",
    });
  }
  const evidence = judgeEvidence(
    runs,
    { root: repo.root, review, message, snapshot },
    commitSettings(policy),
  );
  const unrun = draft && "parts" in draft && draft.parts.fromRuns && runs.latest.length === 0;
  const own = ownFindings([...evidence.findings, ...(unrun ? [noRuns(repo.root, review)] : [])]);
  const verdict = await judgeMessage(repo, forge, review, message);
  if (!verdict.ok) return { status: "refused", findings: [toWire("commit", verdict.problem), ...own] };
  if (verdict.value.refuses || own.length > 0)
    return { status: "refused", findings: [...verdict.value.findings, ...own] };
  known.excused = evidence.excused;
  screen.warn(verdict.value.findings);
  return undefined;
}

function noRuns(root: string, review: Review): Finding {
  const hint = `Leave out --from-runs, or record a run first: ${testCommand(root, review)}`;
  return { code: "no-runs", message: "No run is recorded on the files as they are now.", hint };
}

async function privacyFindings(repo: Repo, policy: Policy, text: string): Promise<WireFinding[]> {
  const place = { root: repo.root, env: process.env, policy };
  const found = await scanPrivacy(place, { label: "The commit message", text });
  return found.map(({ code, message, hint, line }) => toWire("privacy", { code, message, hint, line }));
}

/** Asks the policy's message checks, which see the reviewed tree as if it were staged. */
async function judgeMessage(
  repo: Repo,
  forge: ForgeClient,
  { index, position }: Review,
  text: string,
): Promise<Outcome<Verdict>> {
  const git = new Git(repo.root, { ...repo.git.env, GIT_INDEX_FILE: index });
  const report = await runGate({
    repo: { ...repo, git, indexFile: index, branch: position.branch ?? undefined },
    env: process.env,
    forge,
    select: { kind: "among", names: [], messages: true },
    stage: "commit-msg",
    local: true,
    message: { text, edited: false, cleanup: "verbatim", amending: false },
    repeat: "give --dry-run to the same vinaya commit",
  });
  if (!report.ok) return report;
  const findings = report.value.runs.flatMap(({ results }) => results.flatMap(findingsOf));
  return ok({ refuses: report.value.exitCode !== 0, findings });
}

/** An advisory check only warns, and what a command printed is often all that explains its refusal. */
function findingsOf({ errors, refuses, output = "" }: CheckResult): WireFinding[] {
  return errors.map((finding, at) => ({
    ...finding,
    severity: refuses ? finding.severity : "warning",
    message: at === 0 ? `${finding.message}\n${output}`.trimEnd() : finding.message,
  }));
}
