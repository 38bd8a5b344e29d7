import fc from "fast-check";
import micromatch from "micromatch";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { parsePayload } from "../../apps/cli/src/agent/payload.js";
import { readDocument } from "../../apps/cli/src/policy/document.js";
import { inRunningOrder } from "../../apps/cli/src/policy/order.js";
import { parseShard } from "../../apps/cli/src/verdict/document.js";
import { changesetsConfigIn } from "../../checks/formats/changesets.js";
import { parseShardList } from "../../checks/formats/shard-list.js";
import { globMatcher } from "../../checks/kit/glob.js";
import { runs } from "./runs.js";

const textOf = (units, limits = {}) => fc.string({ unit: fc.constantFrom(...units), ...limits });
const lineEnd = fc.constantFrom("\n", "\r\n", "\r");

test("a config's data reads back through aliases, a BOM and any line end", () => {
  const value = fc.jsonValue({ maxDepth: 2 }).map((json) => JSON.parse(JSON.stringify(json)));
  fc.assert(
    fc.property(value, lineEnd, (shared, end) => {
      const text = stringify({ a: [shared, shared], b: { c: shared } });
      expect(readDocument(Buffer.from(`\uFEFF${text.replaceAll("\n", end)}`)).data).toEqual(parse(text));
    }),
    runs(60),
  );
});

test("any text is refused at a place in it, or read as the library reads it", () => {
  const units = [
    ..."[]{},\n",
    "\n  ",
    "a: ",
    "b: ",
    "- ",
    "&x ",
    "&y ",
    "*x ",
    "*y ",
    "<<: ",
    "1",
    "'",
    "---\n",
  ];
  fc.assert(
    fc.property(textOf(units), (text) => {
      const read = readDocument(Buffer.from(text));
      if ("slip" in read) expect(read.slip[1]).toBeLessThanOrEqual(text.length);
      else expect(read.data).toEqual(parse(text, { merge: true, logLevel: "error" }) ?? {});
    }),
    runs(600),
  );
});

test("each check comes once, behind those that it is after", () => {
  fc.assert(
    fc.property(fc.array(fc.array(fc.nat(12), { maxLength: 3 })), (lists) => {
      const checks = lists.map((list, at) => ({
        name: `${at}`,
        after: list.filter((n) => n > at).map(String),
      }));
      const names = inRunningOrder(checks).map(({ name }) => name);
      expect(names.toSorted()).toEqual(checks.map(({ name }) => name).sort());
      for (const { name, after } of checks)
        for (const earlier of after) expect(names.indexOf(earlier)).toBeLessThan(names.indexOf(name));
    }),
    runs(100),
  );
});

test("a glob with many stars matches what the library's does", () => {
  const part = textOf(["a", "b", "ab", ".", "?", "[ab]", "{a,bb}", "-"], { minLength: 1, maxLength: 2 });
  const glob = fc.array(part, { minLength: 2, maxLength: 4 }).map((parts) => `x*${parts.join("*")}*`);
  fc.assert(
    fc.property(
      glob,
      fc.array(textOf([..."aab.-"], { maxLength: 12 }), { minLength: 10 }),
      (pattern, names) => {
        const paths = names.map((name) => `x${name}`);
        const plain = micromatch.makeRe(pattern, { dot: true });
        expect(paths.filter(globMatcher([pattern]))).toEqual(paths.filter((path) => plain.test(path)));
      },
    ),
    runs(250),
  );
});

test("a shard list names the same tests however it is laid out", () => {
  const test = textOf([..."aé#"], { minLength: 1 }).map((name) => `t/${name}.ts`);
  fc.assert(
    fc.property(fc.array(test), lineEnd, fc.constantFrom("", " ", "\t", "./"), (tests, end, start) => {
      const text = `\uFEFF# Shard${end}${tests.map((path) => `${start}${path} ${end}${end}`).join("")}`;
      expect(parseShardList(text)).toEqual(tests);
    }),
    runs(100),
  );
});

test("the Changesets config is taken exactly when fixed is lists of names", () => {
  const groups = fc.array(fc.array(textOf([..."a@/*"], { minLength: 1, maxLength: 5 })));
  const read = (fixed) => changesetsConfigIn({ ok: true, value: JSON.stringify({ fixed }) });
  fc.assert(
    fc.property(groups, fc.constantFrom("a", 1, null, {}, [""], [1], [[]]), (fixed, odd) => {
      expect(read(fixed)).toEqual({ ok: true, value: { fixed } });
      expect(read([...fixed, odd]).problem.code).toBe("changesets-config-invalid");
    }),
    runs(100),
  );
});

test("an agent's command and patched files come through whatever else the payload holds", () => {
  const noise = fc.dictionary(
    fc.constantFrom("cwd", "session_id", "workspace_roots", "turn_id", "x"),
    fc.jsonValue(),
  );
  const file = textOf([..."aé:*"], { minLength: 1 }).map((name) => `/r/${name} b`);
  const verb = fc.constantFrom("Add File", "Update File", "Delete File", "Move to");
  fc.assert(
    fc.property(
      noise,
      fc.string(),
      fc.array(fc.tuple(verb, file)),
      fc.boolean(),
      (rest, command, edits, crlf) => {
        const actionOf = (tool_name, text) =>
          parsePayload(JSON.stringify({ ...rest, tool_name, tool_input: { command: text } }), undefined, "/r")
            .value.action;
        expect(actionOf("Bash", command)).toEqual({ kind: "shell", command });
        const patch = edits.flatMap(([what, path]) => [`*** ${what}: ${path}`, "+*** Add File: quoted"]);
        expect(actionOf("apply_patch", patch.join(crlf ? "\r\n" : "\n")).paths).toEqual(
          edits.map(([, path]) => path),
        );
      },
    ),
    runs(100),
  );
});

test("a shard's report that has lost or garbled a value is refused by that key", () => {
  const check = { name: "a/b", status: "fail", exitCode: 1, errors: [], durationMs: 1, refuses: true };
  const stamp = { shard: { index: 1, total: 2 }, vinaya: "1.0.0", finishedAt: "2026-01-05T10:00:00.000Z" };
  const report = { ...stamp, stage: "ci", runs: [], checks: [check] };
  expect(parseShard(report)).toEqual(report);
  const garbage = fc.option(fc.record({ x: fc.jsonValue() }), { nil: undefined });
  const keyOf = (value) => fc.constantFrom(...Object.keys(value));
  fc.assert(
    fc.property(keyOf(report), keyOf(check), garbage, (outer, inner, value) => {
      expect(parseShard({ ...report, [outer]: value }).wrongKey).toMatch(new RegExp(`^${outer}`));
      expect(parseShard({ ...report, checks: [{ ...check, [inner]: value }] }).wrongKey).toBe(
        `checks.0.${inner}`,
      );
    }),
    runs(100),
  );
});
