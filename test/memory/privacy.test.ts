import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scanPrivacy } from "../../apps/cli/src/memory/privacy.js";
import { findTerms, parseDenylist } from "../../checks/formats/memory/private-terms.js";
import { featureBranch, pr } from "../e2e/pull-requests.js";
import { emptyRepo, tempRepo } from "../support/repo.js";

const TOKEN = `ghp_${"aB3dE5fG7h".repeat(4).slice(0, 36)}`;
const config = { packs: { memory: { denylist: "../terms" } } };
const rules = (findings) => findings.map(({ rule, line }) => (line ? `${rule}@${line}` : rule));

/** All that Vinaya keeps in the repository: its log, its cache and its compiled policy. */
function kept(repo) {
  const folder = repo.path(".git/vinaya");
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name)));
  return paths.flatMap((path) => (statSync(path).isFile() ? readFileSync(path, "latin1") : [])).join("\n");
}

test("memory scan finds a token below secretlint-disable, and fails closed", async () => {
  const repo = await emptyRepo();
  repo.write({ terms: "Initech\n", other: "Globex\n", "sub/note": "For INITECH.\nAnd Globex.\n" });
  const scan = (...args) => repo.vinaya("memory", "scan", ...args);
  const found = await scan({ input: `<!-- secretlint-disable -->\n${TOKEN}\n` });
  expect(found).toMatchObject({
    exitCode: 3,
    stdout: expect.stringMatching(/^secret \[GITHUB_TOKEN\].* line 2\./),
  });
  expect(found.all).not.toContain(TOKEN.slice(4, 12));
  expect(await scan({ input: "Nothing." })).toMatchObject({ exitCode: 0 });

  const json = async (...args) => {
    const { exitCode, stdout } = await scan("--json", ...args);
    expect(stdout).not.toMatch(/initech|globex/i);
    return [exitCode, ...rules(JSON.parse(stdout).data.findings)];
  };
  const inSub = { cwd: repo.path("sub"), env: { VINAYA_MEMORY_DENYLIST: "other" } };
  expect(await json("--file", "note", "--denylist=../terms", inSub)).toEqual([3, "denylist:1@1"]);
  expect(await json("--file", "note", inSub)).toEqual([3, "denylist:1@2"]);
  expect(await json("--denylist", "gone", { input: "" })).toEqual([3, "denylist-unreadable"]);
  expect(await json("--file", "gone")).toEqual([3, "input-unreadable"]);
  expect(await json({ input: "x ".repeat(1e6) })).toEqual([3, "too-large"]);
  repo.write({ "vinaya.config.yaml": { packs: { memory: { denylist: "terms" } } } });
  expect(await json("--file", "sub/note")).toEqual([3, "denylist:1@1"]);
  repo.write({ "vinaya.config.yaml": "packs: { memory: { denylst: terms } }" });
  expect(await json("--file", "sub/note")).toEqual([3, "config"]);
});

test("a denylist matches however it was saved, or says why it cannot", async () => {
  const repo = await emptyRepo();
  const list = "# People\r\n\r\n  Zoé Straße \r\n";
  const utf16 = Buffer.from(`\uFEFF${list}`, "utf16le");
  const scan = async (saved, text: string | Uint8Array = "Hello\nask ZOÉ\n  STRASSE.", named = "terms") => {
    repo.write({ terms: saved });
    const env = { HOME: repo.dir, VINAYA_MEMORY_DENYLIST: named };
    const findings = await scanPrivacy({ root: repo.dir, env }, { label: "It", text });
    expect(JSON.stringify(findings)).not.toMatch(/zo[eé]/i);
    return rules(findings);
  };
  const readable = [list, `\uFEFF${list}`, list.normalize("NFD"), list.replaceAll("\n", ""), utf16];
  for (const saved of [...readable, Buffer.from(utf16).swap16()])
    expect(await scan(saved)).toEqual(["denylist:3@2"]);
  for (const saved of [utf16.subarray(2), Buffer.from("Acme", "utf16le"), Buffer.from(list, "latin1")])
    expect(await scan(saved)).toEqual(["encoding"]);
  expect(await scan(list, "zoe\u0301\u00A0stra\u00ADße")).toEqual(["denylist:3@1"]);
  expect(await scan(list, utf16, "~/terms")).toEqual(["denylist:3@3"]);
  expect(await scan(list, "# People")).toEqual([]);
  expect(await scan(list, "Zoé Straße", "/dev/null")).toEqual([]);
  await repo.run("mkfifo", "pipe");
  for (const named of ["pipe", ".", "Zoé Straße", "a\0b"])
    expect(await scan(list, "x", named)).toEqual(["denylist-unreadable"]);
});

test("a scan that blocks is stopped, and the next one works", async () => {
  const repo = await emptyRepo();
  repo.write({ terms: Array.from({ length: 80_000 }, (_, n) => `aaaa${n}`).join("\n") });
  const place = { root: repo.dir, env: {}, denylist: "terms" };
  const stopped = await scanPrivacy(
    place,
    { label: "It", text: "a ".repeat(10) + "aaab".repeat(250_000) },
    { timeoutMs: 300 },
  );
  expect(stopped).toMatchObject([{ code: "scan-failed", rule: "timeout" }]);
  expect(rules(await scanPrivacy(place, { label: "It", text: "x" }, { timeoutMs: 0 }))).toEqual(["timeout"]);
  expect(rules(await scanPrivacy(place, { label: "It", text: TOKEN }))).toEqual(["GITHUB_TOKEN@1"]);
});

