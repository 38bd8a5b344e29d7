import { basename, relative, sep } from "node:path";
import { commandLine, isAccepted } from "../../../../checks/formats/test-receipts.js";
import { type Problem, shellWord, shortList } from "../../../../checks/kit/index.js";
import { type EventBody, openEventLog } from "../events/log.js";
import { fromCwd } from "../git/listed-paths.js";
import { printJson, printProblem, say } from "../output/print.js";
import { plain } from "../output/text.js";
import { loadPolicy } from "../policy/load.js";
import { firstProblem } from "../policy/problems.js";
import { acceptedBy, hasSessions, settingsOf } from "../policy/sessions.js";
import type { Policy } from "../policy/types.js";
import { interruptible, signalExitCode } from "../system/interrupt.js";
import { runTest, type TestRun } from "../testing/run.js";
import { inRepo } from "./in-repo.js";

interface Flags {
  path?: string[];
  timeout?: number;
  json?: boolean;
}

const TREES = {
  paths: "the tree of the listed files",
  staged: "the staged tree",
  worktree: "the working tree",
};

const INTERRUPTED = {
  code: "interrupted",
  message: "Interrupted. No receipt was stored.",
  hint: "Run the command again.",
};

const note = (text: string): void => say("stderr", `vinaya: ${plain(text)}`);

export function test(argv: string[], flags: Flags): Promise<number> {
  const { path: paths = [], timeout, json = false } = flags;
  return inRepo(json, (repo) =>
    interruptible(async (signal) => {
      const { env } = process;
      const loaded = await loadPolicy(repo.root);
      if (!loaded.ok) return printProblem(firstProblem(loaded.problems), { json });
      const { policy } = loaded;
      const cwd = relative(repo.root, process.cwd()).split(sep).join("/");
      const output = json ? "stderr" : "stdout";
      const timeoutMs = timeout && timeout * 1000;
      // Ctrl-C also ends the git commands in flight, and their failure is then no news.
      const ran = await runTest(repo, policy, {
        argv,
        cwd,
        paths: paths.map((path) => fromCwd(repo, path)),
        timeoutMs,
        env,
        output,
        signal,
        note,
      }).catch((error) => (signal.aborted ? undefined : Promise.reject(error)));
      if (ran === undefined)
        return printProblem(INTERRUPTED, { json, exitCode: signalExitCode(signal.reason) });
      if (!ran.ok) return printProblem(ran.problem, { json });

      const run = ran.value;
      const subject = {
        sha: await repo.objects.commitId("HEAD").catch(() => undefined),
        branch: repo.branch,
      };
      const warning = openEventLog(repo, env, "test").append([eventOf(run)], subject, policy.logs);
      if (warning !== undefined) note(warning);
      if (run.result === "not-started")
        return printProblem(startProblem(run, flags), { json, exitCode: run.exitCode });
      for (const line of [verdictOf(run), ...uncounted(run, policy)]) note(line);
      if (json) printJson(run);
      return run.exitCode;
    }),
  );
}

/** Arguments may hold secrets, and so may a first word that is no program, such as `KEY=value`. */
function eventOf({
  argv: [program = ""],
  tree,
  source,
  place,
  result,
  exitCode,
  durationMs,
}: TestRun): EventBody {
  const isProgram = result !== "not-started" && result !== "cancelled";
  return {
    kind: "test",
    event: "run",
    program: isProgram ? basename(program) : undefined,
    ...{ tree, source, place, result, exit_code: exitCode, duration_ms: durationMs },
  };
}

function verdictOf({ result, source, tree, exitCode, durationMs, changed }: TestRun): string {
  const where = `on ${TREES[source]} ${tree.slice(0, 12)} after ${(durationMs / 1000).toFixed(1)} s`;
  if (result === "passed") return `Passed ${where}.`;
  if (result === "timeout") return `Timed out ${where}.`;
  if (result === "failed") return `Failed with exit ${exitCode} ${where}.`;
  if (result !== "stale") return "Interrupted. No receipt was stored.";
  return `Stale ${where}: the run changed ${shortList(changed)}, so it does not count. Make that change yourself, or have git ignore and untrack the file, and test again.`;
}

function uncounted(run: TestRun, policy: Policy): string[] {
  const accepted = acceptedBy(settingsOf(policy));
  if (!hasSessions(policy) || run.result !== "passed" || isAccepted(run, accepted)) return [];
  const counted = [
    ...accepted.commands.map(commandLine),
    ...accepted.checks.map((name) => `the check ${name}`),
  ];
  return [`This command does not count for test-before-commit, which takes ${shortList(counted)}.`];
}

function startProblem({ argv, exitCode, place }: TestRun, { path = [], timeout }: Flags): Problem {
  const [program = ""] = argv;
  const problem = (cause: string, hint: string): Problem => ({
    code: "test-not-started",
    message: `${program} ${cause}.`,
    hint,
  });
  if (exitCode !== 127)
    return problem("cannot be run", `If it is a script, run chmod +x ${shellWord(program)} and stage it.`);
  const noShell = "is no program, and no shell reads the command";
  if (/^\w+=/.test(program)) return problem(noShell, "Set the variable ahead of vinaya on the command line.");
  if (argv.length === 1 && /\s/.test(program)) {
    const line = /^[\w ./:=-]+$/.test(program) ? program : `sh -c ${shellWord(program)}`;
    const kept = [...path.flatMap((one) => ["--path", one]), ...(timeout ? ["--timeout", `${timeout}`] : [])];
    return problem(noShell, `Run: ${commandLine(["vinaya", "test", ...kept])} -- ${line}`);
  }
  if (!program.includes("/"))
    return problem("is not in node_modules/.bin or on PATH", "Install it, or correct its name.");
  const where = place === "scratch" ? " in the tree under test" : "";
  return problem(
    `was not found${where}`,
    "Check its path and its #! line, and that it is staged and has LF line ends.",
  );
}
