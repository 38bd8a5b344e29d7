import { readFileSync } from "node:fs";
import { stringify } from "yaml";
import { startGitHub } from "./github/index.js";
import { builtOnce, tempRepo } from "./repo.js";

export const STATE_FILE = ".git/vinaya/sessions/main.json";

/**
 * A clone on `branch` with the pack on and Vinaya's hooks installed, all of it pushed, and a loopback forge that
 * has the open Issue #1. `options` are the pack's. No session is open yet.
 */
export async function sessionRepo({
  options = {},
  config = {},
  files = {},
  branch = "feature",
  startForge = undefined,
} = {}) {
  const forge = await (startForge ?? startGitHub)();
  forge.addIssue({ title: "Retry failed webhooks" });
  const repo = await builtOnce(["session", options, config, files, branch], async () => {
    const repo = await tempRepo({ files, config: configWith(options, config), branch: "main" });
    const init = await repo.vinaya("init", "--yes");
    if (init.exitCode !== 0) throw new Error(init.all);
    const quiet = "git -c core.hooksPath=/dev/null";
    const steps = ["git add -A", `${quiet} commit -qm "Add Vinaya"`, `${quiet} push -q`];
    const pushed = await repo.sh(
      [...steps, ...(branch === "main" ? [] : [`git switch -qc ${branch}`])].join("\n"),
    );
    if (pushed.exitCode !== 0) throw new Error(pushed.all);
    return repo;
  });
  Object.assign(repo.env, forge.env);
  return { repo, forge };
}

/** The same, with an active session on Issue #1. */
export async function activeSession(setup = {}) {
  const { repo, forge } = await sessionRepo(setup);
  const started = await session(repo, "start", "--issue", "1");
  if (started.exitCode !== 0) throw new Error(JSON.stringify(started));
  return { repo, forge, id: started.id };
}

export function configWith(options, config = {}) {
  const pack = Object.keys(options).length > 0 ? options : true;
  return stringify({ ...config, packs: { ...config.packs, "work-session": pack } });
}

/** `vinaya session <command> --json …`: its `data`, with `exitCode` and the `codes` of its findings or its error. */
export async function session(repo, command, ...args) {
  const { exitCode, stdout, stderr } = await repo.vinaya("session", command, "--json", ...args);
  if (!stdout.startsWith("{")) throw new Error(`No JSON (exit ${exitCode}):\n${stdout}\n${stderr}`);
  const { data } = JSON.parse(stdout);
  const codes = data.error ? [data.error.code] : (data.findings ?? []).map(({ code }) => code);
  return { ...data, exitCode, codes };
}

export function storedSession(repo) {
  return JSON.parse(readFileSync(repo.path(STATE_FILE), "utf8"));
}

export function sessionEvents(repo, event = undefined) {
  return repo.events().filter((one) => one.kind === "session" && one.event === (event ?? one.event));
}