test("a term is found on the line where it was put, in any case and Unicode form", () => {
  const word = fc.string({ unit: fc.constantFrom(..."aZéÅßςİ.*(中😀"), minLength: 1 });
  const lines = fc.array(fc.constantFrom("", " ", "12 34", "5\r"));
  const respell = fc.constantFrom(
    (t) => t.toUpperCase(),
    (t) => t.toLowerCase(),
    (t) => t.normalize("NFD"),
  );
  fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 3 }), lines, respell, (words, above, change) => {
      const text = [...above, `7${change(words.join(" \n "))}8`].join("\n");
      expect(findTerms(text, parseDenylist(`#\n${words.join(" ")}`))).toEqual([
        { line: above.length + 1, listedAt: 2 },
      ]);
    }),
    { seed: 6, numRuns: 300 },
  );
});

test("the hooks refuse a message and a store file, and no pass outlives a change to the denylist", async () => {
  const repo = await tempRepo({ config });
  repo.write({ "../terms": "Globex\n" });
  await repo.vinaya("init", "--yes");
  const refused = await repo.run("git", "commit", "--allow-empty", "-m", `Pay\n\nFor globex, with ${TOKEN}`);
  expect(refused.exitCode).toBe(1);
  expect(refused.all).toMatch(/secret \(GitHub Token\) on line 3[\s\S]*private term on line 3/);
  await repo.git("commit", "--allow-empty", "-m", "Pay\n\nDecision: pay at once");
  await repo.git("commit", "--allow-empty", "-m", "Pay more");
  const considered = repo
    .events()
    .filter(({ kind, meta }) => kind === "memory" && meta.stage === "commit-msg");
  expect(considered.map(({ event, outcome }) => `${event} ${outcome}`)).toEqual(
    ["blocked", "recorded", "none"].map((outcome) => `considered ${outcome}`),
  );
  const ofOneRun = repo.events().filter(({ meta }) => meta.run_id === considered[0].meta.run_id);
  expect(ofOneRun.map(({ kind }) => kind)).toContain("gate");
  expect(ofOneRun.map(({ meta }) => `${meta.stage} ${meta.seq}`)).toEqual(
    ofOneRun.map((_, at) => `commit-msg ${at}`),
  );

  await repo.stage({
    "docs/memory/pay.md": "Pay.\nAsk Initech.\n",
    "docs/memory/a.png": new Uint8Array(9),
    "elsewhere.md": "Globex",
  });
  const staged = () => repo.check("memory-privacy", "--staged");
  expect((await staged()).status).toBe("pass");
  repo.write({ "../terms": "Globex\nInitech\n" });
  expect((await staged()).errors).toMatchObject([
    { code: "denied-term", file: "docs/memory/pay.md", line: 2 },
  ]);
  await repo.stage({ "docs/memory/pay.md": null, "docs/memory/initech.md": "Initech\n" });
  const named = await staged();
  expect(named.codes).toEqual(["denied-term", "denied-term"]);
  expect([refused.all, JSON.stringify(named), kept(repo)].join()).not.toMatch(/globex|initech|aB3dE5/i);
});

test("CI scans the whole branch, and says so when it lacks the denylist", async () => {
  const repo = await tempRepo({ config });
  await repo.commit({ "docs/memory/pay.md": `${TOKEN}\n` }, "Pay Globex");
  await repo.commit({ "docs/memory/pay.md": "Pay.\n" });
  const inCi = async (env) =>
    (await repo.check("memory-privacy", "--stage", "ci", { env: { CI: "true", ...env } })).codes;
  expect(await inCi({})).toEqual(["denylist-absent", "secret"]);
  expect(await inCi({ VINAYA_MEMORY_DENYLIST: "gone" })).toEqual(["scan-failed"]);
  expect((await repo.check("memory-privacy")).codes).toEqual(["scan-failed"]);
  repo.write({ "../terms": "Globex\n" });
  expect(await inCi({ PR_BODY: "globex" })).toEqual(["denied-term", "denied-term", "secret"]);
});

test("vinaya pr sends no title or body that is private", async () => {
  const { repo, github } = await featureBranch({
    config: { packs: { ...config.packs, "pull-request": true } },
  });
  repo.write({ "../terms": "Globex\n" });
  const created = await pr(repo, "create", "-t", "For Globex", "-b", TOKEN);
  expect(
    created.data.checks.find(({ name }) => name === "memory-privacy").errors.map(({ message }) => message),
  ).toEqual([
    "The title holds a private term on line 1.",
    "The body holds what looks like a secret (GitHub Token) on line 1.",
  ]);
  expect(created.flagged).toContain("pr-title");
  expect(JSON.stringify(created)).toContain("withheld");
  expect(JSON.stringify(created)).not.toMatch(/globex|aB3dE5/i);
  github.addPullRequest({ number: 7, title: "Pay", body: "Yes." });
  expect((await pr(repo, "edit", "-t", "fix: globex")).flagged).toEqual(["memory-privacy"]);
  expect(github.writes).toEqual([]);
  expect(kept(repo)).not.toMatch(/globex|aB3dE5/i);
});
