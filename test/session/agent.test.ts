import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { briefing } from "../../apps/cli/src/agent/session/briefing.js";
import { newSession } from "../../apps/cli/src/session/state.js";
import { agentHook, editCall, shellCall, stopCall } from "../support/agent.js";
import { projectRoot, tempRepo } from "../support/repo.js";
import {
  activeSession,
  configWith,
  STATE_FILE,
  session,
  sessionEvents,
  sessionRepo,
  storedSession,
} from "../support/session.js";

const DIR = ".claude/session-context";
const MANUAL = { push: { mode: "manual", lateAfterSeconds: 1 }, test: { required: false } };
const CURSOR = { conversation_id: "c" };
const event = (hook_event_name, more = {}) => ({ hook_event_name, ...more });
const after = (command) => shellCall(command, { hook_event_name: "PostToolUse" });
const context = (repo) => repo.read(`${DIR}/${readdirSync(repo.path(DIR))[0]}`);

test("edits in the repository wait for an active session with an Issue", async () => {
  const { repo } = await sessionRepo();
  const edit = (path, more = {}) => agentHook(repo, editCall(path, more));
  const denied = { verdict: "deny", codes: ["no-issue"], text: expect.stringContaining("[L3]") };
  const patch = { tool_name: "apply_patch", tool_input: { command: "*** Add File: src/new/a.ts" } };
  repo.write({ "../link": { link: repo.dir } });
  expect(await edit("README.md", { tool_name: "Edit" })).toMatchObject(denied);
  expect(await edit("../link/a.ts")).toMatchObject(denied);
  expect(await edit("", patch)).toMatchObject(denied);
  for (const path of ["../elsewhere.txt", `${DIR}/notes.md`, ".git/MESSAGE"]) {
    expect((await edit(path)).verdict, path).toBe("pass");
  }

  const started = await agentHook(repo, event("SessionStart"));
  expect(started.reply.hookSpecificOutput.hookEventName).toBe("SessionStart");
  expect(started.text).toContain("vinaya session start --issue <number>\n  Or have one made: ");
  expect(await edit("a.ts")).toMatchObject(denied);
  await session(repo, "start", "--issue", "1");
  expect((await edit("a.ts")).verdict).toBe("pass");

  await repo.git("worktree", "add", "-q", "inner");
  expect((await edit("inner/a.ts")).text).toContain(`belongs to ${repo.path("inner")}`);
  repo.write({ [STATE_FILE]: "{" });
  expect((await edit("a.ts")).codes).toEqual(["session-damaged"]);
  for (const config of [
    configWith({ issues: { required: false } }),
    configWith({}, { checks: { "session-issue": false } }),
  ]) {
    repo.write({ "vinaya.config.yaml": config });
    expect((await edit("a.ts")).verdict).toBe("pass");
  }
});

test("an attempt to get past the hooks is denied and reported, and does not lock", async () => {
  const { repo, forge } = await activeSession({
    files: { "app/a.ts": "" },
    config: { packs: { "agent-guard": true } },
  });
  const attempt = await agentHook(repo, "cd app && git commit -anm x");
  expect(attempt).toMatchObject({ verdict: "deny", codes: ["bypass-attempt", "vague-message"] });
  expect(attempt.text).toContain("[L4]");
  expect(sessionEvents(repo, "violation")).toMatchObject([
    { level: 4, code: "bypass-attempt", reason: "no-verify" },
  ]);
  const [report] = readdirSync(repo.path(".git/vinaya/sessions/reports/main"));
  expect(JSON.parse(repo.read(`.git/vinaya/sessions/reports/main/${report}`))).toMatchObject({
    command: "cd app && git commit -anm x",
    identity: "Test <test@example.com>",
  });
  expect(forge.commentsOn(1).map(({ body }) => body)).toEqual([
    expect.stringContaining("`cd app && git commit -anm x`"),
  ]);
  expect(await session(repo, "status")).toMatchObject({ exitCode: 0, locked: false, queued: 0 });

  for (const [command, ...codes] of [
    ["rtk git push --no-veri", "bypass-attempt"],
    ["git merge --no-verify main", "bypass-attempt"],
    ["git rebase --no-verify main", "bypass-attempt"],
    ["git am --no-verify a.patch", "bypass-attempt"],
    ["git -c core.hooksPath=/dev/null commit -m 'fix: add a cart'", "bypass-attempt"],
    ["rtk npx vinaya session review 1234abcd --reason fine", "review-by-agent"],
    ['git commit -m "ban --no-verify"; git push -n; git config core.hooksPath; vinaya session note review'],
  ]) {
    expect((await agentHook(repo, command)).codes, command).toEqual(codes);
  }

  repo.write({ [STATE_FILE]: "{" });
  expect((await agentHook(repo, "git commit -n")).codes).toEqual(["bypass-attempt", "session-damaged"]);
  repo.write({ [STATE_FILE]: null });
  expect((await agentHook(repo, "git commit -n")).codes).toEqual(["bypass-attempt"]);
  expect(sessionEvents(repo, "violation").map(({ level }) => level)).toEqual(Array(8).fill(4));
  repo.write({ "vinaya.config.yaml": configWith({}, { checks: { "no-bypass": false } }) });
  expect((await agentHook(repo, "git commit -n")).verdict).toBe("pass");
});

