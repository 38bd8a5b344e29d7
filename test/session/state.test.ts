import fc from "fast-check";
import { expect, test } from "vitest";
import { isSession, newSession } from "../../apps/cli/src/session/state.js";
import { STATE_FILE, session, sessionEvents, sessionRepo, storedSession } from "../support/session.js";

test("a damaged state is kept aside, and its lock and its Issue carry over", async () => {
  const { repo, forge } = await sessionRepo({ options: { test: { required: false } } });
  const flags = ["--title", "Retry", "--done-when", "It retries"];
  await session(repo, "start", ...flags);
  await repo.commit({ "a.js": "export {};\n" }, "feat: add a queue");
  expect(await session(repo, "end")).toMatchObject({ exitCode: 1, locked: true });
  const [{ id }] = storedSession(repo).violations;

  const whole = repo.read(STATE_FILE);
  repo.write({ [STATE_FILE]: whole.replace('"schema":1', '"schema":2') });
  expect(await session(repo, "start", ...flags)).toMatchObject({ exitCode: 2, codes: ["session-too-new"] });
  repo.write({ [STATE_FILE]: null });
  expect(await session(repo, "status")).toMatchObject({ exitCode: 2, codes: ["session-damaged"] });
  repo.write({ [STATE_FILE]: whole.slice(0, 99) });
  expect(await session(repo, "end")).toMatchObject({ exitCode: 2, codes: ["session-damaged"] });

  const again = await session(repo, "start", ...flags);
  expect(again).toMatchObject({
    exitCode: 0,
    locked: true,
    issues: [{ number: 2 }],
    codes: ["session-damaged", "session-locked"],
  });
  const [, aside] = /kept as .*\/repo\/(.*)\.$/.exec(again.findings[0].message);
  expect(repo.read(aside)).toBe(whole.slice(0, 99));
  expect(forge.issues).toHaveLength(2);
  expect((await session(repo, "end")).codes).toContain("session-locked");

  const unknown = await session(repo, "review", "nonsense", "--reason", "Fine");
  expect(unknown).toMatchObject({
    exitCode: 2,
    error: { code: "violation-unknown", hint: expect.stringContaining(id) },
  });
  expect(await session(repo, "review", id, "--reason", "The hook was broken")).toMatchObject({
    exitCode: 0,
    locked: false,
  });
  expect(sessionEvents(repo, "reviewed")).toMatchObject([
    { violation: id, actor: "Test <test@example.com>" },
  ]);
  expect(JSON.parse(repo.read(`.git/vinaya/sessions/reports/main/${id}.json`))).toMatchObject({
    identity: "Test <test@example.com>",
    violation: { open: false, review: { reason: "The hook was broken" } },
  });
  expect(forge.comments.map(({ body }) => body)).toEqual([
    expect.stringContaining("Level 4"),
    expect.stringContaining("was reviewed"),
  ]);

  repo.write({
    [STATE_FILE]: `\uFEFF${JSON.stringify(storedSession(repo), null, 2).replaceAll("\n", "\r\n")}`,
  });
  expect(await session(repo, "status")).toMatchObject({ exitCode: 0, phase: "active" });
});

test("a state with any part replaced by something of another kind is no session", () => {
  const sound = newSession({ branch: "main", dirtyAtStart: {} });
  expect(isSession(sound)).toBe(true);
  const wrong = fc.oneof(
    fc.constant(null),
    fc.integer(),
    fc.array(fc.integer(), { minLength: 1 }),
    fc.record({ x: fc.integer() }),
  );
  const isRefused = (key, value) => !isSession({ ...sound, [key]: value });
  fc.assert(fc.property(fc.constantFrom(...Object.keys(sound)), wrong, isRefused), { seed: 1, numRuns: 500 });
});
