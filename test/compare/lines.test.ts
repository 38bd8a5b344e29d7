import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readOutput } from "../../apps/cli/src/compare/lines/read.js";
import { runs } from "../properties/runs.js";
import { repoWith, shell } from "../support/checks.js";
import { compared, printing } from "./support.js";

/**
 * What real tools printed for three commits. `better` renames cart to basket, moves its fault down, repairs
 * another and adds passing tests. `worse` then repeats an old message in another file or test.
 */
const recorded = JSON.parse(readFileSync(new URL("recorded.json", import.meta.url), "utf8"));
const tools = Object.keys(recorded);

const sources = (name) =>
  Object.fromEntries(["js", "ts", "py"].map((kind) => [`src/${name}.${kind}`, `${name} ${kind}\n`]));

test("real tools' output shows the new fault and no other", async () => {
  const outputs = (state) =>
    Object.fromEntries(tools.map((tool) => [tool, recorded[tool][state].join("\n")]));
  const tests = ["test/cart.test.js", "test/test_cart.py", "test/tax.test.js", "test/test_tax.py"];
  const repo = await repoWith(Object.fromEntries(tools.map((tool) => [`t/${tool}`, printing(tool)])), {
    files: {
      ...{ ...sources("cart"), ...sources("tax"), ...outputs("target") },
      ...Object.fromEntries(tests.map((file) => [file, ""])),
    },
  });
  await repo.sh("for kind in js ts py; do git mv src/cart.$kind src/basket.$kind; done");
  await repo.commit(outputs("better"));
  const better = await compared(repo, "--only-new");
  for (const tool of tools)
    expect(new Set(better.of(`t/${tool}`).map((one) => one.class)), tool).toEqual(
      new Set(["inherited", "fixed"]),
    );
  expect(better.exitCode).toBe(0);

  await repo.commit({ ...sources("ship"), ...outputs("worse") });
  const worse = await compared(repo, "--only-new");
  const introduced = (tool) => worse.of(`t/${tool}`).filter((one) => one.class === "introduced");
  const files = (tool) => [...new Set(introduced(tool).flatMap(({ file }) => file ?? []))].join();
  expect(
    Object.fromEntries(tools.map((tool) => [tool, files(tool) || introduced(tool)[0]?.message])),
  ).toEqual({
    ...{ eslint: "src/ship.js", biome: "src/ship.js", tsc: "src/ship.ts", "tsc-pretty": "src/ship.ts" },
    ...{ ruff: "src/ship.py", "ruff-concise": "src/ship.py", pytest: "test/test_tax.py" },
    ...{ jest: "test/tax.test.js", vitest: "test/tax.test.js", node: "not ok 1 - is new" },
  });
});

/** The target's output, the branch's, and the classes that they must give. */
const PAIRS = {
  moved: ["a.js\n  1:1  error  No  rule\n", "b.js\n  1:1  error  No  rule\n", "introduced fixed"],
  padded: ["a.js\n  1:1  error  No  rule\n", "a.js\r\n  100:12  error    No     rule\r\n", "inherited"],
  twice: ["a.js:1: No\n", "a.js:1: No\na.js:9: No\n", "introduced inherited"],
  code: ["a.js(1,1): error TS2322: No\n", "a.js(1,1): error TS2345: No\n", "introduced fixed"],
  numbered: ["v/1/a.js:1: No\n", "v/2/a.js:1: No\n", "introduced fixed"],
  listed: ["a.js\n", "a.js\nb.js\n", "introduced inherited"],
  unknown: ["gen/a.js\n  1:1 error No\n", "gen/b.js\n  1:1 error No\n", "introduced fixed"],
  prettier: [
    "[warn] a.js\n[warn] b.js\n[warn] Code style issues found in 2 files. Run Prettier with --write to fix.\n",
    "[warn] a.js\n[warn] Code style issues found in the above file. Run Prettier with --write to fix.\n",
    "inherited fixed",
  ],
  table: ["a.js\n 3 | ERROR | No\n", "a.js\n 3 | ERROR | No\n 4 | ERROR | Never\n", "introduced inherited"],
  turbo: [
    "web:lint: cache miss, executing 12ab\nweb:lint: a.js\napi:lint: b.js\nweb:lint:   1:1 error No\napi:lint:   1:1 error Never\n",
    "api:lint: b.js\napi:lint:   2:1 error Never\nweb:lint: a.js\nweb:lint:   1:1 error No\n",
    "inherited inherited",
  ],
  npm: [
    "> shop@1.0.0 lint\n> eslint .\nSee /tmp/run-aB3x/2026-01-02T03_04_05_678Z.log\n",
    "> shop@1.1.0 lint\n> eslint src\nSee /tmp/run-Zq9c/2026-02-03T04_05_06_789Z.log\n",
    "inherited",
  ],
  suggested: [
    "a.js:4:1 No\n\n    4 │ x·===·1;\n      │     +\n",
    "a.js:4:1 No\n\n    4 │ y·===·1;\n      │     +\n",
    "inherited",
  ],
  totals: [
    "No\n✖ 3 problems (3 errors, 0 warnings)\n",
    "No\n✖ 1 problem (1 error, 0 warnings)\n",
    "inherited",
  ],
  rose: ["Found 3 errors.\n", "Found 4 errors.\n", "count-rose inherited"],
  withheld: ["No\n", "No\nDiagnostics not shown: 4.\n", "output-cut output-cut"],
};

