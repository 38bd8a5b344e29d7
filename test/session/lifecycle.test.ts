import { expect, test } from "vitest";
import { TOKEN } from "../support/forge/server.js";
import {
  activeSession,
  configWith,
  STATE_FILE,
  session,
  sessionEvents,
  sessionRepo,
  storedSession,
} from "../support/session.js";

const hook = (name, on, script, more = {}) => ({ name, on, run: ["sh", "-c", script], ...more });
const ran = (repo) =>
  sessionEvents(repo, "hook").map(({ name, result }) => (result === "passed" ? name : `${name} ${result}`));

test("hooks run by priority and then by name, with the status and without the token", async () => {
  const hooks = [
    hook("late", "start", "cat > ../status.json; env > ../env", { priority: 50 }),
    hook("early", "start", "vinaya session start --json > ../nested.json; true", { priority: 5 }),
    hook("b", "start", "true"),
    hook("a", "start", "true"),
    hook("off", "start", "touch ../off", { enabled: false }),
    { name: "quality", enabled: false },
    { name: "save-context", priority: 1 },
  ];
  const { repo, id } = await activeSession({ options: { hooks } });
  expect(ran(repo)).toEqual(["early", "load-context", "issues", "baseline", "late", "a", "b"]);
  expect(repo.exists("../off")).toBe(false);
  expect(JSON.parse(repo.read("../status.json"))).toMatchObject({
    schema: 1,
    data: { id, phase: "start", issues: [{ number: 1 }] },
  });
  expect(repo.read("../env")).toContain("VINAYA_SESSION_HOOK=start");
  expect(repo.read("../env")).not.toContain(TOKEN);
  expect(JSON.parse(repo.read("../nested.json")).data.error.code).toBe("usage");

  await session(repo, "end");
  expect(ran(repo).slice(7)).toEqual(["save-context", "verify-pushed", "close-issues", "save-context"]);
});

test("a hook that keeps failing is skipped, and gets one trial after the wait", async () => {
  const flaky = hook("flaky", "start", "echo run >> ../runs; echo no route; test -e ../well");
  const { repo } = await sessionRepo({ options: { hooks: [flaky], breaker: { resetSeconds: 600 } } });
  const start = () => session(repo, "start", "--issue", "1");
  const runs = () => repo.read("../runs").split("\n").length - 1;
  const wait = () => {
    const state = storedSession(repo);
    state.breakers.flaky.openedAt = new Date(Date.now() - 601_000).toISOString();
    repo.write({ [STATE_FILE]: state });
  };

  for (let count = 0; count < 3; count++) {
    const { exitCode, findings } = await start();
    expect([exitCode, findings]).toMatchObject([
      0,
      [{ code: "session-hook-failed", severity: "warning", message: expect.stringContaining("no route") }],
    ]);
  }
  expect(await start()).toMatchObject({ exitCode: 0, codes: ["breaker-open"] });
  expect((await session(repo, "status")).hooks).toContainEqual({ name: "flaky", breaker: "open" });
  expect(runs()).toBe(3);

  wait();
  const raced = await Promise.all([start(), start()]);
  expect(raced.flatMap(({ codes }) => codes).sort()).toEqual(["breaker-open", "session-hook-failed"]);
  expect(runs()).toBe(4);

  wait();
  repo.write({ "../well": "" });
  expect(await start()).toMatchObject({ codes: [] });
  expect(storedSession(repo).breakers).toEqual({});
  expect(sessionEvents(repo, "breaker").map(({ state }) => state)).toEqual([
    "open",
    "half-open",
    "open",
    "half-open",
    "closed",
  ]);
});

test("a required hook keeps the phase, and an end that it blocks closes nothing", async () => {
  const slow = hook("slow", "start", "sleep 600", { required: true, timeoutSeconds: 1 });
  const { repo, forge } = await sessionRepo({
    options: { hooks: [slow, hook("then", "start", "true")], breaker: { failures: 1 } },
  });
  const flags = ["--title", "Retry", "--done-when", "It retries"];
  expect(await session(repo, "start", ...flags)).toMatchObject({
    exitCode: 1,
    phase: "start",
    codes: ["session-hook-timeout"],
  });
  expect(await session(repo, "start")).toMatchObject({
    exitCode: 1,
    phase: "start",
    codes: ["breaker-open"],
  });
  expect(ran(repo).filter((name) => /slow|then/.test(name))).toEqual(["slow timeout", "slow skipped"]);

  const gone = { name: "gone", on: "start", run: ["./no-such-script"] };
  repo.write({
    "vinaya.config.yaml": configWith({ hooks: [gone, hook("veto", "end", "exit 3", { required: true })] }),
  });
  await repo.git("update-index", "--assume-unchanged", "vinaya.config.yaml");
  expect(await session(repo, "start")).toMatchObject({
    exitCode: 0,
    phase: "active",
    codes: ["session-hook-failed"],
  });
  expect(await session(repo, "end")).toMatchObject({
    exitCode: 1,
    phase: "active",
    codes: ["session-hook-failed"],
  });
  expect(ran(repo).slice(-3)).toEqual(["quality", "veto failed", "save-context"]);
  expect([forge.issues[1].state, forge.comments]).toEqual(["open", []]);
});

test("the baseline counts other packs' checks on all files, fixes nothing and logs no refusal", async () => {
  const checks = {
    "shop/upper": {
      run: "sh",
      args: ["-c", 'for f; do echo FIXED > "$f"; done', "sh", "{files}"],
      include: ["*.txt"],
      fix: true,
    },
    "shop/flag": { run: "sh", args: ["-c", "test -e ../flag || test -e $HOME/flag"] },
  };
  const { repo } = await activeSession({ config: { checks }, files: { "a.txt": "plain\n" }, branch: "main" });
  const { baseline } = storedSession(repo);
  expect(baseline.total - baseline.passed).toBe(2);

  repo.write({ "../home/flag": "" });
  const ended = await repo.vinaya("session", "end");
  expect(repo.read(/Context: (\S+)/.exec(ended.stdout)[1])).toContain("Quality Score");
  expect(storedSession(repo)).toMatchObject({
    baseline,
    quality: { total: baseline.total, passed: baseline.passed + 1 },
  });
  expect(repo.read("a.txt")).toBe("plain\n");
  expect(repo.events().filter(({ kind }) => kind === "gate")).toEqual([]);
});

test("a built-in hook is stopped at its timeout too", async () => {
  const config = { checks: { "shop/slow": { run: "sleep", args: ["600"] } } };
  const { repo } = await sessionRepo({
    config,
    options: { hooks: [{ name: "baseline", timeoutSeconds: 1 }] },
  });
  expect(await session(repo, "start", "--issue", "1")).toMatchObject({
    exitCode: 0,
    phase: "active",
    codes: ["session-hook-timeout"],
  });
  expect(storedSession(repo).baseline).toBeUndefined();
});
