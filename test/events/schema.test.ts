import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { EVENT_FIELDS } from "../../apps/cli/src/events/schema.js";
import { unknownWords } from "../../apps/cli/src/events/words.js";
import { agentHook } from "../support/agent.js";
import { activeSession, session } from "../support/session.js";

const schema = JSON.parse(
  readFileSync(createRequire(import.meta.url).resolve("vinaya/event.schema.json"), "utf8"),
);
const fits = new Ajv({ strict: true }).compile(schema);

test("the events of real runs of each kind fit the published schema, and wrong ones do not", async () => {
  const checks = { "t/bad": { run: "false", advisory: true }, "t/left": { run: "true" } };
  const { repo } = await activeSession({ config: { checks, packs: { memory: true } } });
  await session(repo, "note", "Chose a queue");
  await repo.check("--all", { env: { VINAYA_CHECK_EXCLUDE: "t/left", PR_NUMBER: "4" } });
  repo.write({ "a.txt": "a\n" });
  await repo.vinaya("test", "--", "true");
  await repo.vinaya("commit", "--yes", "-m", "feat: add a (#1)", "a.txt");
  await repo.vinaya("audit", "doc-drift", "--dry-run");
  await agentHook(repo, "git commit --no-verify -m x");
  await repo.vinaya("discipline", "disable", "--global");
  await repo.vinaya("discipline", "lock", "Release");
  await repo.check("--all");

  const events = repo.events();
  expect(new Set(events.map(({ kind }) => kind))).toEqual(new Set(Object.keys(EVENT_FIELDS)));
  expect(events.flatMap((event) => (fits(event) ? [] : [[event, fits.errors]]))).toEqual([]);

  const [summary, checked, bypass] = ["summary", "checked", "bypass"].map((name) =>
    events.find(({ event }) => event === name),
  );
  const wrong = [
    { ...summary, ran: "2" },
    { ...summary, payload: { refused: false, checks: [{ name: "t/a" }] } },
    { ...summary, meta: { ...summary.meta, ts: "today" } },
    { ...checked, outcome: "pass" },
    { ...bypass, reason: undefined },
  ];
  expect(wrong.filter((event) => fits(event))).toEqual([]);
  expect(fits({ ...summary, added: 1, meta: { ...summary.meta, added: 1 } })).toBe(true);
  expect(fits({ meta: summary.meta, subject: summary.subject, kind: "added", event: "too" })).toBe(true);
});

test("--outcome knows each word of the schema", () => {
  const outcomes = schema.allOf.flatMap((rule) =>
    [rule.if.properties.event, rule.then.properties.outcome, rule.then.properties.result].flatMap(
      (field) => field?.enum ?? [],
    ),
  );
  // A run is found by its verdict.
  expect(unknownWords({ outcomes })).toEqual([expect.stringContaining('"summary"')]);
});
