import { readdirSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseEntry, renderEntry } from "../../checks/formats/memory/store-entry.js";
import { parseIndex, withIndex } from "../../checks/formats/memory/store-index.js";
import { emptyRepo, tempRepo } from "../support/repo.js";

const README = "docs/memory/README.md";
const entry = (name, more = "") =>
  `---\nname: ${name}\ndescription: About ${name}\ntype: gotcha\n${more}---\n\nText.\n`;
const line = (name) => `- [${name}](${name}.md) — About ${name}`;
const add = (repo, name, ...rest) =>
  repo.vinaya("memory", "add", name, "--type", "practice", "--description", `About ${name}`, ...rest);

async function index(repo, ...flags) {
  const { exitCode, stdout } = await repo.vinaya("memory", "index", "--json", ...flags);
  const { data } = JSON.parse(stdout);
  return {
    exitCode,
    ...data,
    found: data.findings?.map(({ code, file }) => `${code} ${file.split("/").at(-1)}`),
  };
}

test("an added entry is recalled above commits, and a hand edit of its description is drift", async () => {
  const repo = await tempRepo({ config: { packs: { memory: true } }, files: { "src/queue/a.ts": "" } });
  const origin = await repo.commit(
    {},
    "feat: retry\n\nDecision: add jitter,\n  always\nRelated: PR #3\nGotcha: a | b",
  );
  expect(
    (await add(repo, "retry", "--from", ":/retry", "--repo", "src", "--path", "./queue/")).exitCode,
  ).toBe(0);
  expect(repo.read("docs/memory/retry.md")).toBe(
    `---\nname: retry\ndescription: About retry\ntype: practice\norigin: ${origin}\npaths:\n  - src/queue\nschema: 1\n---\n\nDecision: add jitter, always\n\nGotcha: a | b\n`,
  );
  expect(repo.read(README)).toBe(`# Memory\n\n## Index\n\n${line("retry")}\n`);
  expect(await repo.git("status", "--porcelain")).toBe("?? docs/");

  await repo.commit({
    [README]: repo.read(README),
    "docs/memory/retry.md": repo.read("docs/memory/retry.md"),
  });
  expect((await repo.vinaya("memory", "recall", "--match", "JITTER", "--no-pr")).stdout).toMatch(
    /^## Store\n### retry {2}\[practice\]\n {2}About retry\n\n## Commits\n/,
  );

  await repo.stage({ "docs/memory/retry.md": repo.read("docs/memory/retry.md").replace("About", "On") });
  expect(await index(repo, "--validate-only")).toMatchObject({
    exitCode: 4,
    found: ["index-drift README.md"],
  });
  expect((await repo.check("memory-store", "--staged")).codes).toEqual(["index-drift"]);
  expect(await index(repo)).toMatchObject({ exitCode: 0, changed: true });
  await repo.git("add", "docs");
  expect((await repo.check("memory-store", "--staged")).status).toBe("pass");
});

test("add refuses what it cannot store, and writes nothing", async () => {
  const repo = await tempRepo({ files: { "docs/memory/old.md": entry("old") } });
  const token = `ghp_${"a1B2".repeat(9)}`;
  const refusals = await Promise.all([
    add(repo, "old", "--body", "x"),
    add(repo, "../up", "--body", "x"),
    add(repo, "new"),
    add(repo, "new", "--body", "x", "--from", "HEAD"),
    add(repo, "new", "--from", "HEAD"),
    add(repo, "new", "--from", "nowhere"),
    add(repo, "new", "--body", "x", "--path", "../x"),
    add(repo, "new", "--body", "x", "--description", "two\nlines"),
    add(repo, "new", "--body", "x", "--type", token),
    add(repo, "new", `--boddy=${token}`),
    add(repo, "new", `- use ${token}`),
    add(repo, "new", "--body", `use ${token}`),
    add(repo, "new", "--body", "x", { env: { VINAYA_MEMORY_DENYLIST: "absent.txt" } }),
  ]);
  expect(refusals.map(({ exitCode }) => exitCode)).toEqual([...Array(11).fill(2), 3, 3]);
  expect(refusals.map(({ all }) => all).join()).not.toContain(token);
  expect(await repo.git("status", "--porcelain")).toBe("");

  expect((await add(repo, "old", "--body", "New text", "--replace")).exitCode).toBe(0);
  expect(repo.read("docs/memory/old.md")).toContain("New text");
});

