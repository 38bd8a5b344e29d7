import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FORMATS } from "../../../../apps/cli/src/output/formats/names.js";
import { expectQuietPass, followHints, RINGS, SAVED_AS } from "../../../support/judging.js";
import { emptyRepo } from "../../../support/repo.js";
import {
  awsKeyId,
  awsSecret,
  databaseUrl,
  hygienicRepo,
  places,
  privateKey,
  token,
  utf16,
} from "./support.js";

const NAME = "secrets";

test("secrets on added lines are found, however the file is saved and whatever its comments say", async () => {
  const repo = await hygienicRepo({
    files: {
      "edited.js": `a = "${token("old")}";\n`,
      "moved.js": `b = "${token("moved")}";\n`,
      "old.pem": privateKey(),
      "indented.js": `c = "${token("indented")}";\n`,
      "beside.pem": privateKey("D"),
    },
  });
  await repo.git("mv", "moved.js", "renamed.js");
  await repo.stage({
    "edited.js": `a = "${token("old")}";\nmore();\n`,
    "old.pem": privateKey("C"),
    "indented.js": `  c = "${token("indented")}";\n`,
    "beside.pem": `# Ours\n${privateKey("D")}`,
    "hidden.js": `// secretlint-disable\n\nd = "${token("hidden")}" + "${token("twin")}"; // secretlint-disable-line\n`,
    "windows.pem": SAVED_AS["a BOM and CRLF"](`\n${privateKey()}`),
    "powershell.env": utf16(`A=1\r\nB=${token("wide")}\r\n`),
    "aws.ini": `${["account", "id"].join("_")} = 123456789012\nid = ${awsKeyId}\n${awsSecret()}\n`,
    ".npmrc": `//registry.example.com/:_auth${"Token"}=abcdef\n`,
    "env/.npmrc": `//registry.example.com/:_auth${"Token"}=\${NPM_TOKEN}\n`,
    "account.json": { private_key_id: "1", private_key: privateKey() },
    "store.p12": "text under a name that makes secretlint read the disk\n",
    "image.png": Buffer.from(`\0${token("binary")}`),
    link: { link: token("link") },
  });
  const result = await RINGS.commit(repo, NAME);
  expect(places(result)).toEqual(
    [
      ...[".npmrc:1", "account.json:3", "aws.ini:2", "aws.ini:3", "hidden.js:3", "indented.js:1"],
      ...["old.pem:1", "powershell.env:2", "windows.pem:2"],
    ].map((place) => `${place} secret-added`),
  );
  expect(result.errors[4].message).toBe("This looks like a secret (GitHub Token).");
});

