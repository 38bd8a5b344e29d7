import { constants } from "node:os";
import { join } from "node:path";
import type { TestReceipt } from "../../../../checks/formats/test-receipts.js";
import {
  failure,
  type Outcome,
  ok,
  pathArgument,
  shellWord,
  shortList,
} from "../../../../checks/kit/index.js";
import { searchPath } from "../gate/command/env.js";
import { runProcess } from "../gate/command/subprocess.js";
import type { Ending } from "../gate/results.js";
import type { Repo } from "../git/repo.js";
import type { Outlet } from "../output/outlet.js";
import type { Policy } from "../policy/types.js";
import { now } from "../system/clock.js";
import { type Env, GIT_LOCATION_VARIABLES, hideTokens, omitEnv } from "../system/env.js";
import { isFolder } from "../system/files.js";
import { type StopSignal, signalExitCode } from "../system/interrupt.js";
import { type Bench, openBench } from "./bench.js";
import { contextFilesOf } from "./context-files.js";
import { storeReceipt } from "./receipts.js";
import { chooseSubject, type TestSubject } from "./subject.js";

interface TestRequest {
  argv: readonly string[];
  /** Relative to the root, which is the empty string. */
  cwd: string;
  paths: readonly string[];
  timeoutMs?: number;
  env: Env;
  /** Where the command's standard output goes. */
  output: Outlet;
  signal: AbortSignal;
  note(text: string): void;
}

export interface TestRun extends Omit<TestReceipt, "result" | "check"> {
  /** The last two say nothing about the tree, and leave no receipt. */
  result: TestReceipt["result"] | "not-started" | "cancelled";
  source: TestSubject["source"];
  place: "worktree" | "scratch";
  /** The files of the tree that the run changed. */
  changed: string[];
}

/** Set by npm for what it starts, and they lead back to the user's work tree. */
const NPM_LOCATIONS = ["INIT_CWD", "npm_config_local_prefix", "npm_package_json"];

/** Runs a command on the tree under test, and stores the receipt. */
export async function runTest(repo: Repo, policy: Policy, request: TestRequest): Promise<Outcome<TestRun>> {
  const { argv, cwd, env, signal, note } = request;
  const isContext = contextFilesOf(policy);
  const subject = await chooseSubject(repo, request.paths, isContext);
  if (!subject.ok) return subject;
  const { source, tree, bareTree } = subject.value;
  const bench = await openBench(repo, subject.value, policy, isContext);
  try {
    const place = bench.root === repo.root ? "worktree" : "scratch";
    if (!isFolder(join(bench.root, cwd))) {
      const hint = `Run it from another folder, or stage this one with: git add ${shellWord(pathArgument(join(repo.root, cwd)))}`;
      return failure("bad-path", `The tree under test has no folder ${cwd}.`, hint);
    }
    if (place === "scratch") {
      note(`Running in a scratch checkout, since the work tree differs in ${shortList(bench.differing)}.`);
    }
    const since = now();
    const ending = await runProcess({
      line: argv,
      cwd: join(bench.root, cwd),
      env: envAt(bench, place === "scratch", request),
      writes: false,
      passThrough: request.output,
      timeoutMs: request.timeoutMs,
      signal,
    });
    const durationMs = Math.round(now() - since);
    const changed = ending.kind === "cancelled" ? [] : await bench.changed();
    const { result, exitCode } = outcomeOf(ending, changed, signal.reason);
    const words = argv.map((word) => hideTokens(word, env));
    const ran = { argv: words, cwd, exitCode, durationMs, endedAt: new Date().toISOString() };
    if (result !== "cancelled" && result !== "not-started") {
      for (const id of new Set([bareTree, tree])) storeReceipt(repo, { tree: id, ...ran, result });
    }
    if (result === "failed" && bench.leftOut.length > 0) {
      note(
        `The scratch checkout lacks ${shortList(bench.leftOut)}, too large to copy. If the tests need it, list it under scratch.link in the config.`,
      );
    }
    return ok({ tree, ...ran, result, source, place, changed });
  } finally {
    bench.release();
  }
}

function envAt({ root }: Bench, isScratch: boolean, { env, cwd }: TestRequest): Record<string, string> {
  return {
    ...omitEnv(env, isScratch ? [...GIT_LOCATION_VARIABLES, ...NPM_LOCATIONS] : []),
    // pnpm would refuse to run in a copy of node_modules that it did not make.
    ...(isScratch && { PWD: join(root, cwd), pnpm_config_verify_deps_before_run: "false" }),
    PATH: searchPath(root, cwd, env.PATH),
  };
}

/** The exit codes are those that a shell and `timeout` give. A failure outranks `stale`, which would hide it. */
function outcomeOf(
  ending: Ending,
  changed: readonly string[],
  stoppedBy: StopSignal,
): Pick<TestRun, "result" | "exitCode"> {
  switch (ending.kind) {
    case "exited":
      if (ending.code !== 0) return { result: "failed", exitCode: ending.code };
      return { result: changed.length > 0 ? "stale" : "passed", exitCode: 0 };
    case "killed":
      return { result: "failed", exitCode: 128 + (constants.signals[ending.signal as NodeJS.Signals] ?? 0) };
    case "timeout":
      return { result: "timeout", exitCode: 124 };
    case "cancelled":
      return { result: "cancelled", exitCode: signalExitCode(stoppedBy) };
    default:
      return { result: "not-started", exitCode: "errno" in ending && ending.errno === "ENOENT" ? 127 : 126 };
  }
}