test("entries that are added at the same moment are all in the index", async () => {
  const repo = await emptyRepo();
  expect(await index(repo)).toMatchObject({ exitCode: 0, entries: 0, changed: false });
  await Promise.all(["d", "b", "a", "c"].map((name) => add(repo, name, "--body", "x")));
  expect(repo.read(README)).toBe(`# Memory\n\n## Index\n\n${["a", "b", "c", "d"].map(line).join("\n")}\n`);
});

test("a store behind a symlink is not written", async () => {
  const repo = await emptyRepo();
  repo.write({ "../elsewhere/keep": "", docs: { link: "../elsewhere" } });
  expect((await add(repo, "a", "--body", "x")).stderr).toContain("leads through a symlink");
  expect(readdirSync(repo.path("../elsewhere"))).toEqual(["keep"]);
});

test("the command and the check name each fault, and index cures only the index", async () => {
  const around = (lines) =>
    `\uFEFF${["# Ours", "```", "## Index", line("fenced"), "```", "## INDEX", "", "Look here.", "", ...lines, "", "## More", line("x"), ""].join("\r\n")}`;
  const repo = await tempRepo({
    config: { packs: { memory: { store: "./notes (ours)/" } } },
    files: {
      "notes (ours)/readme.md": around(["b", "a", "a", "gone", "broken"].map(line)),
      "notes (ours)/a.md": `\uFEFF\n${entry("a").replace("type: gotcha", "Type: Gotcha")}`.replaceAll(
        "\n",
        "\r\n",
      ),
      "notes (ours)/b.md": entry("b", "paths: [README.md, src/lost]\n"),
      "notes (ours)/c.md": entry("c"),
      "notes (ours)/d.md": entry("other"),
      "notes (ours)/broken.md": `# Title\n${entry("broken")}`,
      "notes (ours)/newer.md": entry("newer", "schema: 2\n"),
      "notes (ours)/deeper/ignored.md": "",
    },
  });
  const own = [
    "stale-path b.md",
    "bad-front-matter broken.md",
    "name-mismatch d.md",
    "bad-front-matter newer.md",
  ];
  const checked = await index(repo, "--validate-only");
  expect(checked.exitCode).toBe(4);
  expect(checked.found).toEqual([
    ...own,
    ...["index-drift", "index-duplicate", "index-dangling", "not-indexed"].map((code) => `${code} readme.md`),
  ]);
  expect(checked.findings[1].message).toBe("Text stands above the front matter.");
  expect((await repo.check("memory-store")).errors).toEqual(checked.findings);

  expect(await index(repo)).toMatchObject({ exitCode: 4, found: own });
  expect(repo.read("notes (ours)/readme.md")).toBe(around(["a", "b", "broken", "c"].map(line)));
});

const seeded = { seed: 7, numRuns: 200 };
const oneLine = fc
  .string({ unit: "grapheme", minLength: 1 })
  .map((text) => text.trim())
  .filter(Boolean);
const names = fc.stringMatching(/^[a-z0-9]{1,3}(-[a-z0-9]{1,3})?$/);

test("an entry reads back as it was written", () => {
  const awkward = fc.oneof(oneLine, fc.constantFrom("---", "a: b", "# c", "null", "1e3", "'", "*x"));
  const entries = fc.record({
    name: names,
    description: awkward,
    type: fc.constant("process" as const),
    paths: fc.array(names, { maxLength: 2 }),
    body: fc.array(awkward, { minLength: 1 }).map((lines) => lines.join("\n")),
  });
  return fc.assert(
    fc.asyncProperty(entries, async (given) => {
      expect(await parseEntry(Buffer.from(await renderEntry(given)))).toEqual({ ok: true, value: given });
    }),
    seeded,
  );
});

test("a rewritten index lists the entries, keeps the other lines and is stable", () => {
  const others = ["# Top", "## Index", "## Next", "### Deep", "Prose", ""];
  const readmes = fc.array(fc.constantFrom(...others, line("old")));
  const listed = fc.uniqueArray(fc.record({ name: names, description: oneLine }), {
    selector: ({ name }) => name,
  });
  fc.assert(
    fc.property(readmes, listed, (lines, entries) => {
      const text = withIndex(lines.join("\n"), entries);
      const read = parseIndex(text).lines.map(({ name, description }) => ({ name, description }));
      expect(read).toEqual(entries.toSorted((a, b) => (a.name < b.name ? -1 : 1)));
      expect(withIndex(text, entries)).toBe(text);
      const prose = (all) => all.filter((one) => others.slice(2, 5).includes(one));
      expect(prose(text.split("\n"))).toEqual(prose(lines));
    }),
    seeded,
  );
});
