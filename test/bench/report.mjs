// `vinaya report` beside a loop that only reads and parses the same log.
import { createHash } from "node:crypto";
import { appendFileSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { env, sandbox, sh, write } from "./repos.mjs";

const EVENTS = Number(process.env.EVENTS ?? 1_000_000);
const START = Date.UTC(2025, 0, 1);
const YEAR = 365 * 86_400_000;
/** All are commands, which is the hard case: each of their results can turn out to be flaky. */
const CHECKS = "lint format types unit e2e secrets licences schema docs size spelling imports"
  .split(" ")
  .map((name) => `shop/${name}`);
const PLACES = [
  ...Array(5).fill(["hook", "pre-commit"]),
  ...Array(2).fill(["hook", "pre-push"]),
  ...Array(2).fill(["ci", "ci"]),
  ["cli", "manual"],
];

const BARE_LOOP = `const { createReadStream, readdirSync } = require("node:fs");
(async (folder) => {
  let count = 0;
  for (const name of readdirSync(folder)) {
    let rest = "";
    for await (const chunk of createReadStream(folder + "/" + name, "utf8")) {
      const lines = (rest + chunk).split("\\n");
      rest = lines.pop();
      for (const line of lines) if (JSON.parse(line).meta) count += 1;
    }
  }
  console.log(count);
})(process.argv[2]);
`;

let state = 1;
function random() {
  state = (state * 48_271) % 2_147_483_647;
  return state / 2_147_483_647;
}

const hex = (text, length) =>
  createHash("shake256", { outputLength: length / 2 })
    .update(text)
    .digest("hex");

/** One run in a thousand repeats the one before it, and the policy changes every 10,000. */
function* runEvents(n, time) {
  const input = n % 1000 === 999 ? n - 1 : n;
  const digits = hex(`input ${input}`, 48 * CHECKS.length + 40);
  const id = hex(`run ${n}`, 32).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  const [host, stage] = PLACES[input % PLACES.length];
  const era = Math.floor(n / 10_000);
  const policy_version = hex(`policy ${era}`, 32);
  const branch = `task/issue-${Math.floor(input / 400) * 20 + (input % 19)}`;
  const subject = { issue: null, sha: digits.slice(-40), branch, role: n % 3 ? "developer" : "unattributed" };
  const envelope = { schema: 1, ts: new Date(time).toISOString(), run_id: id };
  let seq = 0;
  const event = (body) => ({
    meta: { ...envelope, seq: seq++, repo: "acme/shop", vinaya: "0.1.0", host, stage },
    ...{ subject, kind: "gate", ...body },
  });

  if (random() < 0.02)
    yield event({
      event: "bypass",
      check: CHECKS[n % 5],
      reason: "VINAYA_CHECK_EXCLUDE",
      mechanism: "env",
      shas: [],
    });
  const checks = CHECKS.map((name, at) => {
    const fails = random() < 0.015;
    const cached = !fails && random() < 0.3;
    return {
      ...{
        name,
        status: fails ? "fail" : "pass",
        duration_ms: cached ? 0 : Math.round(20 * (at + 1) * Math.exp(5 * random())),
      },
      ...{
        fingerprint: digits.slice(48 * at, 48 * at + 32),
        cached,
        basis: digits.slice(48 * at + 32, 48 * at + 48),
      },
      ...(fails && { outcome: "fail", refused: true }),
    };
  });
  const failed = checks.filter(({ refused }) => refused);
  for (const { name, fingerprint, duration_ms } of failed) {
    yield event({
      ...{
        event: "checked",
        check: name,
        check_version: policy_version,
        policy_version,
        input_fingerprint: fingerprint,
      },
      ...{ outcome: "fail", reason: "errors:1", duration_ms, payload: { codes: ["check-failed"] } },
    });
  }
  const policy = Object.fromEntries(
    CHECKS.map((name, at) => [name, String(Math.floor((era + at) / 12)).padStart(8, "0")]),
  );
  yield event({
    ...{
      event: "summary",
      policy_version,
      ran: 12,
      passed: 12 - failed.length,
      failed: failed.length,
      skipped: 0,
    },
    failed_checks: failed.map(({ name }) => name),
    duration_ms: Math.max(...checks.map(({ duration_ms }) => duration_ms)),
    payload: { refused: failed.length > 0, checks, policy },
  });
}

/** Writes a year of events, and gives how many runs and refusals they hold. */
function writeLog(folder) {
  const made = { runs: 0, refusals: 0, bytes: 0 };
  let [file, lines] = ["", []];
  const flush = () => {
    const text = lines.splice(0).join("");
    if (text) appendFileSync(file, text);
    made.bytes += text.length;
  };
  mkdirSync(folder, { recursive: true });
  for (let n = 0, count = 0; count < EVENTS; n++) {
    for (const event of [...runEvents(n, START + Math.floor((count / EVENTS) * YEAR))].slice(
      0,
      EVENTS - count,
    )) {
      const month = join(folder, `${event.meta.ts.slice(0, 7)}.ndjson`);
      if (month !== file || lines.length >= 2000) flush();
      file = month;
      lines.push(`${JSON.stringify(event)}\n`);
      count += 1;
      made.runs += event.event === "summary" ? 1 : 0;
      made.refusals += event.failed ?? 0;
    }
  }
  flush();
  return made;
}

export async function reportRows(row) {
  const cwd = join(sandbox, "report");
  const folder = join(cwd, ".git/vinaya/events");
  sh(sandbox, "git init -q -b main report");
  write(sandbox, { "bare-loop.cjs": BARE_LOOP });
  const { runs, refusals, bytes } = writeLog(folder);
  const report = {
    ...{ name: "vinaya", command: ["vinaya", "report", "--json"], cwd, env },
    verify(output) {
      const { read, totals, flaky } = JSON.parse(output).data;
      const [found, expected] = [
        `${read.events} ${totals.runs} ${totals.refusals}`,
        `${EVENTS} ${runs} ${refusals}`,
      ];
      if (found !== expected || flaky.length === 0)
        throw new Error(`Expected ${expected} and a flaky check, and got ${found}.`);
    },
  };
  const bare = {
    name: "read and parse",
    command: ["node", join(sandbox, "bare-loop.cjs"), folder],
    cwd,
    env,
  };
  const work = `\`vinaya report\`, ${EVENTS.toLocaleString("en")} events, ${(bytes / 2 ** 30).toFixed(1)} GiB`;
  await row(work, [report, bare], { rounds: 3, warmups: 0 });
  rmSync(cwd, { recursive: true });
}
