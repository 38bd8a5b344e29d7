import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { tempRepo, vinayaBin } from "../support/repo.js";

async function connect(repo) {
  const client = new Client({ name: "test", version: "1" });
  const faults = [];
  client.onerror = (error) => faults.push(error);
  const started = { command: process.execPath, args: [vinayaBin, "mcp"], cwd: repo.dir, env: repo.env };
  await client.connect(new StdioClientTransport({ ...started, stderr: "ignore" }));
  onTestFinished(async () => {
    await client.close();
    // Anything on standard output that is no protocol message would be here.
    expect(faults).toEqual([]);
  });
  const call = (name, given, options = undefined) =>
    client.callTool({ name, arguments: given }, undefined, options);
  return { client, call };
}

test("a client lists the tools, and recall survives bad calls", async () => {
  const repo = await tempRepo();
  await repo.sh(
    'for n in 1 2 3 4 5 6; do git commit -q --allow-empty -m "feat: $n" -m "Decision: retry $n"; done',
  );
  await repo.commit({ "src/a.ts": "" }, "fix: a\n\nGotcha: the lease ends early");
  const { client, call } = await connect(repo);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["recall", "check"]);

  for (const given of [
    {},
    { paths: [] },
    { match: "(" },
    { match: "a", top: 0 },
    { match: "a", path: "src" },
  ])
    expect((await call("recall", given)).isError, JSON.stringify(given)).toBe(true);

  const found = await call("recall", { match: "RETRY" });
  const printed = await repo.vinaya(
    "memory",
    "recall",
    "--match",
    "RETRY",
    "--top",
    "5",
    "--no-pr",
    "--json",
  );
  expect(found.isError).toBe(false);
  expect(found.structuredContent).toEqual({ schema: 1, ...JSON.parse(printed.stdout).data, notes: [] });
  expect(found.structuredContent.suppressed).toMatchObject({ commits: 1 });
  expect(JSON.parse(found.content[0].text)).toEqual(found.structuredContent);
  expect((await call("recall", { paths: ["src"] })).structuredContent.commits).toMatchObject([
    { gotcha: ["the lease ends early"] },
  ]);
});

test("check judges the staged files and the drafts, and fixes nothing", async () => {
  const checks = {
    "shop/tidy": {
      run: "sh",
      args: ["-c", 'echo noise; for f; do echo tidy >"$f"; done', "sh", "{files}"],
      include: "*.txt",
      fix: true,
    },
  };
  const packs = { "conventional-commit": true, "pull-request": { sections: ["Why"] } };
  const repo = await tempRepo({ config: { packs, checks } });
  await repo.stage({ "a.txt": "untidy\n" });
  const { call } = await connect(repo);
  const judge = async (given) => {
    const { isError, structuredContent: answer } = await call("check", given);
    return {
      isError,
      ok: answer.ok,
      by: answer.findings?.map(({ check }) => check),
      code: answer.error?.code,
    };
  };

  expect(await judge({ message: "wip: x", prBody: "Hello" })).toEqual({
    isError: false,
    ok: false,
    by: ["shop/tidy", "conventional-commit", "pr-sections"],
  });
  expect([repo.read("a.txt"), await repo.git("show", ":a.txt")]).toEqual(["untidy\n", "untidy"]);
  expect(repo.events().at(-1)).toMatchObject({ meta: { host: "agent" }, event: "summary" });

  expect(await judge({ gate: "commit-msg", message: "fix: x" })).toMatchObject({ ok: true, by: [] });
  expect(await judge({ checks: ["conventional-commit"], message: "x" })).toMatchObject({
    ok: false,
    by: ["conventional-commit", "conventional-commit"],
  });
  expect(await judge({ checks: ["touch x"] })).toMatchObject({ isError: true, code: "check-unknown" });
  expect(await judge({ gate: "commit-msg" })).toMatchObject({ isError: true, code: "usage" });

  await repo.stage({ "vinaya.config.yaml": "chekcs: {}\n" });
  expect(await judge({})).toMatchObject({ isError: true });
  await repo.stage({ "vinaya.config.yaml": "checks: {}\n" });
  expect((await call("check", { message: "x" })).structuredContent).toMatchObject({
    ok: true,
    notes: expect.arrayContaining(["No check judged the message."]),
  });
});

test("a named check judges the gate as well as the draft, and passes no draft unread", async () => {
  const repo = await tempRepo({ config: { packs: { memory: { denylist: "../terms" } } } });
  repo.write({ "../terms": "Globex\n" });
  await repo.stage({ "docs/memory/pay.md": "Ask Globex.\n" });
  const { call } = await connect(repo);
  const both = await call("check", { checks: ["memory-privacy"], message: "Pay" });
  expect(both.structuredContent).toMatchObject({ ok: false, findings: [{ file: "docs/memory/pay.md" }] });
  const unread = await call("check", { gate: "commit-msg", checks: ["memory-pr"], message: "Pay" });
  expect(unread.structuredContent).toMatchObject({ error: { code: "usage" } });
});

test("a cancelled call ends the checks that it started", async () => {
  const repo = await tempRepo({
    config: { checks: { "shop/slow": { run: "sh", args: ["-c", "echo $$ >../pid; exec sleep 100"] } } },
  });
  const { call } = await connect(repo);
  const cancel = new AbortController();
  const pending = call("check", {}, { signal: cancel.signal }).catch(() => "cancelled");
  await vi.waitUntil(() => repo.exists("../pid") && repo.read("../pid"), { timeout: 60_000 });
  cancel.abort();
  expect(await pending).toBe("cancelled");
  await vi.waitFor(() => expect(() => process.kill(Number(repo.read("../pid")), 0)).toThrow(), {
    timeout: 30_000,
  });
});

test("the server passes over a line that is no message, and ends with its input", async () => {
  const repo = await tempRepo();
  const { exitCode, stdout } = await repo.vinaya("mcp", {
    input: 'hello\n{"jsonrpc":"2.0","id":1,"method":"ping"}\r\n',
  });
  expect([exitCode, JSON.parse(stdout)]).toEqual([0, { jsonrpc: "2.0", id: 1, result: {} }]);
});

test("a check that refuses a draft says to call the tool again", async () => {
  const checks = { "shop/body": { run: "false", validates: "body" } };
  const { call } = await connect(await tempRepo({ config: { checks } }));
  const { findings } = (await call("check", { gate: "commit-msg", message: "x", prBody: "x" }))
    .structuredContent;
  expect(findings[0].agent_recovery_prompt).toContain("call the tool check as before");
});
