import { expect } from "vitest";

/** The `data` of `vinaya report --json`, with its checks by name as `by`. */
export async function reportOf(repo, ...args) {
  const { exitCode, stdout, stderr } = await repo.vinaya("report", "--json", ...args);
  expect(exitCode, stderr).toBe(0);
  const { data } = JSON.parse(stdout);
  return { ...data, by: Object.fromEntries(data.checks.map((check) => [check.name, check])), stderr };
}

let runs = 0;

/** The line of an event, for times and numbers that no test could wait for. */
export function eventAt(
  time,
  body,
  { stage = "pre-commit", host = "hook", repo = "acme/shop", ...subject } = {},
) {
  const meta = {
    schema: 1,
    ts: new Date(time).toISOString(),
    run_id: `r${runs++}`,
    seq: 0,
    repo,
    host,
    stage,
  };
  return `${JSON.stringify({ meta, subject: { branch: "cart", role: "unattributed", ...subject }, kind: "gate", ...body })}\n`;
}

export const REFUSED = { status: "fail", outcome: "fail", refused: true };

/** A summary whose checks, given by name, passed unless their fields say otherwise. */
export function summaryAt(time, results, { policy = undefined, local = undefined, ...where } = {}) {
  const checks = Object.keys(results).map((name) => ({
    name,
    status: "pass",
    duration_ms: 5,
    cached: false,
    ...results[name],
  }));
  const listed = policy ?? Object.fromEntries(checks.map(({ name }) => [name, "1"]));
  const payload = {
    refused: checks.some(({ refused }) => refused),
    checks,
    policy: listed,
    local_policy: local,
  };
  const policy_version = policy ? JSON.stringify(policy) : "one";
  return eventAt(time, { event: "summary", policy_version, duration_ms: 10, payload }, where);
}
