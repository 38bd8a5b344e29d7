import { delimiter, join } from "node:path";
import { type Outcome, ok } from "../../../../../checks/kit/index.js";
import { copyIndex } from "../../git/index-tree.js";
import { formatPushedRefs } from "../../git/push.js";
import type { ResolvedCheck } from "../../policy/types.js";
import { bodyToJudge, fileToJudge } from "../../system/body-text.js";
import {
  type Env,
  GIT_LOCATION_VARIABLES,
  omitEnv,
  PROXY_VARIABLES,
  pickEnv,
  TOKEN_VARIABLES,
} from "../../system/env.js";
import { tempFile } from "../../system/temp.js";
import type { Prepared } from "../plan/prepare.js";
import { contextDocument } from "./context-file.js";

const WINDOWS = [
  ...["SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "TEMP", "TMP"],
  ...["USERPROFILE", "APPDATA", "LOCALAPPDATA"],
];

/** What every check receives, where it is set. */
export const BASELINE: readonly string[] = [
  ...["PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "CI"],
  ...PROXY_VARIABLES,
  ...(process.platform === "win32" ? WINDOWS : []),
];

/** Linux refuses a variable of 128 KiB, and Windows one of 32,767 characters. */
const MOST_VARIABLE_BYTES = process.platform === "win32" ? 30_000 : 120_000;

export interface CheckEnv {
  env: Record<string, string>;
  /** Required variables that are not set. A choice is given as `A|B`. */
  missing: string[];
  /** Variables that were too large to pass, and are given only as a file. */
  tooLarge: string[];
  /** What the check declared, with a file's content in place of its path. This goes into the cache's key. */
  given: Record<string, string>;
}

/** The caller's environment, or that part of it, overlaid with what the run has worked out. */
function runEnv({ request, facts }: Prepared, callers: Env = request.env): Env {
  return {
    ...callers,
    // On Windows the copy above has it as `Path`.
    PATH: request.env.PATH,
    VINAYA_COMMIT_HOOK: request.skipFull ? "1" : undefined,
    VINAYA_BRIEF_ISSUE: request.briefFor?.toString(),
    VINAYA_CONTEXT: undefined,
    VINAYA_PUSH_REFS: undefined,
    VINAYA_PUSH_REFS_FILE: undefined,
    BRANCH: facts.branch,
    BASE_SHA: facts.base?.id,
  };
}

/** Only what the check declares, drawn from `source`. */
function declared(check: ResolvedCheck, source: Env): Pick<CheckEnv, "env" | "missing"> {
  const env: Record<string, string> = {};
  const missing: string[] = [];
  for (const [name, rule] of Object.entries(check.env)) {
    const names = rule.kind === "anyOf" ? rule.names : [name];
    const found = rule.kind === "literal" ? { [name]: rule.value } : pickEnv(source, names);
    Object.assign(env, found);
    if (rule.kind !== "optional" && Object.keys(found).length === 0) missing.push(names.join("|"));
  }
  return { env, missing };
}

export function declares(check: ResolvedCheck, ...names: string[]): boolean {
  return Object.entries(check.env).some(([name, rule]) =>
    rule.kind === "anyOf"
      ? rule.names.some((one) => names.includes(one))
      : rule.kind !== "literal" && names.includes(name),
  );
}

/** The file may be a pipe, which only its first reader would find filled. */
const issueFiles = new WeakMap<Prepared["request"], Outcome<string>>();

/** `ISSUE_BODY`, else the file `ISSUE_BODY_FILE`, for a check that would be given it. */
function issueBody(check: ResolvedCheck, request: Prepared["request"]): Outcome<string | undefined> {
  const { ISSUE_BODY, ISSUE_BODY_FILE } = request.env;
  const wanted = declares(check, "ISSUE_BODY", "ISSUE_BODY_FILE");
  if (ISSUE_BODY !== undefined) return wanted || check.inheritEnv ? bodyToJudge(ISSUE_BODY) : ok(undefined);
  if (!wanted || !ISSUE_BODY_FILE) return ok(undefined);
  const body = issueFiles.get(request) ?? fileToJudge(ISSUE_BODY_FILE, "ISSUE_BODY_FILE");
  issueFiles.set(request, body);
  return body;
}

/** A built-in check asks its context for the pull request's body and the refs, so nothing is fetched here. */
export function builtinEnv(check: ResolvedCheck, run: Prepared): Outcome<Pick<CheckEnv, "env" | "missing">> {
  const body = issueBody(check, run.request);
  if (!body.ok) return body;
  const callers = declared(check, run.request.env).env;
  return ok(declared(check, { ...runEnv(run, callers), ISSUE_BODY: body.value }));
}

/** For a run in the tree at `root`. Fails when the check needs the pull request and the forge does not answer. */
export async function commandEnv(
  check: ResolvedCheck,
  run: Prepared,
  root: string,
): Promise<Outcome<CheckEnv>> {
  const { request, pullRequest, facts } = run;
  const supplied: Record<string, string | undefined> = {};
  const files: Record<string, string> = {};
  const contents: Record<string, string> = {};
  const tooLarge: string[] = [];
  const supply = (name: string, text: string | undefined): void => {
    if (text === undefined) return;
    const fits = Buffer.byteLength(text) <= MOST_VARIABLE_BYTES && !text.includes("\0");
    supplied[name] = fits ? text : undefined;
    // A shell's `read` passes over a last line that has no line end.
    files[`${name}_FILE`] = tempFile(name.toLowerCase(), name === "VINAYA_PUSH_REFS" ? `${text}\n` : text);
    if (declares(check, name, `${name}_FILE`)) contents[`${name}_FILE`] = text;
    if (!fits) tooLarge.push(name);
  };

  const bodyAtHand = check.inheritEnv && request.env.PR_BODY !== undefined;
  if (declares(check, "PR_BODY", "PR_BODY_FILE") || bodyAtHand) {
    const body = await pullRequest.body();
    if (!body.ok) return body;
    supply("PR_BODY", body.value);
  }
  const ofIssue = issueBody(check, request);
  if (!ofIssue.ok) return ofIssue;
  supply("ISSUE_BODY", ofIssue.value);
  if (declares(check, "VINAYA_PUSH_REFS", "VINAYA_PUSH_REFS_FILE") || check.inheritEnv) {
    supply("VINAYA_PUSH_REFS", facts.pushed && formatPushedRefs(facts.pushed));
  }
  if (declares(check, "PR_LABELS")) {
    const labels = await pullRequest.labels();
    if (!labels.ok) return labels;
    supplied.PR_LABELS = labels.value?.join(",");
  }
  if (declares(check, "VINAYA_CONTEXT")) {
    const context = await contextDocument(check, run);
    if (!context.ok) return context;
    contents.VINAYA_CONTEXT = JSON.stringify(context.value);
    supplied.VINAYA_CONTEXT = tempFile("context.json", JSON.stringify({ ...context.value, root }));
  }

  const source: Env = { ...runEnv(run), ...supplied, ...files };
  const own = declared(check, source);
  const inherited = check.inheritEnv
    ? omitEnv(source, [...TOKEN_VARIABLES, ...GIT_LOCATION_VARIABLES])
    : pickEnv(source, [...BASELINE, "VINAYA_COMMIT_HOOK"]);
  // A pass at commit stands for the push as well, so a cached check may not tell them apart unless it says so.
  if (check.inputs !== undefined) delete inherited.VINAYA_COMMIT_HOOK;
  const env = { ...inherited, ...files, ...own.env };
  // What a fixer changes is staged for it. Its own `git add` could take in unstaged edits, so that goes nowhere.
  if (check.fix && env.GIT_INDEX_FILE !== undefined) env.GIT_INDEX_FILE = copyIndex(request.repo);
  if (root !== request.repo.root) {
    for (const name of GIT_LOCATION_VARIABLES) delete env[name];
    // pnpm would refuse to run in a copy of node_modules that it did not make.
    env.pnpm_config_verify_deps_before_run = "false";
  }
  if (env.PWD !== undefined) env.PWD = join(root, check.cwd);
  env.PATH = searchPath(root, check.cwd, env.PATH);
  return ok({
    env,
    given: { ...own.env, ...contents },
    missing: own.missing.filter((name) => !tooLarge.includes(name)),
    tooLarge: tooLarge.filter((name) => declares(check, name) && !declares(check, `${name}_FILE`)),
  });
}

/** Where a project installs its own programs. A git hook activates no Python environment. */
export const PROJECT_BINS: readonly string[] = [
  "node_modules/.bin",
  ...[".venv", "venv"].map((venv) => `${venv}/${process.platform === "win32" ? "Scripts" : "bin"}`),
];

/** The programs of the check's folder and of each one above it in the repository come first. */
export function searchPath(root: string, cwd: string, path: string | undefined): string {
  const names = cwd.split("/").filter(Boolean);
  const folders = [...names.map((_, at) => names.slice(0, names.length - at)), []];
  const bins = folders.flatMap((folder) => PROJECT_BINS.map((bin) => join(root, ...folder, bin)));
  return [...bins, ...(path ? [path] : [])].join(delimiter);
}