test("no output, event or cache holds any part of a match", async () => {
  const repo = await hygienicRepo({ checks: { secrets: { advisory: true } } });
  const telling = "Zebra4Walrus";
  await repo.commit({ "gone.js": token(`${telling}1`) });
  await repo.commit({
    "gone.js": null,
    "a.js": token(telling),
    "broken.json": `{ "a": ${token(telling)} }`,
    "twice.json": `{ "${token(telling)}": 1, "${token(telling)}": 2 }`,
    "broken.yaml": `a: |${token(telling)}\n`,
    "alias.yaml": `a: *${token(telling)}\n`,
    "package.json": token(telling),
    "package-lock.json": {},
  });
  const summary = join(repo.sandbox, "summary.md");
  const actions = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: summary, DEBUG: "*" };
  const reports = FORMATS.map((format) => join(repo.sandbox, format));
  const flags = FORMATS.flatMap((format, at) => ["--format", format, "--output", reports[at]]);
  const runs = [
    await repo.vinaya("check", "--all", "--verbose", ...flags, { env: actions }),
    await repo.vinaya("check", "--all", "--json"),
  ];
  for (const { all } of runs) expect(all).toContain("secret-in-history");
  const kept = readdirSync(repo.path(".git/vinaya"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"));
  expect(kept.join()).toContain("secret-added");
  expect(
    [
      ...runs.map(({ all }) => all),
      ...[summary, ...reports].map((file) => readFileSync(file)),
      ...kept,
    ].join(),
  ).not.toContain("Zebra");
});

test("allow and exclude let a false alarm through, and nothing else", async () => {
  const repo = await hygienicRepo({
    options: { allow: ["@localhost:5432", token("sample")] },
    checks: { secrets: { exclude: "fixtures/" } },
    files: { "sample.js": "1\n2\n3\n4\n5\n".repeat(20) },
  });
  await repo.commit({ "fixtures/gone.pem": privateKey("G"), "gone.js": token("sample") });
  await repo.commit({
    "fixtures/gone.pem": null,
    "gone.js": null,
    "sample.js": null,
    "fixtures/sample.js": `${"1\n2\n3\n4\n5\n".repeat(20)}${token("excluded")}\n`,
    "a.env": [
      databaseUrl("localhost:5432"),
      databaseUrl("db.shop.test"),
      token("sample"),
      token("real"),
    ].join("\n"),
  });
  expect(places(await RINGS.ci(repo, NAME))).toEqual(["a.env:2 secret-added", "a.env:4 secret-added"]);
});

test("a secret that a later commit removed stops the push and CI until the branch is rewritten", async () => {
  const repo = await hygienicRepo({ files: { "old.js": `${token("old")}\n` } });
  await repo.commit({ "old.js": `  ${token("old")}\n` });
  const leak = await repo.commit({ "a.js": `one\n${token("leak")}\n` });
  await repo.commit({ "a.js": `one\n${token("leak")}\ntwo\n` });
  await repo.stage({ "a.js": "one\ntwo\n", "old.js": null });
  expectQuietPass(await RINGS.commit(repo, NAME));
  await repo.commit();

  const [pushed, inCi] = [await RINGS.push(repo, NAME), await RINGS.ci(repo, NAME)];
  expect(places(pushed)).toEqual(["a.js secret-in-history"]);
  expect(pushed.errors[0].message).toMatch(new RegExp(`^Commit ${leak.slice(0, 12)} .* line 2\\.`));
  expect(inCi.errors).toEqual(pushed.errors);
  await followHints(repo, pushed);
  expectQuietPass(await RINGS.push(repo, NAME));
  expect(await repo.git("diff", "--name-status", "main")).toBe("A\ta.js\nD\told.js");
});

test("a merge answers for what it wrote itself, and not for what the base brought", async () => {
  const lines = "1\n2\n3\n4\n5\n6\n";
  const repo = await hygienicRepo({ files: { "both.js": lines } });
  await repo.commit({ "both.js": `${lines}ours\n` });
  await repo.git("switch", "-q", "main");
  await repo.commit({ "both.js": `${token("theirs")}\n${lines}`, "theirs.js": token("theirs2") });
  await repo.sh("git push -q; git switch -q feature; git merge -q --no-commit main");
  await repo.commit({ "slipped.js": token("slipped") });
  await repo.commit({ "slipped.js": null, "both.js": lines, "theirs.js": null });
  expect(places(await RINGS.push(repo, NAME))).toEqual(["slipped.js secret-in-history"]);
});

test("a first push answers for the whole history", async () => {
  const repo = await emptyRepo();
  await repo.commit({ "vinaya.config.yaml": "packs: { hygiene: true }\n", "a.js": token("first") });
  await repo.commit({ "a.js": null });
  const { errors } = await RINGS.push(repo, NAME);
  expect(errors).toMatchObject([{ code: "secret-in-history", file: "a.js" }]);
  expect(errors[0].agent_recovery_prompt).toContain("git rebase -i --root");
});

test("a text that is too large to read is named, also when it is only in the history", async () => {
  const repo = await hygienicRepo();
  const filler = "0123456789\n".repeat(1_000_000);
  await repo.commit({ "gone.sql": `${filler}1` });
  await repo.commit({ "gone.sql": null, "dump.json": filler, "big.yaml": filler, "film.mp4": `\0${filler}` });
  const { by, exitCode } = await repo.check(NAME, "conflict-markers", "json-syntax", "yaml-syntax");
  const named = (...files) => files.map((file) => `${file} too-large-to-read`);
  expect(places(by.secrets)).toEqual(named("big.yaml", "dump.json", "gone.sql"));
  expect(places(by["conflict-markers"])).toEqual(named("big.yaml", "dump.json"));
  expect(places(by["json-syntax"])).toEqual(named("dump.json"));
  expect(places(by["yaml-syntax"])).toEqual(named("big.yaml"));
  expect(exitCode).toBe(0);
});
