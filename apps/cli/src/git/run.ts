import { type ChildProcessWithoutNullStreams, type StdioOptions, spawn, spawnSync } from "node:child_process";
import type { Socket } from "node:net";
import { type Problem, shellWord } from "../../../../checks/kit/index.js";
import type { Env } from "../system/env.js";
import { failedCall } from "../system/failed-call.js";
import { errorCode } from "../system/files.js";

/** Git could not do what it was asked. The command ends with the problem, and no stack trace. */
export class GitError extends Error {
  readonly fromGit = true;
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.problem = problem;
  }

  /** Each bundle has its own copy of this class, so an instance is known by its shape. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && "fromGit" in value;
  }
}

/** What to tell the user about an error that git or the system raised. Any other error is a bug. */
export function knownProblem(error: unknown): Problem | undefined {
  return error instanceof GitError ? error.problem : failedCall(error);
}

/** The same for a `catch` that lets bugs through. */
export function problemOrThrow(error: unknown): Problem {
  const problem = knownProblem(error);
  if (problem === undefined) throw error;
  return problem;
}

export interface GitOptions {
  input?: string | Uint8Array;
  env?: Env;
}

export interface GitResult {
  exitCode: number | null;
  stdout: Buffer;
  stderr: string;
}

/** Starts git in one folder with one environment. */
export class Git {
  readonly cwd: string;
  readonly env: Env;

  constructor(cwd: string, env: Env) {
    this.cwd = cwd;
    this.env = env;
  }

  start(args: readonly string[], env?: Env, stdio: StdioOptions = "pipe"): ChildProcessWithoutNullStreams {
    const child = spawn("git", args, {
      cwd: this.cwd,
      env: env ? { ...this.env, ...env } : this.env,
      stdio,
      windowsHide: true,
    });
    // Git may end before it has read its input; its exit code tells the story.
    child.stdin?.on("error", () => {});
    return child as ChildProcessWithoutNullStreams;
  }

  /** For a command whose exit code is an answer. */
  attempt(args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
    return new Promise((resolve, reject) => {
      const { input, env } = options;
      const stdio: StdioOptions = [input === undefined ? "ignore" : "pipe", "pipe", "pipe"];
      const child = this.start(args, env, stdio);
      const out: Buffer[] = [];
      const err: Buffer[] = [];
      child.stdout.on("data", (chunk: Buffer) => out.push(chunk));
      child.stderr.on("data", (chunk: Buffer) => err.push(chunk));
      child.on("error", (error) => reject(cannotStart(error)));
      child.on("close", (exitCode) =>
        resolve({ exitCode, stdout: Buffer.concat(out), stderr: Buffer.concat(err).toString() }),
      );
      if (input !== undefined) child.stdin.end(input);
    });
  }

  /**
   * For the few brief commands that a run starts with and can do nothing without. Waiting for one outright
   * takes less time than Node needs to set up the streams of a command that runs beside it.
   */
  atOnce(args: readonly string[], { input, env }: GitOptions = {}): GitResult {
    const options = {
      cwd: this.cwd,
      env: env ? { ...this.env, ...env } : this.env,
      input,
      maxBuffer: Infinity,
      windowsHide: true,
    };
    const { error, status, stdout, stderr } = spawnSync("git", args, options);
    // Git may end before it has read its input; its exit code tells the story.
    if (error !== undefined && errorCode(error) !== "EPIPE") throw cannotStart(error);
    return { exitCode: status, stdout, stderr: stderr.toString() };
  }

  /** Several such commands side by side. Node takes longer to start a process than a shell does, so it starts one. */
  allAtOnce<const C extends readonly (readonly string[])[]>(commands: C): { [At in keyof C]: GitResult };
  allAtOnce(commands: readonly (readonly string[])[]): GitResult[] {
    const lines = commands.map(
      (args, at) => `git ${args.map(shellWord).join(" ")} >&${at + 3} || echo failed &`,
    );
    const stdio: StdioOptions = ["ignore", "pipe", "ignore", ...commands.map(() => "pipe" as const)];
    const options = { cwd: this.cwd, env: this.env, stdio, maxBuffer: Infinity };
    const shell =
      process.platform === "win32"
        ? undefined
        : spawnSync("/bin/sh", ["-c", `${lines.join("\n")}\nwait`], options);
    // One at a time, each gives its own exit code and its own complaint.
    if (shell?.status !== 0 || shell.stdout.length > 0) return commands.map((args) => this.atOnce(args));
    return commands.map((_, at) => ({
      exitCode: 0,
      stdout: shell.output[at + 3] ?? Buffer.alloc(0),
      stderr: "",
    }));
  }

  async bytes(args: readonly string[], options?: GitOptions): Promise<Buffer> {
    const { exitCode, stdout, stderr } = await this.attempt(args, options);
    if (exitCode !== 0) throw gitFailed(args, stderr);
    return stdout;
  }

  /** The output without its last line end. */
  async text(args: readonly string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().replace(/\n$/, "");
  }

  /** The output of a command run with `-z`. */
  async fields(args: readonly string[], options?: GitOptions): Promise<string[]> {
    return (await this.bytes(args, options)).toString().split("\0").slice(0, -1);
  }
}

/**
 * A git that stays open for questions keeps Node alive only while it is awaited. Work that goes on beside a
 * failure may start one after the command has closed its own, and nobody is left to close that.
 */
export function setAwaited(child: ChildProcessWithoutNullStreams, awaited: boolean): void {
  for (const handle of [child, child.stdout as Socket, child.stderr as Socket])
    handle[awaited ? "ref" : "unref"]();
}

export function cannotStart(error: unknown): GitError {
  return new GitError({
    code: "git-missing",
    message: `Git could not be started (${errorCode(error) ?? "unknown cause"}).`,
    hint: "Install git 2.31 or later and put it on PATH.",
  });
}

export function gitFailed(args: readonly string[], stderr: string): GitError {
  const command = args.find((arg) => /^[a-z][a-z-]*$/.test(arg));
  return new GitError({
    code: "git-failed",
    message: `git ${command} failed: ${stderr.trim().split("\n").slice(-4).join("\n") || "it gave no reason"}`,
    hint: "Put right what git reports, then run this again.",
  });
}
