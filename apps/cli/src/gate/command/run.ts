import { join, posix } from "node:path";
import { type Message, pathArgument, type TreeEntry } from "../../../../../checks/kit/index.js";
import type { CommandWork } from "../../policy/types.js";
import { now } from "../../system/clock.js";
import { hideTokens } from "../../system/env.js";
import { statIfExists } from "../../system/files.js";
import { tempFile } from "../../system/temp.js";
import type { PlannedCheck } from "../plan/check.js";
import type { Prepared } from "../plan/prepare.js";
import { type Attempt, type Ending, endedAs, toWire } from "../results.js";
import { commandLines, type Fillings } from "./arguments.js";
import { Capture } from "./capture.js";
import { commandEnv } from "./env.js";
import { runProcess } from "./subprocess.js";

/** A configured command, and all that it needs in order to start. */
export interface CommandJob {
  planned: PlannedCheck;
  work: CommandWork;
  run: Prepared;
  messages?: readonly Message[];
  signal: AbortSignal;
}

/** Characters of output kept from each end where a program reads it, and not a person. */
const KEPT_TO_COMPARE = 2 * 1024 * 1024;

/** Runs a command in the tree at `root`: once for each batch of files, and for each message if it judges those. */
export async function runCommand(
  { planned, work, run, messages, signal }: CommandJob,
  root: string,
): Promise<Attempt> {
  const { check, files, tests } = planned;
  const prepared = await commandEnv(check, run, root);
  if (!prepared.ok) return endedAs({ kind: "cannot-judge", problem: prepared.problem });
  const { env, missing, tooLarge } = prepared.value;
  if (missing.length > 0) return endedAs({ kind: "missing-env", names: missing });

  const garbled = files?.find(({ path }) => path.includes("\uFFFD") && !statIfExists(join(root, path)));
  if (garbled !== undefined) {
    const message = `The name ${garbled.path} is not valid UTF-8, so it cannot be handed to a command.`;
    const problem = {
      code: "file-name-not-utf8",
      message,
      hint: "Rename the file, or list it under the check's exclude.",
    };
    return endedAs({ kind: "cannot-judge", problem });
  }

  const asArguments = (entries?: TreeEntry[]): string[] | undefined =>
    entries?.map(({ path }) =>
      pathArgument(check.cwd === "" ? path : posix.relative(`/${check.cwd}`, `/${path}`)),
    );
  const fillings: Fillings = {
    "{files}": asArguments(files),
    "{tests}": asArguments(tests),
    "{args}": run.request.hookArgs,
  };
  const starts = (messages ?? [undefined]).flatMap((message) => {
    const filled = message ? { ...fillings, "{message}": [tempFile("message", message.text)] } : fillings;
    return commandLines(work, filled).map((line) => ({ line, commit: message?.commit?.id.slice(0, 12) }));
  });

  const cwd = join(root, check.cwd);
  const capture = new Capture(run.request.away && KEPT_TO_COMPARE);
  const started = now();
  let ending: Ending = { kind: "exited", code: 0 };
  for (const { line, commit } of starts) {
    const before = capture.findings.length;
    const timeoutMs = check.timeoutMs - (now() - started);
    const last = await runProcess({ line, cwd, env, writes: check.fix, capture, timeoutMs, signal });
    const passed = last.kind === "exited" && last.code === 0;
    if (commit !== undefined) {
      for (const finding of capture.findings.slice(before)) finding.message = `${commit}: ${finding.message}`;
      if (!passed) capture.stdout(`(in the message of commit ${commit})\n`);
    }
    if (passed) continue;
    ending = last;
    // A batch that found something does not keep the later files from being judged.
    if (last.kind !== "exited" || !check.failCodes.includes(last.code)) break;
  }

  const warnings = tooLarge.map((name) =>
    toWire(check.name, {
      code: "variable-too-large",
      severity: "warning",
      message: `${name} does not fit in a variable, so the check got only ${name}_FILE.`,
      hint: `Have the check read the file ${name}_FILE, and declare that variable.`,
    }),
  );
  // The user knows nothing of a scratch checkout, and must never see a token.
  const shown = (text: string): string =>
    hideTokens(
      text.replaceAll(root, () => run.request.repo.root),
      run.request.env,
    );
  const findings = [...capture.findings, ...warnings].map((finding) => ({
    ...finding,
    message: shown(finding.message),
    agent_recovery_prompt: shown(finding.agent_recovery_prompt),
    file: finding.file?.replace(`${root}/`, ""),
  }));
  if (ending.kind === "not-started") ending.problem.message = shown(ending.problem.message);
  const durationMs = now() - started;
  const { malformed, cut } = capture;
  return { ending, findings, malformed, output: shown(capture.output()), cut: cut || undefined, durationMs };
}
