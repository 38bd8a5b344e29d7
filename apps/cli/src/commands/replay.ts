import { failure, type Outcome, ok, type Problem } from "../../../../checks/kit/index.js";
import { withoutTokens } from "../output/hidden.js";
import { colorsFor, printJson, printProblem, say } from "../output/print.js";
import { showBar } from "../output/progress.js";
import { loadPolicy } from "../policy/load.js";
import { firstProblem } from "../policy/problems.js";
import type { Policy } from "../policy/types.js";
import { loadDraft } from "../replay/draft.js";
import { type Replay, replay } from "../replay/index.js";
import { MOST_SHOWN, renderReplay } from "../replay/text.js";
import { interruptible, signalExitCode } from "../system/interrupt.js";
import { inRepo } from "./in-repo.js";

interface Flags {
  config?: string;
  check?: string[];
  cache: boolean;
  verbose?: boolean;
  json?: boolean;
}

export function replayRange(range: string[], flags: Flags): Promise<number> {
  const { config, check: checks, cache, verbose = false, json = false } = flags;
  return inRepo(json, (repo) =>
    interruptible(async (signal) => {
      const { env } = process;
      const policy = misuse(range) ?? (await policyOf(repo.root, config));
      if (!policy.ok) return printProblem(policy.problem, { json });

      const repeatWith = [
        ...(config === undefined ? [] : ["--config", config]),
        ...(checks ?? []).flatMap((name) => ["--check", name]),
      ];
      const bar = showBar("commits");
      const asked = { repo, env, range, checks, cache, repeatWith, signal, onProgress: bar.update };
      const detailed = json || verbose ? undefined : MOST_SHOWN;
      const found = await replay({ ...asked, detailed, policy: policy.value }).finally(bar.stop);
      const interrupted = signal.aborted ? signalExitCode(signal.reason) : undefined;
      if (!found.ok) return printProblem(forDraft(found.problem, config), { json, exitCode: interrupted });

      const shown = withoutTokens(found.value, env);
      if (json) printJson({ range, policyVersion: policy.value.version, ...shown });
      else say("stdout", renderReplay(shown, colorsFor("stdout"), verbose));
      return interrupted ?? exitCodeOf(found.value, checks !== undefined);
    }),
  );
}

function misuse(range: readonly string[]): Outcome<never> | undefined {
  const option = range.find((word) => word.startsWith("-"));
  if (option === undefined) return undefined;
  return failure("usage", `${option} is an option, and no commit.`, "Name a range, such as main~20..main.");
}

async function policyOf(root: string, draft?: string): Promise<Outcome<Policy>> {
  const loaded = draft === undefined ? ok(await loadPolicy(root)) : await loadDraft(root, draft);
  if (!loaded.ok) return loaded;
  return loaded.value.ok
    ? ok(loaded.value.policy)
    : { ok: false, problem: firstProblem(loaded.value.problems) };
}

/** `vinaya check --plan` lists the policy on disk, and knows nothing of a draft. */
function forDraft(problem: Problem, draft?: string): Problem {
  if (draft === undefined || !problem.hint.includes("--plan")) return problem;
  return { ...problem, hint: `Name a check of ${draft}, or leave --check out to replay them all.` };
}

function exitCodeOf({ totals, checks, notReplayed }: Replay, named: boolean): number {
  if (totals.refused > 0) return 1;
  const unanswered = totals.unjudged > 0 || checks.length === 0 || (named && notReplayed.length > 0);
  return unanswered ? 2 : 0;
}
