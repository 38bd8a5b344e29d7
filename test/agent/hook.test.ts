import { expect, test } from "vitest";
import { agentHook, editCall, shellCall, stopCall } from "../support/agent.js";
import { tempDir, tempRepo, vinayaBin } from "../support/repo.js";

const GUARDED = { packs: { "agent-guard": true } };

test("bad input is exit 1 with a diagnostic, and too much input is refused", async () => {
  const repo = await tempRepo({ config: GUARDED });
  for (const [input, fault] of [
    ['{"secret": ', "is not valid JSON"],
    ["", "is empty"],
    ["[]", "is not a JSON object"],
    [JSON.stringify(shellCall(7)), "has no command"],
  ]) {
    const result = await repo.vinaya("agent", "hook", { input });
    expect(result).toMatchObject({ exitCode: 1, stdout: "", stderr: expect.stringContaining(fault) });
    expect(result.stderr).not.toContain("secret");
  }
  const huge = await agentHook(repo, `echo ${"x".repeat(17 * 2 ** 20)}`);
  expect(huge).toMatchObject({ verdict: "deny", text: expect.stringContaining("larger than 16 MiB") });
  const long = await agentHook(repo, `echo ${"x".repeat(2 ** 18)}; npm publish`);
  expect(long).toMatchObject({ verdict: "deny", codes: ["command-too-large"] });
  const dense = await agentHook(repo, shellCall("ls", { more: Array(1_000_001).fill(0) }));
  expect(dense).toMatchObject({ verdict: "deny", text: expect.stringContaining("1,000,000 JSON values") });
});

test("it passes in silence outside a repository, with no pack on, and for what no guard takes", async () => {
  const repo = await tempRepo();
  const silent = { exitCode: 0, stdout: "", stderr: "" };
  expect(await agentHook(repo, "git commit -n -m 'x")).toMatchObject(silent);
  repo.write({ "vinaya.config.json": GUARDED });
  expect(await agentHook(repo, shellCall("git commit -n", { cwd: tempDir() }))).toMatchObject(silent);
  expect(await agentHook(repo, shellCall("git commit -n", { tool_name: "Read" }))).toMatchObject(silent);
  expect(await agentHook(repo, shellCall("git commit -n", { hook_event_name: "PostToolUse" }))).toMatchObject(
    silent,
  );
  expect(await agentHook(repo, "echo 'digital")).toMatchObject(silent);
  expect(await agentHook(repo, "git commit -m 'x")).toMatchObject({
    verdict: "deny",
    codes: ["command-unparsable"],
  });
});

test("a broken config denies a git write and nothing else", async () => {
  const repo = await tempRepo({ config: "packs: [" });
  await repo.git("config", "alias.st", "status");
  const denied = await agentHook(repo, "git add . && git commit -m 'hunter2'");
  expect(denied).toMatchObject({ verdict: "deny", codes: ["config-invalid"] });
  expect(denied.text).toContain("vinaya.config.yaml:1:");
  for (const call of ["git st && git diff", "npm test", editCall("vinaya.config.yaml"), stopCall()]) {
    expect(await agentHook(repo, call)).toMatchObject({ exitCode: 0, stdout: "" });
  }
  expect(repo.events()).toMatchObject([
    { kind: "agent", event: "denied", agent: "claude", payload: { codes: ["config-invalid"] } },
  ]);
  expect(JSON.stringify(repo.events())).not.toContain("hunter2");
});

test("a missed deadline, or no git to ask, denies a git write and nothing else", async () => {
  const repo = await tempRepo({ config: GUARDED, files: { "vinaya.local.yaml": "{}\n" } });
  const git = (await repo.sh("command -v git")).stdout;
  // The hook asks git whether the local file is tracked. This git answers only once the hook has gone.
  const wait = "while kill -0 $PPID 2>/dev/null; do sleep 0.1; done";
  repo.write({
    "../bin/git": { script: `#!/bin/sh\ncase $* in *ls-files*) ${wait} ;; esac\nexec ${git} "$@"\n` },
  });
  const late = { env: { VINAYA_AGENT_TIMEOUT_MS: "50" } };
  expect(await agentHook(repo, "git push", late)).toMatchObject({ verdict: "deny", codes: ["hook-timeout"] });
  expect((await agentHook(repo, "git log", late)).verdict).toBe("pass");

  const bare = { env: { PATH: tempDir() } };
  expect((await agentHook(repo, "git push", bare)).verdict).toBe("deny");
  expect((await agentHook(repo, "ls", bare)).verdict).toBe("pass");
});

