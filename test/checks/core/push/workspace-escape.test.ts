import { expect, test } from "vitest";
import { expectQuietPass, expectWarnings, RINGS, SAVED_AS } from "../../../support/judging.js";
import { tempRepo } from "../../../support/repo.js";
import { places } from "./support.js";

const NAME = "workspace-escape";
const [LEAVES, MISSING] = ["read-leaves-package", "read-not-found"];
const ESCAPE = "readFileSync('../../api/schema.json');";

const LINES = [
  [ESCAPE, LEAVES],
  ["new URL('./gone.txt', import.meta.url);", MISSING],
  ["readFileSync('../package.json');"],
  [`// ${ESCAPE}`],
  [`const text = "${ESCAPE}";`],
  ["import schema from '../../api/schema.json';"],
  ["await fs.promises.readFile(/* why */ `../../../README.md`, 'utf8');", LEAVES],
  ["readFile('../../../../beyond');", LEAVES],
  ["readFile('../plugin/package.json');", LEAVES],
  ["readFile('../../web/package.json');"],
  ["readFile('../../api/' + name); readFile('gone.txt'); myreadFile('./gone.txt');"],
  ["new URL('gone.txt', import.meta.url);", MISSING],
  ["new URL('..', import.meta.url); new URL('./a%20b.txt?raw', import.meta.url);"],
  ["new URL('./worker.js', import.meta.url); new URL('pdf/worker.js', import.meta.url);"],
  ["new URL('../dist/', import.meta.url); readFile('./made.gen');"],
  ["readFile('./kept.gen');", MISSING],
  ["new URL('node:fs', import.meta.url); new URL('../../api/x', base);"],
];

const WORKSPACE = {
  "package.json": { workspaces: ["apps/*", "apps/web/plugin"] },
  ".gitignore": "# Built\r\ndist/\r\n",
  "apps/api/package.json": { name: "api" },
  "apps/api/schema.json": {},
  "apps/web/package.json": { name: "web", dependencies: { pdf: "1" } },
  "apps/web/.gitignore": "*.gen\n!kept.gen\n",
  "apps/web/plugin/package.json": {},
  "apps/web/src/a b.txt": "",
  "apps/web/src/worker.ts": "",
};

test("warns of reads that leave a package or find nothing, and follows the tree as it changes", async () => {
  const repo = await tempRepo({
    config: { checks: { [NAME]: { exclude: "accepted.ts" } } },
    files: {
      ...WORKSPACE,
      "apps/web/src/a.ts": SAVED_AS["a BOM and CRLF"](LINES.map(([line]) => line).join("\n")),
      "apps/web/src/accepted.ts": ESCAPE,
      "tools/bin/outside.ts": ESCAPE,
    },
  });
  const expected = LINES.flatMap(([, code], at) => (code ? [[`apps/web/src/a.ts:${at + 1}`, code]] : []));
  const first = await RINGS.push(repo, NAME);
  expectWarnings(first, ...expected.map(([, code]) => code));
  expect(places(first)).toEqual(expected);
  expect(first.errors[0].message).toBe("../../api/schema.json leaves the package web, into api.");

  // The script is the same, and what it names is not.
  await repo.commit({ "apps/web/src/gone.txt": "" });
  const stillThere = expected.filter(([place]) => !/:(2|12)$/.test(place));
  expect(places(await RINGS.ci(repo, NAME))).toEqual(stillThere);
});

test("a manifest that does not parse matters only where something is read", async () => {
  const repo = await tempRepo({ files: { ...WORKSPACE, "apps/api/package.json": "{" } });
  expectQuietPass(await RINGS.push(repo, NAME));
  await repo.commit({ "apps/web/src/a.ts": ESCAPE });
  expectWarnings(await RINGS.push(repo, NAME), "workspace-unreadable");
});
