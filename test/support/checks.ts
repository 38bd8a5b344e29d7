import { existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { coreChecks } from "../../checks/registry.js";
import { tempRepo } from "./repo.js";

/** The checks that are on with no config. */
export const CORE_NAMES = coreChecks.filter(({ onlyWith }) => !onlyWith).map(({ name }) => name);

/** A config with these checks and no core ones. */
export function only(checks, rest = {}) {
  return { ...rest, checks: { ...Object.fromEntries(CORE_NAMES.map((name) => [name, false])), ...checks } };
}

/** A clone on a feature branch whose policy is these checks alone. */
export function repoWith(checks, { config = {}, ...options } = {}) {
  return tempRepo({ ...options, config: only(checks, config) });
}

export function shell(run, fields = {}) {
  return { run, shell: true, ...fields };
}

/** A check that fails in order to show its arguments, one to a line. */
export function showing(placeholder, fields = {}) {
  return shell(`printf '%s\\n' ${placeholder}; exit 1`, fields);
}

export function linesOf(check) {
  return check.output.trimEnd().split("\n");
}

/** A shell command that prints a finding. */
export function finding(fields = {}) {
  const whole = {
    schema: 1,
    check: "t/x",
    severity: "error",
    message: "Wrong.",
    agent_recovery_prompt: "Mend it.",
  };
  return `printf '%s\\n' '${JSON.stringify({ ...whole, ...fields })}' >&2`;
}

/** The content of a file, once another process has written a whole line to it. */
export async function appears(path) {
  while (!existsSync(path) || !readFileSync(path, "utf8").endsWith("\n")) await sleep(10);
  return readFileSync(path, "utf8").trim();
}

/** A zombie is not running. */
export async function isRunning(repo, pid) {
  const stat = `/proc/${pid}/stat`;
  if (process.platform === "linux") return existsSync(stat) && !/\) Z /.test(readFileSync(stat, "utf8"));
  return /^\s*[^Z\s]/.test((await repo.run("ps", "-o", "stat=", "-p", String(pid))).stdout);
}

/** The environment of the pre-push hook for `[local ref, local id, remote ref, remote id]` lines. */
export function pushing(...lines) {
  const zero = "0".repeat(40);
  const text = lines.map(([ref, id = zero, to = ref, old = zero]) => `${ref} ${id} ${to} ${old}`).join("\n");
  return { env: { VINAYA_PUSH_REFS: text } };
}