test("an edit to the policy is put to the person in each agent's way", async () => {
  const repo = await tempRepo({ config: GUARDED });
  expect(await agentHook(repo, editCall("vinaya.config.yaml"))).toMatchObject({
    exitCode: 0,
    verdict: "ask",
  });

  const patch = (lines) => ({
    ...shellCall(`*** Begin Patch\r\n${lines}\r\n*** End Patch`),
    tool_name: "apply_patch",
  });
  const moved = await agentHook(repo, patch("*** Update File: a.yaml\r\n*** Move to: vinaya.config.yaml"));
  expect(moved).toMatchObject({ verdict: "deny", stdout: "", text: expect.stringContaining("Ask them") });
  const quoted = await agentHook(repo, patch("*** Add File: a.md\r\n+*** Delete File: vinaya.config.yaml"));
  expect(quoted.verdict).toBe("pass");

  const cursor = {
    hook_event_name: "beforeShellExecution",
    conversation_id: "c",
    cwd: "",
    workspace_roots: [repo.dir],
  };
  const asked = await agentHook(repo, { ...cursor, command: "rm vinaya.config.yaml" }, { cwd: repo.sandbox });
  expect(asked).toMatchObject({ exitCode: 0, reply: { permission: "ask" } });
  expect(repo.events().map(({ agent, event }) => `${agent} ${event}`)).toEqual([
    "claude asked",
    "codex denied",
    "cursor asked",
  ]);
});

test("a stop is blocked once", async () => {
  const repo = await tempRepo({
    config: { ...GUARDED, checks: { "team/no-debug": { forbid: "debugger", include: ["*.js"] } } },
  });
  repo.write({ "a.js": "debugger;\n" });
  expect(await agentHook(repo, stopCall())).toMatchObject({
    verdict: "deny",
    text: expect.stringContaining("a.js"),
  });
  repo.write({ "a.js": "debugger; // Still.\n" });
  expect((await agentHook(repo, stopCall(true))).verdict).toBe("pass");
  const cursor = (loop_count) =>
    agentHook(repo, { hook_event_name: "stop", conversation_id: "c", loop_count });
  expect(await cursor(0)).toMatchObject({
    exitCode: 0,
    reply: { followup_message: expect.stringContaining("a.js") },
  });
  repo.write({ "a.js": "debugger; // Again.\n" });
  expect((await cursor(1)).stdout).toBe("{}");
});

test("disabling discipline keeps its locks and the other packs, and is logged", async () => {
  const repo = await tempRepo({ config: { packs: { ...GUARDED.packs, "commit-discipline": true } } });
  await repo.stage({ "a.js": "export {};\n".repeat(50) });
  const commit = "git commit -m 'Fix stuff and things.'";
  expect((await agentHook(repo, commit)).verdict).toBe("deny");
  repo.write({ "../home/.local/state/vinaya/git-discipline-disabled-s1": "" });
  for (const command of [commit, "git commit", "git status"])
    expect((await agentHook(repo, command)).text).toBe("");
  expect((await agentHook(repo, shellCall(commit, { session_id: "s2" }))).verdict).toBe("deny");
  expect((await agentHook(repo, "git -C . status")).codes).toEqual(["git-dash-c"]);
  expect((await agentHook(repo, `${commit} --no-verify`)).verdict).toBe("deny");
  const bypasses = repo.events().filter(({ reason }) => reason === "disabled");
  expect(bypasses.map(({ mechanism }) => mechanism)).toEqual(["sentinel", "sentinel"]);
});

test("a cure is said once, and names Vinaya in a way that works where the agent is", async () => {
  const repo = await tempRepo({ config: GUARDED });
  await repo.git("worktree", "add", "-q", "../second");
  repo.write({ "../bin/vinaya": null, "node_modules/.bin/vinaya": { link: vinayaBin } });
  const cureIn = async (cwd) =>
    (await agentHook(repo, shellCall("vinaya eject", { cwd }))).text.split(": ").at(-1);
  const twice = await agentHook(repo, "vinaya eject; vinaya agent uninstall claude");
  expect([twice.codes.length, twice.text.match(/fix: /g).length]).toEqual([2, 1]);
  expect(await cureIn(repo.dir)).toBe("npx --no-install vinaya doctor");
  expect(await cureIn(repo.path("../second"))).toBe(`${vinayaBin} doctor`);
});
