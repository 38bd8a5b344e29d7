import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { featureBranch, pr, URL_OF_FIRST } from "../../../e2e/pull-requests.js";
import { expectQuietPass, expectRefusal } from "../../../support/judging.js";
import { hintOf } from "./support.js";

const config = { pr: { freezeBody: true }, principals: ["marta", "ines"] };
const BODY = "Raises the rate.\n\n- [ ] Tell the accountant\n## Memory\nThe law changed.\n";
const REWORDED = BODY.replace("Raises", "Adjusts");

const judge = (repo, env = {}) => repo.check("pr-body-frozen", { env: { PR_NUMBER: "1", ...env } });
const create = (repo, ...flags) => pr(repo, "create", "--title", "Raise", "--body", BODY, ...flags);
const markerIn = (text) => /<!-- aeg:body-hash:\w{64} -->/.exec(text)[0];

async function frozen() {
  const { repo, github } = await featureBranch({ config });
  expect((await create(repo)).exitCode).toBe(0);
  return { repo, github, pull: github.pullRequests[0] };
}

test("without the setting there is no check and no comment", async () => {
  const { repo, github } = await featureBranch();
  expect((await create(repo)).exitCode).toBe(0);
  expect(github.comments).toEqual([]);
  expect((await judge(repo)).exitCode).toBe(2);
});

test("evidence, a tick and a browser's line ends keep the freeze", async () => {
  const { repo, pull } = await frozen();
  await pr(repo, "report", "--push");
  pull.body = pull.body.replace("[ ]", "[x]").replaceAll("\n", "\r\n").trimEnd();
  await repo.commit({ "more.txt": "1\n" });
  await repo.git("push", "-q");
  expect(await pr(repo, "report", "--push")).toMatchObject({ exitCode: 0, data: { written: true } });
  expect(pull.body).toMatch(/more\.txt.*pr-body-frozen: pass.*## Memory/s);
  expectQuietPass(await judge(repo));
});

test("a reworded body needs the comment of a principal who is not the author", async () => {
  const { repo, github, pull } = await frozen();
  pull.body = REWORDED;
  const refused = await judge(repo);
  expectRefusal(refused, "body-changed");
  const marker = markerIn(hintOf(refused));
  for (const author of ["marta", "mallory", null]) github.comment(1, author, marker);
  github.comment(1, "ines", `> ${marker}\n\nNo.`);
  github.editComment(github.comment(1, "ines", "Hm."), marker);
  expectRefusal(await judge(repo), "body-changed");
  github.comment(1, "Ines", `${marker}\r\nFine by me.`);
  expectQuietPass(await judge(repo));
  expectRefusal(await judge(repo, { PR_BODY: BODY }), "body-changed");
});

test("a marker that is edited, deleted, nobody's or out of reach proves nothing", async () => {
  const { repo, github } = await featureBranch({ config });
  const pull = github.addPullRequest({ body: "One.\r\n\r\nTwo.\r\n" });
  const marker = `<!-- aeg:body-hash:${createHash("sha256").update("One.\n\nTwo.").digest("hex")} -->`;
  const first = github.comment(1, "marta", marker);
  expectQuietPass(await judge(repo));
  github.editComment(first, marker);
  github.comment(1, "marta", marker);
  expectRefusal(await judge(repo), "body-not-frozen");
  github.comments.length = 0;
  pull.author = null;
  github.comment(1, null, marker);
  expectRefusal(await judge(repo), "body-not-frozen");
  expectQuietPass(await judge(repo, { PR_NUMBER: "" }));
  github.fail({ on: "issues/list-comments", status: 403 });
  expectRefusal(await judge(repo), "forge-lookup-failed");
});

test("when the comment cannot be posted, pr create prints it and the URL, and still adds labels", async () => {
  const { repo, github } = await featureBranch({ config });
  github.fail({ on: "issues/create-comment", status: 403 });
  const created = await repo.vinaya("pr", "create", "--title", "Raise", "--body", BODY, "--label", "tax");
  expect(created).toMatchObject({ exitCode: 1, stdout: URL_OF_FIRST });
  expect(github.pullRequests[0].labels).toEqual(["tax"]);
  github.comment(1, "marta", markerIn(created.stderr));
  expectQuietPass(await judge(repo));
});

test("pr edit refuses to break the freeze until a principal accepts or waives", async () => {
  const { repo, github, pull } = await frozen();
  expect((await pr(repo, "edit", "--body", BODY.replace("[ ]", "[X]"), "--title", "New")).exitCode).toBe(0);
  const refused = await pr(repo, "edit", "--body", REWORDED);
  expect(refused).toMatchObject({ exitCode: 1, code: "body-changed", data: { written: false } });
  expect(pull.body).toContain("Raises");
  github.comment(1, "ines", markerIn(refused.data.error.hint));
  expect((await pr(repo, "edit", "--body", REWORDED)).exitCode).toBe(0);
  expectQuietPass(await judge(repo));

  github.label(1, "marta", "vinaya/waiver:pr-body-frozen");
  expect(await pr(repo, "edit", "--body", "Waived")).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining("waived"),
  });
  github.unlabel(1, "marta", "vinaya/waiver:pr-body-frozen");
  github.comments.length = 0;
  expect(await pr(repo, "edit", "--body", "Never frozen")).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining("aeg:body-hash"),
  });
});
