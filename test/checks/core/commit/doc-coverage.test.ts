import { expect, test } from "vitest";
import {
  commandIn,
  expectQuietPass,
  expectRefusal,
  expectWarnings,
  RINGS,
  SAVED_AS,
  shallowClone,
} from "../../../support/judging.js";
import { tempRepo } from "../../../support/repo.js";
import {
  CODE_CHANGE,
  COMMENT_CHANGE,
  DOC_CHANGE,
  files,
  OWNERS,
  PAGE,
  POINTER,
  SOURCE,
} from "./doc-fixture.js";

const NAME = "doc-coverage";

test("bound code waits for its doc", async () => {
  const repo = await tempRepo({ files });
  await repo.stage(CODE_CHANGE);
  repo.write(DOC_CHANGE);
  const refused = await RINGS.commit(repo, NAME);
  expectRefusal(refused, "doc-not-updated");
  for (const fact of [SOURCE, "line 2", POINTER]) expect(refused.errors[0].message).toContain(fact);
  expect(refused.errors[0].agent_recovery_prompt).toContain("handbook/login.md and stage it");
  expectQuietPass(await RINGS.push(repo, NAME));

  await repo.stage(DOC_CHANGE);
  expectQuietPass(await RINGS.commit(repo, NAME));
});

test("a doc from an earlier commit of the branch counts", async () => {
  const repo = await tempRepo({ files });
  await repo.commit(DOC_CHANGE);
  await repo.stage(CODE_CHANGE);
  expectQuietPass(await RINGS.commit(repo, NAME));
});

test("Markdown, unbound files and a repository with no doc-owners pass", async () => {
  const repo = await tempRepo({ files });
  await repo.stage({ "server/auth/NOTES.MD": "a\n", "server/authority.ts": "b\n" });
  expectQuietPass(await RINGS.commit(repo, NAME));
  await repo.stage({ ...CODE_CHANGE, [OWNERS]: null });
  expectQuietPass(await RINGS.commit(repo, NAME));
});

test.each([
  ["moving it away", ["mv", SOURCE, "session.ts"]],
  ["deleting it", ["rm", SOURCE]],
])("%s is a change to bound code, and never neutral", async (_, command) => {
  const repo = await tempRepo({ files });
  await repo.git(...command);
  expectRefusal(await RINGS.commit(repo, NAME), "doc-not-updated");
  const body = { PR_BODY: `Doc-neutral: ${POINTER} - tidying` };
  expectRefusal(await RINGS.commit(repo, NAME, body), "doc-change-not-neutral");
});

test("every matching line applies, and a doc may be a folder, a symlink or an odd name", async () => {
  const repo = await tempRepo({
    files: {
      [OWNERS]: 'app/(shop)/** guide/\n*.ts LINK.md\n"app/(shop)/é b.ts" ./the\\ manual.md\n',
      "guide/a.md": "a\n",
      "real.md": "b\n",
      "LINK.md": { link: "real.md" },
      "the manual.md": "c\n",
    },
  });
  await repo.stage({ "app/(shop)/é b.ts": "1\n" });
  expectRefusal(await RINGS.commit(repo, NAME), "doc-not-updated", "doc-not-updated", "doc-not-updated");
  await repo.stage({ "guide/new.md": "d\n", "real.md": "e\n", "the manual.md": "f\n" });
  expectQuietPass(await RINGS.commit(repo, NAME));
});

test("a missing doc fails at its binding, whatever is declared", async () => {
  const repo = await tempRepo({ files });
  await repo.stage({ ...COMMENT_CHANGE, "handbook/login.md": null });
  const PR_BODY = `Doc-neutral: ${POINTER} - a\nDoc-unchanged: ${POINTER} - b`;
  const refused = await RINGS.commit(repo, NAME, { PR_BODY });
  expectRefusal(refused, "doc-not-found");
  expect(refused.errors[0]).toMatchObject({ file: OWNERS, line: 2 });
});

test("a malformed line fails by number, and the other lines still apply", async () => {
  const repo = await tempRepo({ files });
  await repo.stage({ ...CODE_CHANGE, [OWNERS]: `Docs and their code\n${files[OWNERS]}\nweb/** # later\n` });
  const refused = await RINGS.commit(repo, NAME);
  expectRefusal(refused, "doc-owners-invalid", "doc-owners-invalid", "doc-not-updated");
  expect(refused.errors.slice(0, 2).map(({ line }) => line)).toEqual([1, 6]);
});

