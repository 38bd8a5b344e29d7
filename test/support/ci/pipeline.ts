// Runs the generated GitLab pipeline as a runner would: a job's lines in one shell, and `after_script` in another.
import { readFileSync } from "node:fs";
import fastGlob from "fast-glob";
import { parse } from "yaml";
import { evaluate } from "./expressions.js";

/** Gives each job that started, by its name. `lose` names jobs whose machine dies at once. */
export async function runPipeline(team, variables, { lose = [] } = {}) {
  const file = parse(team.repo.read(".gitlab/vinaya.gitlab-ci.yml"));
  const jobs = {};
  for (const [id, own] of Object.entries(file).filter(([id]) => !id.startsWith("."))) {
    const job = { ...file[own.extends], ...own };
    const rule = job.rules.find((rule) =>
      evaluate(rule.if.replaceAll("$", "env.").replaceAll('"', "'"), { env: variables }),
    );
    const needed = Object.values(jobs).filter((earlier) => job.needs.includes(earlier.id));
    if (rule === undefined || (rule.when !== "always" && needed.some(({ passed }) => !passed))) continue;
    for (let index = 1; index <= (job.parallel ?? 1); index++) {
      const name = job.parallel ? `${id} ${index}/${job.parallel}` : id;
      const env = {
        ...variables,
        ...job.variables,
        ...(job.parallel && { CI_NODE_INDEX: String(index), CI_NODE_TOTAL: String(job.parallel) }),
        CI_JOB_ID: String(Object.keys(jobs).length + 1),
      };
      jobs[name] = {
        id,
        ...(lose.includes(name) ? { passed: false } : await runJob(team, job, env, needed)),
      };
    }
  }
  return jobs;
}

async function runJob(team, job, variables, needed) {
  const runner = await team.machine(variables.CI_COMMIT_SHA, { shallow: variables.GIT_DEPTH !== "0" });
  for (const { artifacts = {} } of needed) runner.write(artifacts);
  const env = { CI: "true", GITLAB_CI: "true", CI_PROJECT_DIR: runner.dir, ...variables };
  const shell = (lines) => runner.run("bash", "-eo", "pipefail", "-c", lines.join("\n"), { env });
  const { exitCode, all } = await shell([...job.before_script, ...job.script]);
  await shell(job.after_script ?? []);

  const kept = exitCode === 0 || job.artifacts?.when === "always" ? (job.artifacts?.paths ?? []) : [];
  const paths = fastGlob.sync(
    kept.map((folder) => `${folder}**`),
    { cwd: runner.dir },
  );
  const reports = Object.entries(job.artifacts?.reports ?? {}).filter(([, path]) => runner.exists(path));
  return {
    passed: exitCode === 0,
    log: all,
    artifacts: Object.fromEntries(paths.map((path) => [path, readFileSync(runner.path(path))])),
    reports: Object.fromEntries(reports.map(([kind, path]) => [kind, runner.read(path)])),
  };
}
