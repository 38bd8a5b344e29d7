import { truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { compilePolicy } from "../../apps/cli/src/policy/compile.js";
import { loadPolicy } from "../../apps/cli/src/policy/load.js";
import { readShards } from "../../apps/cli/src/verdict/read.js";
import { docOwnersIn } from "../../checks/formats/doc-owners.js";
import { globMatcher } from "../../checks/kit/glob.js";
import { Repo, tempDir, tempRepo } from "../support/repo.js";

const CONFIG = "vinaya.config.yaml";
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join("");
const compile = (text) => compilePolicy(CONFIG, Buffer.from(text));
const including = (glob) => `checks:\n  a/b: { run: x, include: ${glob} }\n`;
const [COMPOSED, DECOMPOSED] = ["caf\u00E9", "cafe\u0301"];

function folderWith(files) {
  const folder = new Repo(tempDir(), "", {});
  folder.write(files);
  return folder;
}
const load = (files) => loadPolicy(folderWith(files).dir, { env: {} });

test.each([
  ["values", `a: [${",".repeat(100_001)}]`, 1, "100,000 keys and values"],
  ["a long text's aliases", `a: &a ${"x".repeat(600_000)}\nb: *a`, 2, "1 MiB once its aliases"],
  ["an alias within its anchor", "checks: &a\n  a/b: *a", 2, "200 levels"],
  ["a long glob", including("a".repeat(4097)), 2, "4,096 characters"],
  ["a glob of many groups", including(`"${"{a,b}".repeat(11)}"`), 2, "at most 10 **"],
  ["curly quotes", including("“*.ts”"), 2, "straight quotes"],
  ["a code fence", "\n```yaml\nlogs: false\n```\n", 2, "code fence"],
  ["a no-break space", "checks:\n\u00A0\u00A0exec-bits: false\n", 2, "no-break space"],
  ["one after a key", "checks:\n  exec-bits:\u00A0false\n", 2, "no-break space"],
  ["Latin-1", Buffer.from(including(COMPOSED), "latin1"), 2, "not saved as UTF-8"],
  ["UTF-16", Buffer.from("\uFEFFlogs: false", "utf16le"), 1, "not UTF-8"],
])("a config is refused for %s", (_, text, line, cause) => {
  expect(compile(text).problems).toMatchObject([{ line, message: expect.stringContaining(cause) }]);
});

test("only a hundred problems are listed", () => {
  expect(compile(times(300, (n) => `k${n}: 1\n`)).problems).toHaveLength(100);
});

test("small files cannot multiply into a policy of any size", async () => {
  const checks = (count) => `checks:\n${times(count, (n) => `  a/c${n}: { run: x }\n`)}`;
  const projects = Object.fromEntries(
    [...Array(60).keys()].map((n) => [`p/${n}/${CONFIG}`, "extends: ../../b.yaml"]),
  );
  for (const [files, cause] of [
    [{ [CONFIG]: "projects: p/*", "b.yaml": checks(200), ...projects }, "10,000 entries"],
    [{ [CONFIG]: `defaults: { env: { A: ${"x".repeat(90_000)} } }\n${checks(100)}` }, "8 MiB in all"],
  ]) {
    const problem = { code: "config-too-large", message: expect.stringContaining(cause) };
    expect((await load(files)).problems).toMatchObject([problem]);
  }
});

test("a file of 3 GiB is refused by its start", async () => {
  const folder = folderWith({ [CONFIG]: "" });
  truncateSync(folder.path(CONFIG), 3 * 2 ** 30);
  expect((await loadPolicy(folder.dir, { env: {} })).problems).toMatchObject([{ code: "config-too-large" }]);
  expect((await readShards([folder.path(CONFIG)])).problem.code).toBe("shard-too-large");
});

test.each(["Vinaya.Config.YAML", "vinaya.config.yaml.txt"])("%s is not passed over", async (file) => {
  expect((await load({ [file]: "" })).problems).toMatchObject([{ code: "config-misnamed", file }]);
});

test.each([
  [COMPOSED, DECOMPOSED],
  [DECOMPOSED, COMPOSED],
])("an accent is found in its other form", async (typed, stored) => {
  expect(globMatcher([`${typed}/*.ts`])(`${stored}/a.ts`)).toBe(true);
  const { policy } = await load({
    [CONFIG]: `extends: ./${typed}.yaml\nprojects: ${typed}/*`,
    [`${stored}.yaml`]: "checks: { a/b: { run: x } }",
    [`${stored}/p/${CONFIG}`]: "checks: { a/c: { run: x } }",
  });
  expect(policy.checks.slice(-2).map(({ name }) => name)).toEqual(["a/b", `${stored}/p:a/c`]);
});

test("a glob of forty stars comes to an end", () => {
  const matches = globMatcher([`${"*a".repeat(40)}*b`]);
  expect(["a".repeat(200), `${"a".repeat(200)}b`].map(matches)).toEqual([false, true]);
});

test.each(
  [
    [Buffer.from("#".repeat(2 ** 20 + 1)), "over 1 MiB"],
    [Buffer.from("a b\n".repeat(10_001)), "10,000 bindings"],
    [Buffer.from("\uFEFFsrc/** a.md\r\n", "utf16le"), "not UTF-8"],
    [Buffer.from(`${COMPOSED}/** a.md`, "latin1"), "not saved as UTF-8"],
    [Buffer.from("```\n"), "code fence"],
  ].map((row) => row.reverse()),
)("doc-owners is refused: %s", (cause, bytes) => {
  expect(docOwnersIn(bytes)).toMatchObject({
    bindings: [],
    problems: [{ message: expect.stringContaining(cause) }],
  });
});

test("the checks name a file that is misnamed or in UTF-16, and match accents in either form", async () => {
  const repo = await tempRepo({
    files: {
      ".vinaya/doc-owners": `${DECOMPOSED}/** docs/${DECOMPOSED}.md\r\n`,
      [`docs/${COMPOSED}.md`]: "# Menu\n",
      ".changeset/config.json": { fixed: [["shop"]] },
      "package.json": { name: "shop", files: [COMPOSED] },
      "apps/cli/tests/ci-shards/shard-1.txt": `${DECOMPOSED}.test.ts\r\n`,
    },
  });
  const codes = async () => {
    const { checks } = await repo.check(
      "doc-coverage",
      "ci-shard-coverage",
      "changeset-coverage",
      "--staged",
    );
    return checks.flatMap(({ errors }) => errors.map(({ code, file }) => `${code} ${file}`)).sort();
  };
  await repo.stage({
    [`${COMPOSED}/a.js`]: "a();\n",
    [`apps/cli/${COMPOSED}.test.ts`]: "",
    ".changeset/a.MD": "",
  });
  expect(await codes()).toEqual(["changeset-missing .changeset/a.MD", `doc-not-updated ${COMPOSED}/a.js`]);

  await repo.stage({
    ".changeset/b.md": "\uFEFF---\r\n---\r\n",
    ".vinaya/doc-owners": null,
    ".vinaya/DOC-OWNERS.txt": "",
    "apps/cli/tests/ci-shards/shard-1.txt": Buffer.from(`\uFEFF${COMPOSED}.test.ts`, "utf16le"),
  });
  expect(await codes()).toEqual([
    "doc-owners-invalid .vinaya/DOC-OWNERS.txt",
    "shard-list-invalid apps/cli/tests/ci-shards/shard-1.txt",
  ]);
});