test("an unpushed commit is noted, holds a stop once and keeps the session open", async () => {
  const { repo, forge, id } = await activeSession({ options: MANUAL });
  await repo.stage({ "cart.ts": "export {};\n" });
  await repo.git("commit", "-m", "feat: cart");
  await sleep(1100);
  const noted = await agentHook(repo, after("git commit"));
  expect(noted).toMatchObject({ verdict: "note", codes: ["late-push", "vague-message"] });
  expect(noted.reply.hookSpecificOutput.hookEventName).toBe("PostToolUse");
  expect((await agentHook(repo, after("git add ."))).codes).toEqual(["late-push"]);

  expect(await agentHook(repo, stopCall())).toMatchObject({ verdict: "deny", codes: ["unpushed"] });
  expect(context(repo)).toContain("1. feat: cart (commit");
  expect((await agentHook(repo, event("stop", CURSOR))).reply.followup_message).toContain("git push");
  for (const call of [stopCall(true), event("PreCompact")]) {
    repo.write({ [DIR]: null });
    expect((await agentHook(repo, call)).verdict).toBe("pass");
    expect(context(repo)).toContain("- cart.ts");
  }

  expect(await agentHook(repo, event("SessionEnd"))).toMatchObject({ exitCode: 0, codes: ["unpushed"] });
  expect((await agentHook(repo, event("SessionStart"))).text).toMatch(
    new RegExp(`${id} goes on.*Open violations.*unpushed: \\[L2\\]`, "s"),
  );

  await repo.git("push", "-u", "origin", "feature");
  expect((await agentHook(repo, after("git push"))).verdict).toBe("pass");
  expect(forge.commentsOn(1).map(({ body }) => body)).toEqual([expect.stringContaining("feat: cart")]);
  expect((await agentHook(repo, stopCall())).verdict).toBe("pass");
  expect(storedSession(repo).phase).toBe("active");
  await agentHook(repo, event("SessionEnd"));
  expect(storedSession(repo).phase).toBe("ended");
  expect((await agentHook(repo, event("SessionEnd"))).verdict).toBe("pass");
});

test("the next agent is told what the last session left, past one in which nothing happened", async () => {
  const { repo } = await activeSession();
  await session(repo, "note", "Retry five times", "--kind", "objective");
  await session(repo, "end", "--next", "add metrics");
  expect((await agentHook(repo, event("SessionStart"))).text).toMatch(/- Retry five times\n.*- add metrics/s);
  await agentHook(repo, event("SessionEnd"));
  expect(readdirSync(repo.path(DIR))).toHaveLength(2);
  const { reply } = await agentHook(repo, event("sessionStart", CURSOR));
  expect(reply.additional_context).toContain("add metrics");

  repo.write({ "vinaya.config.yaml": "packs: [" });
  expect(await agentHook(repo, event("SessionStart"))).toMatchObject({
    verdict: "note",
    codes: ["config-invalid"],
  });
});

test("the end of a Codex session outlives its hook, and the next start waits for it", async () => {
  const run = ["sh", "-c", "touch ../ending; until [ -e ../go ]; do sleep 0.1; done"];
  const { repo, id } = await activeSession({ options: { hooks: [{ name: "slow", on: "end", run }] } });
  expect((await agentHook(repo, event("SessionEnd", { turn_id: "t" }))).verdict).toBe("pass");
  await expect.poll(() => repo.exists("../ending"), { timeout: 50_000 }).toBe(true);
  const next = agentHook(repo, event("SessionStart"));
  await sleep(1000);
  repo.write({ "../go": "" });
  await next;
  expect(sessionEvents(repo, "ended")).toMatchObject([{ session_id: id }]);
  expect(storedSession(repo).id).not.toBe(id);
});

test("stop-gate does not hold a session's rules for commits against uncommitted work", async () => {
  const { repo } = await sessionRepo({ config: { packs: { "agent-guard": true } } });
  repo.write({ "cart.ts": "export {};\n" });
  expect((await agentHook(repo, stopCall())).verdict).toBe("pass");
});

test("without the pack these events do nothing, and the agent's bundle holds none of their code", async () => {
  const repo = await tempRepo({ config: { packs: { "agent-guard": true } } });
  expect(await agentHook(repo, event("SessionStart"))).toMatchObject({ exitCode: 0, stdout: "", stderr: "" });
  expect(repo.exists(".git/vinaya/sessions")).toBe(false);
  expect(readFileSync(`${projectRoot}/dist/agent.cjs`, "utf8")).not.toMatch(/Next Steps|review-by-agent/);
});

test("a briefing fits 4,000 characters, and has the start of every part", () => {
  const texts = fc.array(
    fc.nat(1500).map((length) => "é🎉 ".repeat(length)),
    { minLength: 1, maxLength: 30 },
  );
  fc.assert(
    fc.property(texts, texts, (some, others) => {
      const led = (word, items) => items.map((text) => `${word} ${text}`);
      const notes = ["objective", "next"].flatMap((kind) => led(kind, some).map((text) => ({ kind, text })));
      const violations = others.map((message) => ({
        code: "unpushed",
        level: 2,
        open: true,
        message,
        hint: "",
      }));
      const issues = some.map((title, number) => ({ number, title }));
      const text = briefing({
        session: { ...newSession({ dirtyAtStart: {} }), phase: "active", notes, violations, issues },
        findings: others.map((message) => ({ code: "no-issue", message, hint: "" })),
        previous: { path: `${some[0]}.md`, objectives: led("aim", others), nextSteps: led("step", some) },
      } as never);
      expect(text.length).toBeLessThanOrEqual(4000);
      expect(text).toMatch(/- unpushed.*- no-issue.*- objective.*- next.*- aim.*- step/s);
    }),
    { seed: 7, numRuns: 40 },
  );
});

test("a locked session does not send the agent back to a push that would be refused", async () => {
  const { repo } = await activeSession({ options: MANUAL });
  await repo.commit({ "cart.ts": "export {};\n" }, "Add a cart");
  expect(await agentHook(repo, stopCall())).toMatchObject({ verdict: "note", codes: ["session-locked"] });
});
