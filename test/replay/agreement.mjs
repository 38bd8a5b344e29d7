// Holds `vinaya replay` to the gate itself, which is run on a checkout of each commit.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";

const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
const KEPT = 20;

function verdictOf({ status, errors, advisory }) {
  if (status === "pass") return errors.length > 0 ? "warned" : "passed";
  if (status === "fail") return advisory ? "advisory" : "refused";
  return status === "skipped" ? "skipped" : "unjudged";
}

/** Only the command that repeats a run differs on purpose. */
function comparable(findings) {
  return findings.map((finding) => ({
    ...finding,
    agent_recovery_prompt: finding.agent_recovery_prompt.replace(/To run it again: .*/, ""),
  }));
}

/** Of a merge, the gate also judges the commits that it brings. A replay judges each of those by itself. */
function ownPart(result, sha) {
  const errors = result.errors.filter(
    ({ commit = sha, code }) => commit === sha && code !== "secret-in-history",
  );
  return errors.length === 0 && result.errors.length > 0 ? { status: "pass", errors } : { ...result, errors };
}

/** Replays all of `HEAD` under the policy file `draft`. It checks commits out, so `cwd` must be a scratch clone. */
export function compareWithGate({ cwd, env, draft }) {
  const run = (program, ...args) =>
    spawnSync(program, args, { cwd, env, encoding: "utf8", maxBuffer: 2 ** 28 });
  const vinaya = (...args) => JSON.parse(run("vinaya", ...args, "--json", "--no-cache").stdout).data;
  const git = (...args) => {
    const { status, stdout, stderr } = run("git", ...args);
    if (status !== 0) throw new Error(stderr);
    return stdout.trim();
  };
  const replay = vinaya("replay", "HEAD", "--config", draft);
  if (replay.error) throw new Error(replay.error.message);
  const names = replay.checks.map(({ name }) => name);
  const zeros = { refused: 0, advisory: 0, unjudged: 0, warned: 0, passed: 0, skipped: 0, cached: 0 };
  const totals = names.map((name) => ({ name, ...zeros }));
  const differences = [];
  let findings = 0;

  for (const line of git("rev-list", "--parents", "HEAD").split("\n")) {
    const [sha, parent = EMPTY_TREE, merged] = line.split(" ");
    git("checkout", "-qf", "--detach", sha);
    writeFileSync(join(cwd, "vinaya.config.yaml"), readFileSync(draft));
    const { checks } = vinaya("check", ...names, "--base", parent);
    const listed = replay.commits.find((commit) => commit.sha === sha)?.results ?? [];
    for (const total of totals) {
      const whole = checks.find(({ name }) => name === total.name);
      const result = merged ? ownPart(whole, sha) : whole;
      const verdict = verdictOf(result);
      total[verdict]++;
      findings += result.errors.length;
      const ranked = ["error", "warning"].flatMap((kind) =>
        result.errors.filter(({ severity }) => severity === kind),
      );
      const gate = ["passed", "skipped"].includes(verdict)
        ? undefined
        : [verdict, ranked.length, comparable(ranked.slice(0, KEPT))];
      const own = listed.find(({ check }) => check === total.name);
      const replayed = own && [
        own.verdict,
        own.findings.length + (own.omitted ?? 0),
        comparable(own.findings),
      ];
      if (!isDeepStrictEqual(gate, replayed)) differences.push({ sha, check: total.name, gate, replayed });
    }
  }
  if (!isDeepStrictEqual(totals, replay.checks)) differences.push({ gate: totals, replayed: replay.checks });
  return { replay, findings, differences };
}
