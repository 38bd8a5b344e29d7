import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LONGEST_LINE } from "../../apps/cli/src/events/lines.js";
import { readEvents } from "../../apps/cli/src/events/reader.js";
import { exactMoment } from "../../apps/cli/src/git/moment.js";
import { eventLine } from "../../apps/cli/src/output/event-line.js";
import { palette } from "../../apps/cli/src/output/print.js";
import { eventAt, ndjson } from "../support/event-lines.js";
import { tempDir } from "../support/repo.js";

const START = Date.UTC(2026, 0, 31, 23, 59, 59, 990);
const SEEDED = { seed: 7, numRuns: 150 };

function reader() {
  const dir = tempDir();
  return (texts, ...rest) => {
    const paths = texts.map((_, at) => join(dir, `${at}.ndjson`));
    for (const [at, path] of paths.entries()) writeFileSync(path, texts[at]);
    const { entries, tally } = readEvents(paths, ...rest);
    const all = [...entries];
    return { entries: all, ids: all.map(({ event }) => event.id), tally };
  };
}

test("however events are spread, repeated and saved, each comes once and in order of time", () => {
  const read = reader();
  const forms = [
    (event) => JSON.stringify(event),
    (event) => `${JSON.stringify(event)}\r`,
    (event) => `\uFEFF${JSON.stringify(event)}\n`,
    ({ meta, ...rest }) => JSON.stringify({ ...rest, meta }, null, 1).replaceAll("\n", ""),
  ];
  const line = fc.record({ id: fc.nat(40), form: fc.nat(3), torn: fc.nat(5).map((roll) => roll === 0) });
  // All share a `run_id`, and many a `seq` and a time too, as the shards of one CI run can.
  const eventOf = (id) =>
    eventAt(START + (id % 13), { id, meta: { seq: id % 2 }, subject: { branch: "é😀" } });
  const textOf = ({ id, form, torn }) => forms[form](eventOf(id)).slice(0, torn ? 5 + 3 * id : undefined);
  const property = (files, newestFirst) => {
    const texts = files.map((lines) => lines.map(textOf).join("\n"));
    const { entries, ids, tally } = read(texts, {}, { newestFirst });
    const whole = files.flat().filter(({ torn }) => !torn);
    const wanted = [...new Set(whole.map(({ id }) => id))];
    expect(ids.toSorted()).toEqual(wanted.toSorted());
    const times = entries.map(({ time }) => time);
    expect(times).toEqual(ids.map((id) => START + (id % 13)));
    expect(times).toEqual(times.toSorted((a, b) => (newestFirst ? b - a : a - b)));
    expect(tally).toMatchObject({
      events: wanted.length,
      repeated: whole.length - wanted.length,
      unreadable: files.flat().length - whole.length,
    });
  };
  fc.assert(fc.property(fc.array(fc.array(line), { maxLength: 4 }), fc.boolean(), property), SEEDED);
});

test("more files than stay open, and files larger than one read, are merged by time", () => {
  const files = Array.from({ length: 300 }, () => []);
  for (let id = 0; id < 18_000; id++) files[id % 3 ? 0 : (id / 3) % 300].push(eventAt(START + id, { id }));
  const { ids } = reader()(files.map((events) => ndjson(...events)));
  expect(ids).toEqual(Array.from({ length: 18_000 }, (_, id) => id));
});

test("an over-long or foreign line is skipped, and the lines around it are read", () => {
  const sized = (id, length) => {
    const bare = JSON.stringify(eventAt(START + id, { id, pad: "" }));
    return eventAt(START + id, { id, pad: "x".repeat(length - bare.length) });
  };
  const foreign = [
    "null",
    "[]",
    "{}",
    '{"meta":{"schema":1}}',
    "\0\0",
    eventAt(0, { meta: { ts: "May 4" } }),
  ];
  const lines = [
    sized(0, LONGEST_LINE),
    sized(1, LONGEST_LINE + 1),
    ...foreign,
    eventAt(START + 2, { id: 2 }),
  ];
  const { ids, tally } = reader()([ndjson(...lines) + JSON.stringify(sized(3, 2 * LONGEST_LINE))]);
  expect(ids).toEqual([0, 2]);
  expect(tally).toMatchObject({ unreadable: 8, example: expect.stringMatching(/0\.ndjson:2$/) });
});

test("a field of the wrong type troubles neither the filter nor the line that is shown", () => {
  const read = reader();
  const odd = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant({ toString: 1 }));
  const some = (keys, more = {}) =>
    fc.record(
      { ...Object.fromEntries(keys.split(" ").map((key) => [key, odd])), ...more },
      { requiredKeys: [] },
    );
  const checks = fc.array(some("status cached duration_ms", { name: fc.oneof(fc.constant("t/a"), odd) }));
  const body = some(
    "check outcome result reason shas actor commit number name duration_ms ran failed_checks",
    {
      payload: fc.oneof(odd, some("codes refused", { checks: fc.oneof(odd, checks) })),
    },
  );
  const name = fc.constantFrom("summary", "checked", "bypass", "other");
  const property = (fields, event, meta, subject) => {
    const text = ndjson({ ...eventAt(START, { ...fields, event, meta }), subject });
    expect(read([text, text]).tally).toMatchObject({ events: 1, repeated: 1 });
    for (const filter of [{}, { checks: ["t/a"] }, { outcomes: ["pass"] }])
      for (const entry of read([text], filter).entries)
        expect(eventLine(entry, filter, palette(false))).toMatch(/^\d{4}-\P{Cc}+$/u);
  };
  const subject = fc.oneof(odd, some("branch"));
  fc.assert(fc.property(body, name, some("seq run_id stage"), subject, property), SEEDED);
});

test("ages and dates are read as people type them, and what is unclear is no time", () => {
  const now = new Date(2027, 2, 10, 12).getTime();
  const rows = [
    ["7d", "start", now - 7 * 864e5],
    ["2.weeks.ago", "start", now - 14 * 864e5],
    [" 36 Hours ago", "start", now - 36 * 36e5],
    ["yesterday", "start", +new Date(2027, 2, 9)],
    ["today", "end", +new Date(2027, 2, 11)],
    ["2027-02-28", "end", +new Date(2027, 2, 1)],
    ["2026-12", "end", +new Date(2027, 0, 1)],
    ["2027-03-04 09:30", "end", +new Date(2027, 2, 4, 9, 30)],
    ["2027-03-04T09:30:00+02:00", "start", Date.UTC(2027, 2, 4, 7, 30)],
    ...["6m", "30", "7x", "2027-02-30", "2027-13", "2027-03-04T25:00"].map((text) => [
      text,
      "start",
      Number.NaN,
    ]),
    ["last friday", "start", undefined],
  ];
  expect(rows.map(([text, edge]) => [text, edge, exactMoment(text, edge, now)])).toEqual(rows);
  const dates = fc.date({ min: new Date(0), max: new Date(2100, 0), noInvalidDate: true });
  fc.assert(
    fc.property(dates, (date) => exactMoment(date.toISOString(), "end") === +date),
    SEEDED,
  );
});
