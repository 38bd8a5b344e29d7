import { join } from "node:path";
import { startGitHub } from "../support/github/index.js";
import { tempRepo } from "../support/repo.js";

export const originOf = (repo) => join(repo.sandbox, "origin.git");

/** A clone on `main`, and a GitHub that answers it as it would answer Actions. */
export async function onGitHub(options = {}) {
  const repo = await tempRepo({ branch: "main", ...options });
  const github = await startGitHub({ origin: originOf(repo), actions: true });
  Object.assign(repo.env, github.env, { VINAYA_AUDIT_POLL_MS: "0" });
  return { repo, github };
}

export async function audit(repo, ...args) {
  const { exitCode, stdout, stderr } = await repo.vinaya("audit", "--json", ...args);
  if (!stdout.startsWith("{")) throw new Error(`No JSON (exit ${exitCode}):\n${stdout}\n${stderr}`);
  return { exitCode, stderr, ...JSON.parse(stdout).data };
}

export const codesOf = (data) => data.problems?.map(({ code }) => code);

/** The time so many days after the start of 2024. */
export const day = (days) => new Date(Date.UTC(2024, 0, 1 + days)).toISOString().replace(".000", "");

export function commitOn(repo, days, files = {}) {
  const dated = repo.at(repo.dir);
  dated.env = { ...repo.env, GIT_COMMITTER_DATE: day(days) };
  return dated.commit(files);
}

export async function shallowClone(repo) {
  await repo.git("clone", "-q", "--depth=1", `file://${originOf(repo)}`, "../shallow");
  return repo.at(join(repo.sandbox, "shallow"));
}
