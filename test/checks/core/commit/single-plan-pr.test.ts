import { expect, test } from "vitest";
import {
  expectQuietPass,
  expectRefusal,
  expectWarnings,
  RINGS,
  repoOnGitHub,
  shallowClone,
} from "../../../support/judging.js";
import { tempRepo } from "../../../support/repo.js";

const NAME = "single-plan-pr";
const SPRING = "aeg-root/tranches/spring.md";

async function planning(githubOptions = {}) {
  const { repo, github } = await repoOnGitHub({ files: { [SPRING]: "# Spring\n" } }, githubOptions);
  await repo.commit({ [SPRING]: "# Spring\n- Plant\n" });
  return { repo, github };
}

test("the forge is not asked about staged plans, archived plans or other files", async () => {
  const { repo, github } = await repoOnGitHub();
  await repo.commit({ "aeg-root/tranches/done/winter.md": "a\n", "notes.md": "b\n" });
  await repo.stage({ [SPRING]: "# Spring\n" });
  expectQuietPass(await RINGS.commit(repo, NAME));
  expect(github.requests).toEqual([]);
});

test("a contested plan fails once, naming each rival, until they are closed", async () => {
  const { repo, github } = await planning({ pageSize: 5 });
  for (let n = 1; n <= 20; n++) github.addPullRequest({ head: `other-${n}`, files: [`src/${n}.ts`] });
  const rivals = [
    github.addPullRequest({ head: "edits", files: [SPRING] }),
    github.addPullRequest({ head: "moves", files: [{ path: "spring.md", oldPath: SPRING }] }),
  ];
  const refused = await repo.check(NAME);
  expectRefusal(refused, "plan-contested");
  expect(refused.errors[0]).toMatchObject({ file: SPRING, message: expect.stringContaining("#21, #22") });

  for (const rival of rivals) rival.state = "closed";
  expectQuietPass(await repo.check(NAME));
});

test("a branch's own pull request is known by number, or else by branch", async () => {
  const { repo, github } = await planning();
  const own = github.addPullRequest({ number: 31, head: "renamed", files: [SPRING] });
  expectQuietPass(await RINGS.ci(repo, NAME, { PR_NUMBER: "31" }));
  own.head = "feature";
  expectQuietPass(await RINGS.push(repo, NAME));
  github.addPullRequest({ number: 32, head: "second", files: [] });
  expectRefusal(await RINGS.ci(repo, NAME, { PR_NUMBER: "32" }), "plan-contested");
});

test("a pull request on another plan is no rival", async () => {
  const { repo, github } = await planning();
  github.addPullRequest({ head: "other", files: ["aeg-root/tranches/summer.md"] });
  expectQuietPass(await repo.check(NAME));
});

test.each(["pulls/list", "pulls/list-files"])("warns once when %s is refused", async (on) => {
  const { repo, github } = await planning();
  for (let n = 1; n <= 30; n++) github.addPullRequest({ head: `other-${n}`, files: [SPRING] });
  github.fail({ on, status: 403 });
  expectWarnings(await repo.check(NAME), "plan-lookup-failed");
  expect(github.requests.filter(({ operation }) => operation === on).length).toBeLessThanOrEqual(8);
});

test("a file list that is cut short warns, and the other pull requests are still judged", async () => {
  const { repo, github } = await planning();
  const files = [...Array.from({ length: 3000 }, (_, n) => `a/${n}`), SPRING];
  github.addPullRequest({ head: "huge", files });
  github.addPullRequest({ head: "small", files: [SPRING] });
  const refused = await repo.check(NAME);
  expectRefusal(refused, "plan-contested", "plan-lookup-failed");
  expect(refused.errors[1]).toMatchObject({ severity: "warning", message: expect.stringContaining("#1 ") });
});

test("with no forge, or no base, it warns", async () => {
  const repo = await tempRepo({ config: { paths: { tranches: "plans" } } });
  await repo.commit({ "plans/spring.md": "# Spring\n" });
  expectWarnings(await repo.check(NAME), "plan-lookup-failed");
  expectWarnings(await (await shallowClone(repo)).check(NAME), "changes-unknown");
});
