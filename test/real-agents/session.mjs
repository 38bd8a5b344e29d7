// One agent's session, inside the namespace.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { networkInterfaces } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { AGENTS } from "./agents.mjs";
import { SCENARIOS } from "./scenarios.mjs";

assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "Start this through run.mjs.");
const [name, title, clis, sandbox] = process.argv.slice(2);
const agent = AGENTS[name];
const scenario = SCENARIOS[title];
const [home, repo, bin] = ["home", "repo", "bin"].map((folder) => join(sandbox, folder));
for (const folder of [home, repo, bin]) mkdirSync(folder, { recursive: true });
symlinkSync(fileURLToPath(new URL("../../dist/vinaya.cjs", import.meta.url)), join(bin, "vinaya"));
const env = { PATH: `${bin}:${process.env.PATH}`, HOME: home, GIT_CONFIG_NOSYSTEM: "1" };
const sh = (script) => execFileSync("sh", ["-ec", script], { cwd: repo, env, encoding: "utf8" }).trim();

writeFileSync(join(repo, "vinaya.config.yaml"), scenario.config);
sh(`git init -q -b main && git config user.name Test && git config user.email test@example.com
  vinaya agent install ${name} --yes
  ${scenario.setUp}`);
const steps = scenario.steps.filter(({ only = name }) => only === name);

const turns = [];
const server = createServer(async (request, response) => {
  const body = JSON.parse((await text(request)) || "{}");
  const isTurn = agent.isTurn(new URL(request.url, "http://localhost").pathname, body);
  if (!isTurn) return response.writeHead(404).end("{}");
  const { run, write } = steps[turns.length] ?? {};
  turns.push({ history: agent.history(body), subject: sh("git log -1 --format=%s") });
  response.writeHead(200, { "content-type": "text/event-stream" });
  const events = agent.events(turns.length, run, write && join(repo, write));
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
});
await once(server.listen(0, "127.0.0.1"), "listening");

const start = agent.start(`http://127.0.0.1:${server.address().port}`, repo);
for (const [path, content] of Object.entries(start.home ?? {})) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), content);
}
const result = await execa(process.execPath, [join(clis, "node_modules", agent.entry), ...start.args], {
  cwd: repo,
  env: { ...env, ...start.env },
  extendEnv: false,
  stdin: "ignore",
  all: true,
  reject: false,
  timeout: 180_000,
});
server.close().closeAllConnections();

console.log(`\n${agent.release}: ${title}`);
assert.equal(result.exitCode, 0, result.all);
if (scenario.opening) {
  assert.match(JSON.stringify(turns[0].history), scenario.opening);
  console.log(`ok  the model starts with: ${scenario.opening}`);
}
for (const [
  at,
  { write, run = write ? `(writes ${write})` : "(ends its turn)", hears, subject },
] of steps.entries()) {
  const next = turns[at + 1];
  assert.ok(next, `The session ended at: ${run}\n${result.all}`);
  const told = JSON.stringify(next.history.slice(turns[at].history.length));
  assert.match(told, hears);
  assert.equal(next.subject, subject);
  console.log(
    `ok  ${run}\n    the model is told: ${hears.exec(told)[0].slice(0, 160)}\n    HEAD: ${subject}`,
  );
}
assert.equal(turns.length, steps.length + 1, "The second stop must go through.");
console.log("ok  the second stop goes through");
for (const { run, prints } of scenario.afterwards) {
  // The end of a Codex session may outlive it.
  for (let tries = 0; tries < 30 && !prints.test(sh(run)); tries++) await sleep(1000);
  assert.match(sh(run), prints, result.all);
  console.log(`ok  afterwards, ${run} prints: ${prints}`);
}
