import { expect, test } from "vitest";
import {
  expectQuietPass,
  expectRefusal,
  expectWarnings,
  followHints,
  RINGS,
} from "../../../support/judging.js";
import { tempRepo } from "../../../support/repo.js";
import {
  CODE_CHANGE,
  DOC_CHANGE,
  files,
  OWNERS,
  POINTER,
  SOURCE,
  underReview,
  WAIVER,
} from "./doc-fixture.js";

const NAME = "doc-coverage";
const PR = { PR_NUMBER: "7" };
const UNCHANGED = `Doc-unchanged: ${POINTER} - the doc gives no figure`;

test("the forge is asked nothing while the docs keep up", async () => {
  const { repo, github } = await underReview();
  await repo.commit(DOC_CHANGE);
  expectQuietPass(await RINGS.commit(repo, NAME));
  expectQuietPass(await RINGS.ci(repo, NAME, { ...PR, PR_BODY: "" }));
  expect(github.requests).toEqual([]);
});

test("the waiver holds while a principal was the last to add it", async () => {
  const { repo, github } = await underReview();
  expectRefusal(await RINGS.ci(repo, NAME, PR), "doc-not-updated");
  github.label(7, "noor", WAIVER);
  expectQuietPass(await RINGS.ci(repo, NAME, PR));
  github.unlabel(7, "sam", WAIVER);
  expectRefusal(await RINGS.ci(repo, NAME, PR), "doc-not-updated");
  github.label(7, "sam", WAIVER);
  github.label(7, "noor", "urgent");
  expectRefusal(await RINGS.ci(repo, NAME, PR), "doc-not-updated", "doc-waiver-untrusted");
});

test("a pull request cannot name its own principals", async () => {
  const { repo, github } = await underReview();
  await repo.commit({ "vinaya.config.yaml": "principals: [sam]\n" });
  github.label(7, "sam", WAIVER);
  expectRefusal(await RINGS.ci(repo, NAME, PR), "doc-not-updated", "doc-waiver-untrusted");
});

test("the waiver does not cover a malformed line", async () => {
  const { repo, github } = await underReview();
  await repo.commit({ [OWNERS]: `${files[OWNERS]}web/**\n` });
  github.label(7, "noor", WAIVER);
  expectRefusal(await RINGS.ci(repo, NAME, PR), "doc-owners-invalid");
});

test.each(["pulls/get", "issues/list-events-for-timeline", "repos/get-content"])(
  "when %s fails, the fault stands with a warning",
  async (on) => {
    const { repo, github } = await underReview();
    github.label(7, "noor", WAIVER);
    github.fail({ on, status: 403 });
    const refused = await RINGS.ci(repo, NAME, PR);
    expectRefusal(refused, "doc-not-updated", "doc-lookup-failed");
    expect(refused.errors[1].severity).toBe("warning");
  },
);

test("a hook reads the body and the waiver of the branch's open pull request", async () => {
  const { repo, github } = await underReview({ body: UNCHANGED });
  expectWarnings(await RINGS.commit(repo, NAME), "doc-declared-unchanged");
  github.find(7).body = null;
  expectRefusal(await RINGS.push(repo, NAME), "doc-not-updated");
  github.label(7, "noor", WAIVER);
  expectQuietPass(await RINGS.push(repo, NAME));
  github.fail({ status: 403 });
  expectRefusal(await RINGS.push(repo, NAME), "doc-not-updated", "doc-lookup-failed");
});

test("in CI, Doc-unchanged waits for the waiver", async () => {
  const { repo, github } = await underReview({ body: UNCHANGED });
  const refused = await RINGS.ci(repo, NAME, PR);
  expectRefusal(refused, "doc-declared-unchanged");
  expect(refused.errors[0].pending).toBe(true);
  github.label(7, "noor", WAIVER);
  expectQuietPass(await RINGS.ci(repo, NAME, PR));
});

test("Doc-unchanged needs no waiver without principals, but unreadable ones are not none", async () => {
  const { repo, github } = await underReview({ body: UNCHANGED });
  github.setConfig({ principals: [] });
  expectWarnings(await RINGS.ci(repo, NAME, PR), "doc-declared-unchanged");
  github.fail({ on: "repos/get-content", status: 403 });
  expectRefusal(await RINGS.ci(repo, NAME, PR), "doc-declared-unchanged", "doc-lookup-failed");
});

test("a hook gives up on a silent forge, and the fault stands", async () => {
  const { repo, github } = await underReview({ body: UNCHANGED });
  github.hang();
  for (const refused of await Promise.all([RINGS.commit(repo, NAME), RINGS.push(repo, NAME)])) {
    expectRefusal(refused, "doc-not-updated", "doc-lookup-failed");
    expect(refused.errors[1].message).toContain("a hook waits no longer");
  }
});

test("on the default branch, a line of the draft excuses the work up to the next push", async () => {
  const repo = await tempRepo({ files, branch: "main" });
  await repo.commit(CODE_CHANGE);
  await repo.vinaya("pr", "draft", "--add", UNCHANGED);
  expectWarnings(await RINGS.push(repo, NAME), "doc-declared-unchanged");
  await repo.git("push", "-q");
  expect(await repo.vinaya("pr", "draft")).toMatchObject({
    stdout: "",
    stderr: expect.stringContaining("ended"),
  });
  await repo.stage({ [SOURCE]: "export const MINUTES = 60;\n" });
  const refused = await RINGS.commit(repo, NAME);
  expectRefusal(refused, "doc-not-updated");
  await followHints(repo, refused);
  expectWarnings(await RINGS.commit(repo, NAME), "doc-declared-unchanged");
  await repo.sh("git reflog expire --expire=now --all; touch -t 202001010000 .git/vinaya/drafts/*");
  expectRefusal(await RINGS.commit(repo, NAME), "doc-not-updated");
});
