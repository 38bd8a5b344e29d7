import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statfsSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { serialize } from "node:v8";
import { onTestFinished } from "vitest";
import { stringify } from "yaml";
import { copyOf } from "./folder-copy.js";
import { start } from "./process.js";

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));
export const vinayaBin = join(projectRoot, "dist/vinaya.cjs");

/** The flags of the pre-commit hook. */
export const COMMIT = ["--diff-only", "--local", "--skip-full"];

/** Git's housekeeping is off, since it is one more process after each commit and push. */
const GIT_CONFIG = `[user]
name = Test
email = test@example.com
[init]
defaultBranch = main
[gc]
auto = 0
[maintenance]
auto = false
[receive]
autoGC = false
`;

/** Git is quicker in memory. A container's /dev/shm is often small, or runs no scripts. */
function scratchRoot() {
  if (process.env.TMPDIR || process.platform !== "linux") return tmpdir();
  const runsScripts = /^\S+ \/dev\/shm tmpfs (?!.*noexec)/m.test(readFileSync("/proc/mounts", "utf8"));
  const room = runsScripts ? statfsSync("/dev/shm") : { bavail: 0, bsize: 0 };
  return room.bavail * room.bsize > 2 ** 31 ? "/dev/shm" : tmpdir();
}
const SCRATCH = scratchRoot();

