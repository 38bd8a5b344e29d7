import { readdirSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { COMMIT_CODES } from "../../apps/cli/src/commit/codes.js";
import { readMessageDraft } from "../../apps/cli/src/commit/message.js";
import { renderParts } from "../../apps/cli/src/commit/parts.js";
import { bulletsOf, parseTemplate, SECTION_NAMES } from "../../checks/formats/commit-template.js";
import { agentHook } from "../support/agent.js";
import { guardsOf } from "../support/guards.js";
import { tempDir, tempRepo } from "../support/repo.js";
import { commitCount, follow, hook, rawMessage, reviewed, status } from "./support.js";

const PARTS = ["--type", "fix", "--scope", "api", "--title", "keep the header"];
const BODY = [...PARTS, "--change", "Headers are written.", "--impact", "Imports work again."];

async function withPack(options, checks = undefined) {
  const config = { packs: { "commit-template": options }, checks };
  const repo = await tempRepo({ files: { "a.ts": "a\n" }, config });
  repo.write({ "a.ts": "a2\n" });
  return repo;
}

test("parts render as the template, whose check judges any message before git runs", async () => {
  const repo = await withPack({ requiredCoAuthors: ["codex"] });
  const refused = await reviewed(repo, "-m", "Edit a", "--", "a.ts");
  expect(refused).toMatchObject({ exitCode: 1, codes: ["header", "sections", "co-author"] });
  expect(await status(repo)).toBe(" M a.ts");

  const people = ["--co-author", "codex", "--co-author", "Ada Park <ada@example.com>"];
  const rest = ["--verification", "`npm test`: passed", "--trailer", "Refs: #12", ...people];
  expect((await reviewed(repo, ...BODY, ...rest, "--", "a.ts")).codes).toEqual([]);
  expect(await rawMessage(repo)).toBe(`fix(api): keep the header

Changes:
- Headers are written.

Impact:
- Imports work again.

Verification:
- \`npm test\`: passed

Residual limits:
- None known

---

Refs: #12
Co-authored-by: Ada Park <ada@example.com>
Co-authored-by: Codex <codex@openai.com>
`);
  repo.write({ "vinaya.config.yaml": "packs: { commit-template: { approval: maybe } }\n" });
  const broken = await reviewed(repo, "-m", "x", "--", "vinaya.config.yaml");
  expect(broken).toMatchObject({ exitCode: 2, codes: ["config-wrong-value"] });
});

test("rendered parts parse back to their bullets", () => {
  const bullet = fc.stringMatching(/^[\w`#:][ -~é旧]{0,30}[\w.:]$/);
  const bullets = fc.uniqueArray(bullet, { minLength: 1, maxLength: 3 });
  const roundTrip = (change, impact, verification, limitation, coAuthor) => {
    const parts = {
      type: "feat!",
      scope: "api",
      title: "x",
      change,
      impact,
      verification,
      limitation,
      coAuthor,
    };
    const parsed = parseTemplate(renderParts(parts, [], []));
    const found = SECTION_NAMES.map((name) => bulletsOf(parsed, name).map(({ text }) => text));
    expect(found).toEqual([change, impact, verification, limitation]);
    expect(parsed).toMatchObject({ isTailInOrder: true, trailers: coAuthor.map(() => ({})) });
    expect(parsed.lines[0]?.text).toBe("feat(api)!: x");
  };
  const property = fc.property(
    bullets,
    bullets,
    bullets,
    bullets,
    fc.subarray(["codex", "claude"]),
    roundTrip,
  );
  fc.assert(property, { seed: 7, numRuns: 200 });
});

test("a message is read as people save it, or refused with the cause", async () => {
  const repo = (await tempRepo({ origin: false })).at(tempDir());
  const fromFile = (content) => {
    repo.write({ message: content });
    return readMessageDraft({ file: repo.path("message") });
  };
  expect(await fromFile("\uFEFFTitle\r\n\r\n# Body")).toEqual({
    ok: true,
    value: { text: "Title\n\n# Body\n" },
  });
  const titled = { type: "fix", title: "x" };
  for (const [read, said] of [
    [await fromFile(Buffer.from("Title", "utf16le")), "NUL"],
    [await fromFile(Buffer.from("Café", "latin1")), "not valid UTF-8"],
    [await fromFile("Title\r\rBody\r"), "CR alone"],
    [await fromFile(" \n"), "empty"],
    [await fromFile("x".repeat(2 ** 20 + 1)), "over 1 MiB"],
    [await readMessageDraft({ file: repo.path("missing") }), "cannot be read"],
    [await readMessageDraft({ message: "x", title: "y" }), "more than one way"],
    [await readMessageDraft({ fromRuns: true }), "needs --type and --title"],
    [await readMessageDraft({ ...titled, change: ["a\nb"] }), "line break"],
    [await readMessageDraft({ ...titled, trailer: ["no colon"] }), "--trailer"],
    [await readMessageDraft({ ...titled, coAuthor: ["Ada"] }), "co-author"],
  ] as const) {
    expect(read).toMatchObject({ problem: { message: expect.stringContaining(said) } });
  }
});

test("flags that would rewrite or skip are usage errors, and a secret is never shown", async () => {
  const repo = await tempRepo();
  repo.write({ "a.ts": "a\n" });
  for (const flag of ["--amend", "--fixup=HEAD", "--squash=HEAD", "--no-verify", "-a"]) {
    const refused = await reviewed(repo, flag, "-m", "x", "--", "a.ts");
    expect(refused, flag).toMatchObject({ exitCode: 2, said: expect.stringContaining("is not accepted") });
  }
  expect((await reviewed(repo, "-m", "x", "-m", "y", "--", "a.ts")).said).toContain("only once");
  expect((await repo.sh(`vinaya commit -m "$(printf 'Caf\\351')" -- a.ts`)).stderr).toContain("UTF-8");

  const token = `ghp_${"wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"}`;
  const leak = await reviewed(repo, "--dry-run", "--snapshot", "-m", `Use ${token}`, "--", "a.ts");
  expect(leak).toMatchObject({ exitCode: 1, codes: ["secret"] });
  expect(leak.stdout + leak.stderr).not.toContain(token);
  expect(await commitCount(repo)).toBe(1);
  expect((await repo.vinaya("explain", "proof-tree")).stdout).toContain(COMMIT_CODES["proof-tree"]?.meaning);
});

test("a claim needs its run, and a failed run needs owning up to", async () => {
  const repo = await withPack({ requireEvidence: true, allowSnapshot: true });
  const commit = (...args) => reviewed(repo, ...BODY, ...args, "--", "a.ts");
  const claim = ["--verification", '`grep -q "a2" a.ts`: passed'];
  const unproven = await commit(...claim);
  expect(unproven.codes).toEqual(["unproven-claim"]);
  expect((await commit("--from-runs")).codes).toContain("no-runs");
  await follow(repo, unproven.hint);
  expect(await commit(...claim, "--dry-run")).toMatchObject({ exitCode: 0, status: "reviewed" });

  await repo.vinaya("test", "--path", "a.ts", "--", "sh", "-c", "exit 3");
  const owned = ["--from-runs", "--limitation", "`sh -c 'exit 3'` still fails."];
  expect((await commit(...owned)).codes).toEqual(["failed-run"]);
  expect((await commit("--from-runs", "--limitation", "Some fail.", "--snapshot")).codes).toEqual([
    "failed-run",
  ]);
  const [tree] = readdirSync(repo.path(".git/vinaya/receipts"));
  repo.write({ [`.git/vinaya/receipts/${tree}/x.json`]: "{" });
  const damaged = await commit(...owned, "--snapshot");
  expect(damaged.codes).toEqual(["receipt-damaged"]);
  await repo.sh(damaged.hint.slice(damaged.hint.indexOf("rm -r")));
  expect((await commit(...owned, "--snapshot")).exitCode).toBe(0);
  expect(await rawMessage(repo)).toContain(
    "- `grep -q a2 a.ts`: passed\n- `sh -c 'exit 3'`: failed (exit 3)\n",
  );
  expect(repo.events().at(-1)).toMatchObject({
    ...{ event: "committed", snapshot: true },
    payload: { excused: [{ program: "sh", result: "failed", exit_code: 3 }] },
  });

  repo.write({ "vinaya.config.yaml": "packs: { commit-template: true }\n" });
  await repo.vinaya("test", "--path", "vinaya.config.yaml", "--", "sh", "-c", "exit 3");
  const forbidden = await reviewed(repo, ...BODY, ...owned, "--snapshot", "--", "vinaya.config.yaml");
  expect(forbidden).toMatchObject({ codes: ["failed-run"], hint: expect.stringContaining("allowSnapshot") });
});

/** Types `answer` at the question of a commit on a real terminal, once `meanwhile` has run. */
async function answering(repo, answer, meanwhile = () => {}) {
  const command = "vinaya commit -m Edit -- a.ts";
  const args =
    process.platform === "darwin" ? ["/dev/null", "sh", "-c", command] : ["-ec", command, "/dev/null"];
  const child = repo.run("script", "-q", ...args, { stdin: "pipe" });
  let shown = "";
  const listen = (chunk) => {
    shown += chunk;
    if (!shown.includes("Commit this?")) return;
    child.stdout.off("data", listen);
    meanwhile();
    child.stdin.write(answer);
  };
  child.stdout.on("data", listen);
  return child;
}

test("under approval: ask a person decides, once or for the checkout", async () => {
  const repo = await withPack({ approval: "ask" }, { "commit-template": false });
  const edit = (...flags) => {
    repo.write({ "a.ts": `${repo.read("a.ts")}more\n` });
    return reviewed(repo, ...flags, "-m", "Edit", "--", "a.ts");
  };
  expect(await edit()).toMatchObject({ exitCode: 1, codes: ["not-approved"] });
  const denied = await answering(repo, "what\n\n");
  expect(denied.stdout).toMatch(/\+more.*1\) Approve {2}2\) Approve always {2}3\) Deny.*not-approved/s);
  const raced = await answering(repo, "1\n", () => repo.write({ "a.ts": "unseen\n" }));
  expect(raced).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("concurrent-change") });
  expect(await status(repo)).toBe(" M a.ts");

  expect((await answering(repo, "Approve always\n")).exitCode).toBe(0);
  expect((await edit()).exitCode).toBe(0);
  await repo.vinaya("commit", "revoke");
  expect((await edit()).codes).toEqual(["not-approved"]);
  hook(repo, "pre-commit", 'rm "$0"; exit 1');
  await follow(repo, (await edit("--yes")).hint);
  const consents = repo.events().flatMap(({ event, consent }) => (event === "committed" ? consent : []));
  expect(consents).toEqual(["always", "grant", "flag"]);
});

test("an agent cannot approve for the person", async () => {
  const repo = await withPack({ approval: "ask" }, { "commit-template": false });
  const asked = [
    ...["git commit -m x", "cd . && git -c a.b=c commit -am x", "npx vinaya commit --yes -m x -- a.ts"],
    ...["vinaya commit --yes -m --dry-run -- a.ts", "vinaya commit --yes -m x -- --merge"],
    ...["vinaya commit --resume --yes", "vinaya commit $FLAGS -m x -- a.ts", "vinaya commit --json grant"],
    ...[
      "vinaya commit -y -m x -- a.ts",
      "vinaya commit -ym --dry-run -- a.ts",
      "vinaya commit -yt -h --type a",
    ],
    "echo {} > .git/vinaya/commit-grant.json",
  ];
  const free = [
    ...[
      "git commit --dry-run",
      'echo "git commit"',
      "vinaya commit -m --yes -- grant",
      "vinaya commit revoke",
      "vinaya commit -my -t -y -- a.ts",
    ],
    ...['vinaya commit -m "$(cat m)" -- $FILES', "vinaya commit --yes --dry-run -m x -- a.ts"],
    ...["vinaya commit --merge --yes -m x", "vinaya commit summary $RANGE"],
  ];
  const { caught } = await guardsOf(repo);
  expect(await caught("commit-approval", [...asked, ...free])).toEqual(asked);
  expect(await agentHook(repo, "git commit -am x")).toMatchObject({
    verdict: "ask",
    codes: ["commit-approval"],
  });

  repo.write({ ".git/MERGE_HEAD": `${await repo.git("rev-parse", "HEAD")}\n` });
  expect(await caught("commit-approval", ["git commit", "vinaya commit grant"])).toEqual([
    "vinaya commit grant",
  ]);
  repo.write({ ".git/MERGE_HEAD": null });
  expect(await reviewed(repo, "grant")).toMatchObject({ granted: true, checkout: repo.dir });
  expect(await caught("commit-approval", asked.slice(0, -1))).toEqual([]);
});
