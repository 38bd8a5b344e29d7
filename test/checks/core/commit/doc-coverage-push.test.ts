import { expect, test } from "vitest";
import { expectQuietPass, expectRefusal, expectWarnings, RINGS } from "../../../support/judging.js";
import { emptyRepo, tempRepo } from "../../../support/repo.js";
import { CODE_CHANGE, files, OWNERS, underReview, WAIVER } from "./doc-fixture.js";

const NAME = "doc-coverage-push";
const OVERRIDE = "vinaya/override:docs";

test("it warns about committed work only, in the words of doc-coverage", async () => {
  const repo = await tempRepo({ files });
  await repo.stage(CODE_CHANGE);
  expectQuietPass(await RINGS.commit(repo, NAME));
  await repo.commit();
  const warned = await RINGS.push(repo, NAME);
  expectWarnings(warned, "doc-not-updated");
  const [{ message, agent_recovery_prompt, file }] = (await RINGS.push(repo, "doc-coverage")).errors;
  expect(warned.errors[0]).toMatchObject({ message, agent_recovery_prompt, file });
});

test.each([
  [{ OVERRIDE_DOCS: "1" }],
  [{ PR_LABELS: `bug, ${OVERRIDE}` }],
  [{ PR_BODY: `Docs follow. [${OVERRIDE}]` }],
])("%j silences it, and not doc-coverage", async (env) => {
  const repo = await tempRepo({ files });
  await repo.commit({ ...CODE_CHANGE, [OWNERS]: `${files[OWNERS]}web/**\n` });
  expectQuietPass(await repo.check(NAME, { env }));
  expectRefusal(await repo.check("doc-coverage", { env }), "doc-owners-invalid", "doc-not-updated");
});

test("what only resembles an override is none", async () => {
  const repo = await tempRepo({ files });
  await repo.commit(CODE_CHANGE);
  const env = { OVERRIDE_DOCS: "0", PR_LABELS: `${OVERRIDE}-later`, PR_BODY: `Try \`[${OVERRIDE}]\`.` };
  expectWarnings(await repo.check(NAME, { env }), "doc-not-updated");
});

test("a waiver in PR_LABELS holds if WAIVER_LABEL_ACTOR is a principal", async () => {
  const { repo, github } = await underReview();
  const by = (actor) => RINGS.ci(repo, NAME, { PR_LABELS: WAIVER, WAIVER_LABEL_ACTOR: actor });
  expectQuietPass(await by("NOOR"));
  expectWarnings(await by("sam"), "doc-not-updated", "doc-waiver-untrusted");
  github.fail({ status: 403 });
  expectWarnings(await by("noor"), "doc-not-updated", "doc-lookup-failed");
});

test.each([WAIVER, OVERRIDE])("without PR_LABELS, %s is found on the forge", async (label) => {
  const { repo, github } = await underReview();
  github.label(7, "noor", label);
  expectQuietPass(await RINGS.ci(repo, NAME, { PR_NUMBER: "7" }));
  expectQuietPass(await RINGS.push(repo, NAME));
  expectWarnings(await RINGS.ci(repo, NAME, { PR_NUMBER: "7", PR_LABELS: "" }), "doc-not-updated");
});

test("a malformed line is a warning", async () => {
  const repo = await tempRepo({ files });
  await repo.commit({ [OWNERS]: "web/**\n" });
  expectWarnings(await repo.check(NAME), "doc-owners-invalid");
});

test("it is silent before the first commit", async () => {
  const repo = await emptyRepo();
  await repo.stage(files);
  expectQuietPass(await RINGS.commit(repo, NAME));
});