test("lines match across layout, and never across files or rules", async () => {
  const names = Object.keys(PAIRS);
  const outputs = (side) => Object.fromEntries(names.map((name) => [`out/${name}`, PAIRS[name][side]]));
  const repo = await repoWith(
    Object.fromEntries(names.map((name) => [`t/${name}`, printing(`out/${name}`)])),
    {
      files: { "a.js": "", "b.js": "", "v/1/a.js": "", "v/2/a.js": "", ...outputs(0) },
    },
  );
  await repo.commit(outputs(1));
  const { of } = await compared(repo, "--only-new");
  const found = (name) => of(`t/${name}`).map((one) => one.reason ?? one.class);
  expect(names.map((name) => `${name}: ${found(name).join(" ")}`)).toEqual(
    names.map((name) => `${name}: ${PAIRS[name][2]}`),
  );
});

test("a new line in the middle of long output is found, and past the limit nothing passes", async () => {
  const half = (count) => `yes "$(printf 'Old %01000d')" | head -n ${count}`;
  const long = (count) => shell(`${half(count)}; test ! -e new || echo New; ${half(count)}; exit 1`);
  const repo = await repoWith({ "t/long": long(200), "t/endless": long(4500) });
  await repo.commit({ new: "" });
  const { exitCode, of, by } = await compared(repo, "--only-new");
  expect(of("t/long").filter((one) => one.class !== "inherited")).toMatchObject([{ message: "New" }]);
  expect(new Set(of("t/endless").map(({ reason }) => reason))).toEqual(new Set(["output-cut"]));
  expect([exitCode, by["t/endless"].refuses]).toEqual([1, true]);
});

const FILES = ["a.js", "src/b1.js", "src/b2.js", "app/(x)/c d.js"];
const names = { find: (word) => FILES.find((file) => file === word), onBranch: (path) => path };
const keysOf = (text) => readOutput(text, "/work", names).lines.map(({ key }) => key);

test("each stylish finding is one line, whose key knows its file and message and nothing else", () => {
  const fault = fc.tuple(
    fc.constantFrom(...FILES),
    fc.constantFrom("No var", "'a1' is unused", "'a2' is unused"),
  );
  const layout = fc.record({
    line: fc.integer({ min: 1, max: 99_999 }),
    pad: fc.integer({ min: 1, max: 9 }),
    colour: fc.boolean(),
    end: fc.constantFrom("\n", "\r\n"),
  });
  const render = (faults, { line, pad, colour, end }) => {
    const paint = (text) => (colour ? `\u001B[31m${text}\u001B[39m` : text);
    const rows = faults.flatMap(([file, message]) => [
      paint(`/work/${file}`),
      ["", paint(`${line}:${pad}`), paint("error"), message].join(" ".repeat(pad)),
    ]);
    return [...rows, paint(`✖ ${line} problems (${line} errors, 0 warnings)`)].join(end);
  };
  fc.assert(
    fc.property(fc.array(fault), layout, layout, (faults, one, other) => {
      const keys = keysOf(render(faults, one));
      expect(keys).toHaveLength(faults.length);
      expect(keysOf(render(faults, other))).toEqual(keys);
      expect(new Set(keys).size).toBe(new Set(faults.map(String)).size);
    }),
    runs(100),
  );
});

test("no text before it hides a fault, however long its lines are", () => {
  const pieces = [
    "1",
    " ",
    "\n",
    "|",
    "a.js",
    ":",
    "(",
    ".",
    "--> ",
    "> ",
    "✓ ",
    "^",
    "at ",
    "help: ",
    "a",
    "/",
    "-",
  ];
  const survives = (text) =>
    expect(readOutput(`${text}\nb.js:1: Wrong\n`, "/work", names).lines.at(-1)?.text).toContain("Wrong");
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40 }), (parts) => {
      survives(parts.join(""));
    }),
    runs(300),
  );
  for (const piece of pieces) survives(` a${piece.repeat(50_000)}!`);
});