/** A folder that is removed when the test ends. */
export function tempDir() {
  const dir = realpathSync(mkdtempSync(join(SCRATCH, "vinaya-test-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  return dir;
}

/** A user's environment: its own HOME, `vinaya` on PATH, and nothing from the machine that runs the tests. */
export function userEnv(sandbox) {
  const home = join(sandbox, "home");
  for (const folder of ["home", "bin", "tmp"]) mkdirSync(join(sandbox, folder), { recursive: true });
  symlinkSync(vinayaBin, join(sandbox, "bin/vinaya"));
  // The command starts quicker with its compiled code, so the tests share that and nothing else.
  const cache = join(home, process.platform === "darwin" ? "Library/Caches" : ".cache", "vinaya");
  const code = join(projectRoot, "node_modules/.cache/vinaya-code");
  for (const folder of [cache, code]) mkdirSync(folder, { recursive: true });
  symlinkSync(code, join(cache, "code"));
  // A real `gh` on the machine must never be asked for its token.
  writeFileSync(join(sandbox, "bin/gh"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  writeFileSync(join(home, ".gitconfig"), GIT_CONFIG);
  const machinePath = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((dir) => !dir.includes("node_modules"));
  return {
    PATH: [join(sandbox, "bin"), dirname(process.execPath), ...machinePath].join(delimiter),
    HOME: home,
    TMPDIR: join(sandbox, "tmp"),
    LANG: "C.UTF-8",
    GIT_CONFIG_NOSYSTEM: "1",
  };
}

/**
 * A work tree, driven as a user would drive it. `run`, `git`, `vinaya` and `check` take an optional last
 * argument of options (`env`, `input`, `cwd`); `repo.env` applies to every call.
 */
export class Repo {
  constructor(
    public dir,
    public sandbox,
    public env,
  ) {}

  /** Never rejects: look at `exitCode`, `stdout`, `stderr` and `all`. */
  run(program, ...rest) {
    const options = typeof rest.at(-1) === "object" ? rest.pop() : {};
    return start(program, rest, { cwd: this.dir, ...options, env: { ...this.env, ...options.env } });
  }

  /** Set-up with git: gives its output, and throws if it fails. Use `run("git", …)` to see a refusal. */
  async git(...args) {
    const result = await this.run("git", ...args);
    if (result.exitCode !== 0) throw new Error(`git ${args.join(" ")} failed:\n${result.all}`);
    return result.stdout;
  }

  sh(script, options = {}) {
    return this.run("sh", "-ec", script, options);
  }

  vinaya(...args) {
    return this.run(process.execPath, vinayaBin, ...args);
  }

  /** `vinaya check --json …`. `status`, `errors` and `codes` are those of the first check; see also `by`. */
  async check(...args) {
    const { exitCode, stdout, stderr } = await this.vinaya("check", "--json", ...args);
    if (!stdout.startsWith("{")) throw new Error(`No JSON (exit ${exitCode}):\n${stdout}\n${stderr}`);
    const { data } = JSON.parse(stdout);
    const first = data.checks?.[0];
    return {
      exitCode,
      stderr,
      data,
      checks: data.checks,
      by: Object.fromEntries((data.checks ?? []).map((check) => [check.name, check])),
      status: first?.status,
      errors: first?.errors,
      codes: first?.errors?.map((finding) => finding.code),
    };
  }

  path(file) {
    return join(this.dir, file);
  }

  /** A value is text, bytes, `null` to delete, `{ link }`, `{ script }` (mode 755) or, otherwise, JSON. */
  write(files) {
    for (const [file, value] of Object.entries(files)) {
      const path = this.path(file);
      mkdirSync(dirname(path), { recursive: true });
      if (value === null) rmSync(path, { recursive: true });
      else if (typeof value === "string" || value instanceof Uint8Array) writeFileSync(path, value);
      else if (value.link !== undefined) symlinkSync(value.link, path);
      else if (value.script !== undefined) {
        writeFileSync(path, value.script);
        chmodSync(path, 0o755);
      } else writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);
    }
  }

  read(file) {
    return readFileSync(this.path(file), "utf8");
  }

  exists(file) {
    return existsSync(this.path(file));
  }

  async stage(files) {
    this.write(files);
    await this.git("--literal-pathspecs", "add", "-A", "--", ...Object.keys(files));
  }

  /** Commits past the hooks, and gives the commit's id. */
  async commit(files = {}, message = "Change") {
    this.write(files);
    // A shell starts git more cheaply than Node does.
    const script = `[ $# = 0 ] || git --literal-pathspecs add -A -- "$@"
      git commit -q --no-verify --allow-empty -m "$0" >&2
      git rev-parse HEAD`;
    const result = await this.run("sh", "-ec", script, message, ...Object.keys(files));
    if (result.exitCode !== 0) throw new Error(`The commit failed:\n${result.all}`);
    return result.stdout;
  }

  /** The same user in another folder, such as a linked worktree or a second clone. */
  at(dir) {
    return new Repo(dir, this.sandbox, this.env);
  }

  events() {
    const folder = this.path(".git/vinaya/events");
    if (!existsSync(folder)) return [];
    const lines = readdirSync(folder).flatMap((file) => readFileSync(join(folder, file), "utf8").split("\n"));
    return lines.filter(Boolean).map((line) => JSON.parse(line));
  }
}

/** A new user, whose folder `repo` is yet to be made. */
function newUser() {
  const sandbox = tempDir();
  return new Repo(join(sandbox, "repo"), sandbox, userEnv(sandbox));
}

/** A repository with no commit and no remote. */
export async function emptyRepo() {
  const repo = newUser();
  mkdirSync(repo.dir);
  await repo.git("init", "-q");
  return repo;
}

const setUps = new Map();
/** A set-up with more in it than this is seldom asked for twice. */
const LONGEST_RECIPE = 20_000;

/**
 * The repository that `build` makes. Later calls with the same `recipe` get a copy of the work tree and of
 * `origin`, so `build` must depend on nothing else, and change nothing else.
 */
export async function builtOnce(recipe, build) {
  const key = serialize(recipe).toString("latin1");
  if (!setUps.has(key)) {
    const repo = await build();
    if (key.length <= LONGEST_RECIPE) setUps.set(key, copyOf(repo.sandbox, ["repo", "origin.git"]));
    return repo;
  }
  const repo = newUser();
  setUps.get(key)(repo.sandbox);
  // The index knows files by their inodes and times.
  await repo.git("-c", "core.hooksPath=/dev/null", "update-index", "-q", "--refresh");
  return repo;
}

/**
 * A clone as a team member has it: `files` and `config` are on `main`, which is pushed to a bare `origin`
 * and is its default branch, and `branch` is checked out. `origin: false` leaves the remote out.
 */
export function tempRepo({ files = {}, config = undefined, branch = "feature", origin = true } = {}) {
  return builtOnce({ files, config, branch, origin }, async () => {
    const repo = newUser();
    repo.write({ "README.md": "# Shop\n", ...files });
    if (config !== undefined) {
      repo.write({ "vinaya.config.yaml": typeof config === "string" ? config : stringify(config) });
    }
    const steps = ["git init -q", "git add -A", "git commit -qm Start"];
    if (origin) {
      steps.push(
        "git init -q --bare --template= ../origin.git",
        'git remote add -m main origin "${PWD%/*}/origin.git"',
        "git push -qu origin main",
      );
    }
    if (branch !== "main") steps.push('git switch -qc "$BRANCH"');
    const result = await repo.sh(steps.join("\n"), { env: { BRANCH: branch } });
    if (result.exitCode !== 0) throw new Error(result.all);
    return repo;
  });
}
