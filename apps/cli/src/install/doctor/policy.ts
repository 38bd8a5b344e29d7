import { delimiter, join, resolve } from "node:path";
import { stringsOf } from "../../../../../checks/formats/json.js";
import { counted, globMatcher, nameMatcher, shellWord } from "../../../../../checks/kit/index.js";
import { builtinChecks } from "../../../../../checks/registry.js";
import { searchPath } from "../../gate/command/env.js";
import { INSTALL_PROGRAM } from "../../gate/command/subprocess.js";
import type { Repo } from "../../git/repo.js";
import type { Policy, ResolvedCheck } from "../../policy/types.js";
import type { Env } from "../../system/env.js";
import { statIfExists } from "../../system/files.js";
import { findProgram } from "../../system/programs.js";
import { error, fine, type Item, itemOf, orElse, warning } from "./item.js";

export function configItems({ file, checks, off, localNote, warnings = [] }: Policy): Item[] {
  const count = counted(checks.length, "check");
  return [
    file === undefined
      ? fine("config-none", `There is no config, so the policy is the ${count} of the core.`)
      : fine("config-valid", `${file} is valid, and gives ${count}.`),
    ...checks
      .filter(({ name, state }) => state === "overridden" && builtinChecks.some((core) => core.name === name))
      .map(({ name }) =>
        warning(
          "check-replaced",
          `The config replaces the core check ${name} with a command.`,
          "If that is not meant, take run out of its entry, or name the command owner/name.",
        ),
      ),
    ...checks
      .filter(neverRuns)
      .map(({ name }) =>
        warning(
          "check-never-runs",
          `No hook and no CI job runs ${name}.`,
          "Give it a stage. A check with scope: full is skipped at commit, so it needs pre-push or ci.",
        ),
      ),
    ...warnings.map((problem) => itemOf("warning", problem)),
    ...off.map(({ name }) => fine("check-off", `The config switches ${name} off.`)),
    ...(localNote === undefined ? [] : [fine("config-local", localNote)]),
  ];
}

function neverRuns({ stages, scope, ownWorkflow, validates }: ResolvedCheck): boolean {
  return (
    !ownWorkflow &&
    validates === undefined &&
    stages.every((stage) => stage === "pre-commit" && scope === "full")
  );
}

/** A slip in one of these names would switch a guard off without a word. */
export function branchItems({ refs }: Repo, { baseBranches = [], checks }: Policy): Item[] {
  const branches = [...refs.keys()].map((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, ""));
  const guarded = checks.flatMap(({ work }) =>
    work.kind === "builtin" ? (stringsOf(work.options.protectedBranches) ?? []) : [],
  );
  return Object.entries({ baseBranches, protectedBranches: guarded }).flatMap(([key, names]) =>
    names
      .filter((name) => !branches.some(nameMatcher([name])))
      .map((name) =>
        warning(
          "branch-unmatched",
          `"${name}" in ${key} matches no branch of this clone.`,
          "Correct the name, or fetch the branch.",
        ),
      ),
  );
}

export function programItems(repo: Repo, { checks }: Policy, env: Env): Item[] {
  if (!checks.some(({ work }) => work.kind === "command" || work.kind === "shell")) return [];
  const faults = checks.flatMap((check) => programFault(repo, check, env) ?? []);
  return orElse(faults, fine("programs-found", "Every check's program is there."));
}

function programFault(repo: Repo, check: ResolvedCheck, env: Env): Item | undefined {
  const { name, work, cwd } = check;
  if (work.kind !== "command" && work.kind !== "shell") return undefined;
  const program = work.kind === "shell" ? "sh" : (work.words[0] ?? "");
  const folder = join(repo.root, cwd);
  if (statIfExists(folder) === undefined) {
    return error("cwd-missing", `${name} runs in ${cwd}, which does not exist.`, "Correct the check's cwd.");
  }
  const path = check.env.PATH?.kind === "literal" ? check.env.PATH.value : env.PATH;
  const search = searchPath(repo.root, cwd, path);
  if (findProgram(program, folder, search) !== undefined) return undefined;
  const files = (program.includes("/") ? ["."] : search.split(delimiter)).map((place) =>
    resolve(folder, place, program),
  );
  const unusable = files.find((file) => statIfExists(file)?.isFile());
  return unusable === undefined
    ? error("program-missing", `${name} runs ${program}, which cannot be found.`, INSTALL_PROGRAM)
    : error(
        "program-not-executable",
        `${name} runs ${program}, which is not executable.`,
        `Run: chmod +x ${shellWord(unusable)}`,
      );
}

export function globItems({ checks, alwaysRunTests }: Policy, files: readonly string[]): Item[] {
  const globs = [
    ...checks.flatMap(({ name, include }) =>
      include.map((glob) => ({ glob, place: `the include of ${name}` })),
    ),
    ...alwaysRunTests.map((glob) => ({ glob, place: "prePush.alwaysRun" })),
  ].filter(({ glob }) => !/^!(?!\()/.test(glob));
  if (globs.length === 0) return [];
  const faults = globs
    .filter(({ glob }) => !files.some(globMatcher([glob])))
    .map(({ glob, place }) =>
      warning("glob-unmatched", `"${glob}" in ${place} matches no file.`, "Correct the glob, or remove it."),
    );
  return orElse(faults, fine("globs-match", "Every glob that selects files matches some."));
}