test.each(Object.keys(SAVED_AS))("reads doc-owners and a body saved with %s", async (form) => {
  const save = SAVED_AS[form];
  const repo = await tempRepo({ files: { ...files, [OWNERS]: save(files[OWNERS]) } });
  await repo.commit({ ...COMMENT_CHANGE, "deploy/dns.tf": "zone {}\n" });
  expectRefusal(await repo.check(NAME), "doc-not-updated", "doc-not-acknowledged");
  repo.write({ "../body.md": save(`Doc-ack: ${PAGE} — new zone\nDoc-neutral: ${POINTER} — wording\n`) });
  expectQuietPass(await repo.check(NAME, { env: { PR_BODY_FILE: repo.path("../body.md") } }));
});

test("Doc-neutral holds for comments, and falls to a staged change of code", async () => {
  const repo = await tempRepo({ files });
  const body = { PR_BODY: `Doc-neutral: ${POINTER} — clearer wording` };
  await repo.commit({ ...COMMENT_CHANGE, "server/auth/todo.py": "# nothing yet\n" });
  expectQuietPass(await RINGS.commit(repo, NAME, body));
  await repo.stage(CODE_CHANGE);
  const refused = await RINGS.commit(repo, NAME, body);
  expectRefusal(refused, "doc-change-not-neutral");
  expect(refused.errors[0].message).toContain(SOURCE);
});

test.each([
  ["a change of mode alone", "// a\n", { script: "// a\n" }, "fail"],
  [
    "one invalid byte for another",
    Buffer.from("f('\xe9')", "latin1"),
    Buffer.from("f('\xe8')", "latin1"),
    "fail",
  ],
  ["a comment in a file saved anew with a BOM and CRLF", "// a\nf();\n", "\uFEFF// b\r\nf();\r\n", "pass"],
])("Doc-neutral for %s", async (_, before, after, status) => {
  const repo = await tempRepo({ files: { ...files, [SOURCE]: before } });
  await repo.stage({ [SOURCE]: after });
  expect((await RINGS.commit(repo, NAME, { PR_BODY: `Doc-neutral: ${POINTER} - x` })).status).toBe(status);
});

test.each([
  ["Doc-ack", { "deploy/dns.tf": "zone {}\n" }, []],
  ["Doc-neutral", COMMENT_CHANGE, []],
  ["Doc-unchanged", CODE_CHANGE, ["doc-declared-unchanged"]],
])(
  "the %s line that a hint offers is accepted in a body and in the draft",
  async (kind, change, warnings) => {
    const repo = await tempRepo({ files });
    await repo.commit(change);
    const [inCi] = (await RINGS.ci(repo, NAME, { PR_BODY: "" })).errors;
    const line = inCi.agent_recovery_prompt.split("body: ")[1];
    expect(line).toMatch(new RegExp(`^${kind}: `));
    expectWarnings(await RINGS.ci(repo, NAME, { PR_BODY: line }), ...warnings);

    const [inHook] = (await RINGS.push(repo, NAME)).errors;
    expect(commandIn(inHook)).toBe(`vinaya pr draft --add '${line}'`);
    await repo.sh(commandIn(inHook));
    expectWarnings(await RINGS.push(repo, NAME), ...warnings);
    expect((await repo.check(NAME, { env: { PR_BODY: "Another text." } })).status).toBe("fail");
  },
);

test("with no base it warns", async () => {
  const repo = await tempRepo({ files });
  await repo.commit(CODE_CHANGE);
  expectWarnings(await (await shallowClone(repo)).check(NAME), "changes-unknown");
});

test("an excluded file fires nothing, and an excluded doc still counts", async () => {
  const repo = await tempRepo({ files, config: { defaults: { exclude: ["handbook/", "*.tf"] } } });
  await repo.stage({ ...CODE_CHANGE, ...DOC_CHANGE, "deploy/dns.tf": "zone {}\n" });
  expectQuietPass(await RINGS.commit(repo, NAME));
});
