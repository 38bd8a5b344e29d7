import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { barePath } from "../install.js";
import { tempRepo, vinayaBin } from "../repo.js";

/** Installs this build where a package manager would. */
export const SETUP = `mkdir -p node_modules/.bin\nln -s '${vinayaBin}' node_modules/.bin/vinaya`;

/** A team whose `main` has the config and what `init` makes of it, with `change` pushed on `feature`. */
export async function teamWith({ ci = {}, ...config }, { files = {}, change = {} } = {}) {
  const repo = await tempRepo({
    branch: "main",
    files: { ".gitignore": "node_modules\n", ...files },
    config: { ...config, ci: { runOnPush: true, setup: SETUP, ...ci } },
  });
  await repo.vinaya("init", "--yes", "--no-install");
  await repo.git("add", "-A");
  const base = await repo.commit({}, "Add Vinaya");
  await repo.git("switch", "-c", "feature");
  const head = await repo.commit(change);
  await repo.git("push", "origin", "main", "feature");
  const origin = repo.path("../origin.git");
  const PATH = await barePath(repo, "node", "bash", "mkdir", "ln", "mv", "cp", "seq");

  /** A fresh machine, with a clone at `commit` and no Vinaya. */
  async function machine(commit, { shallow = false } = {}) {
    const runner = repo.at(join(mkdtempSync(join(repo.sandbox, "machine-")), "work"));
    const script = `git init -q "$TO"; cd "$TO"; git remote add origin "file://$FROM"
      ${shallow ? "" : "git fetch -q origin"}
      git fetch -q ${shallow ? "--depth 1" : ""} origin "$COMMIT"; git switch -q --detach FETCH_HEAD`;
    const cloned = await repo.sh(script, { env: { TO: runner.dir, FROM: origin, COMMIT: commit } });
    if (cloned.exitCode !== 0) throw new Error(cloned.all);
    runner.env = { ...repo.env, PATH };
    return runner;
  }
  return { repo, origin, base, head, machine };
}

/** Whether each job that started has passed. */
export function passes(jobs) {
  return Object.fromEntries(Object.entries(jobs).map(([name, job]) => [name, job.passed]));
}
