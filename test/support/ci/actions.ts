// Runs a generated workflow as GitHub would: its own `run` steps for real, and its actions by imitation.
import { readFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import fastGlob from "fast-glob";
import { parse } from "yaml";
import { TOKEN } from "../github/index.js";
import { interpolate, starts } from "./expressions.js";

/**
 * Gives each job that started, by its name. `event` is the `github` context. `lose` names jobs whose
 * machine dies at once, and `artifacts` holds those of an earlier attempt.
 */
export async function runWorkflow(
  team,
  forge,
  file,
  event,
  { lose = [], artifacts = new Map(), env = {} } = {},
) {
  const workflow = parse(team.repo.read(`.github/workflows/${file}`));
  if (!(event.event_name in workflow.on)) throw new Error(`${file} does not answer ${event.event_name}.`);
  const github = {
    token: TOKEN,
    run_id: 7,
    run_attempt: 1,
    ...event,
    event: { repository: { default_branch: "main" }, ...event.event },
  };
  const [jobs, needs] = [{}, {}];
  for (const [id, job] of Object.entries(workflow.jobs)) {
    if (!starts(job, job.needs === undefined || needs[job.needs].result === "success", { github, needs }))
      continue;
    needs[id] = { result: "success" };
    for (const shard of job.strategy?.matrix.shard ?? [undefined]) {
      const contexts = { github, needs, matrix: { shard } };
      const name = interpolate(job.name, contexts);
      jobs[name] = lose.includes(name)
        ? { passed: false }
        : await runJob(job, contexts, { team, forge, artifacts, env });
      if (!jobs[name].passed) needs[id].result = "failure";
    }
  }
  return jobs;
}

async function runJob({ steps }, given, { team, forge, artifacts, env }) {
  const checkout = steps.find(({ uses }) => uses?.startsWith("actions/checkout@"));
  const { ref, "fetch-depth": depth } = interpolate(checkout?.with ?? {}, given);
  const runner = await team.machine(ref || given.github.sha, { shallow: depth !== "0" });
  const temp = runner.path("../temp");
  runner.write({ "../temp/path": "", "../temp/summary": "", "../temp/event": given.github.event });
  const github = { ...given.github, workspace: runner.dir };
  const contexts = { ...given, github, runner: { temp } };
  const machineEnv = {
    CI: "true",
    GITHUB_ACTIONS: "true",
    GITHUB_API_URL: forge.url,
    GITHUB_REPOSITORY: "acme/shop",
    GITHUB_EVENT_NAME: github.event_name,
    GITHUB_EVENT_PATH: join(temp, "event"),
    GITHUB_REF: github.ref,
    GITHUB_BASE_REF: github.base_ref ?? "",
    GITHUB_SHA: github.sha,
    GITHUB_WORKSPACE: runner.dir,
    GITHUB_PATH: join(temp, "path"),
    GITHUB_STEP_SUMMARY: join(temp, "summary"),
    RUNNER_TEMP: temp,
    ...env,
  };

  const job = { passed: true, log: "" };
  for (const step of steps) {
    if (!starts(step, job.passed, contexts)) continue;
    const inputs = interpolate(step.with ?? {}, contexts);
    if (step.run !== undefined) {
      const added = runner.read("../temp/path").split("\n").filter(Boolean);
      const PATH = [...added, env.PATH ?? [], runner.env.PATH].flat().join(delimiter);
      const options = { env: { ...machineEnv, ...interpolate(step.env ?? {}, contexts), PATH } };
      const { exitCode, all } = await runner.run("bash", "-ec", interpolate(step.run, contexts), options);
      job.passed &&= exitCode === 0;
      job.log += `${all}\n`;
    } else if (step.uses.startsWith("actions/cache@")) job.cacheKey = inputs.key;
    else if (step.uses.startsWith("actions/upload-artifact@")) upload(artifacts, inputs);
    else if (step.uses.startsWith("actions/download-artifact@")) download(artifacts, inputs, runner);
  }
  return { ...job, summary: runner.read("../temp/summary") };
}

function upload(artifacts, { name, path, overwrite }) {
  const files = fastGlob.sync(path, { dot: true }).map((file) => [basename(file), readFileSync(file)]);
  if (files.length === 0) return;
  if (artifacts.has(name) && overwrite !== "true")
    throw new Error(`The run already has an artifact ${name}.`);
  artifacts.set(name, Object.fromEntries(files));
}

function download(artifacts, { pattern, path }, runner) {
  for (const [name, files] of artifacts)
    if (name.startsWith(pattern.replace(/\*$/, ""))) runner.at(path).write(files);
}
