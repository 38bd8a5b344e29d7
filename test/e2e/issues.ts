import { type GitHubOptions, startGitHub } from "../support/github/index.js";
import { type Repo, tempRepo } from "../support/repo.js";

export const TITLE = "Fix(queue): retry failed jobs";
export const TASK = "## Objectives\nO1. A failed job is tried again.\n\n## Surface\nin: libs\nout: none\n";
export const BROKEN = TASK.replace("O1", "O2");

/** A clone with a folder `libs`, and the loopback GitHub that it speaks to. */
export async function project({ config, files, ...options }: GitHubOptions & { config?; files? } = {}) {
  const repo = await tempRepo({ config, origin: false, files: { "libs/retry.js": "", ...files } });
  const github = await startGitHub(options);
  Object.assign(repo.env, github.env);
  return { repo, github };
}

/** `vinaya issue … --json`. `codes` are those of the findings, and `code` that of the error. */
export async function issue(repo: Repo, command: string, ...args: unknown[]) {
  const { exitCode, stdout, stderr } = await repo.vinaya("issue", command, "--json", ...args);
  const { data } = JSON.parse(stdout);
  const findings = data.checks?.flatMap(({ errors }) => errors) ?? [];
  return {
    exitCode,
    data,
    stderr,
    findings,
    codes: findings.map(({ code }) => code),
    code: data.error?.code,
  };
}
