import { expect, test } from "vitest";
import {
  expectQuietPass,
  expectRefusal,
  expectWarnings,
  followHints,
  pushOf,
  RINGS,
  refusedThenCured,
} from "../../../support/judging.js";
import { tempRepo } from "../../../support/repo.js";

const NAME = "main-branch-refusal";
const MAIN = "refs/heads/main";
const FEATURE = "refs/heads/feature";

async function push(repo, ...refs) {
  const { exitCode, checks } = await repo.check(NAME, "--local", await pushOf(repo, ...refs));
  const errors = checks.flatMap((check) => check.errors);
  return { exitCode, errors, codes: errors.map(({ code }) => code) };
}

test("a commit on the default branch is refused, and the hint takes the staged work along", async () => {
  const repo = await tempRepo({ branch: "main" });
  const refused = await refusedThenCured(repo, "commit", NAME, { "a.txt": "a\n" });
  expectRefusal(refused, "on-protected-branch");
  expect(await repo.git("diff", "--cached", "--name-only")).toBe("a.txt");
});

test("main is an ordinary branch when the default is another", async () => {
  const repo = await tempRepo({ branch: "main" });
  await repo.git("push", "-q", "origin", "main:trunk");
  await repo.git("remote", "set-head", "origin", "trunk");
  expectQuietPass(await RINGS.commit(repo, NAME));
});

test.each([
  ["release/4", "fail"],
  ["stable", "fail"],
  ["old/release/4", "pass"],
  ["stable/next", "pass"],
  ["main", "pass"],
])("protectedBranches matches whole names: %s", async (branch, status) => {
  const repo = await tempRepo({ branch, config: { protectedBranches: ["stable", "release/*"] } });
  expect((await RINGS.commit(repo, NAME)).status).toBe(status);
});

test("on main, tags, other branches and their deletion may be pushed", async () => {
  const repo = await tempRepo({ branch: "main" });
  await repo.git("tag", "-am", "One", "v1");
  await repo.git("branch", "feature");
  expect(await push(repo, ["refs/tags/v1"])).toMatchObject({ exitCode: 0, codes: [] });
  expect(await push(repo, [FEATURE], [null, "refs/heads/old"])).toMatchObject({ exitCode: 0, codes: [] });
});

test("pushing main is refused, and the hint moves its commits to a pushed branch", async () => {
  const repo = await tempRepo({ branch: "main" });
  const start = await repo.git("rev-parse", "HEAD");
  await repo.git("tag", "v1");
  const work = await repo.commit({ "a.txt": "a\n" });

  const refused = await push(repo, ["refs/tags/v1"], [MAIN]);
  expect(refused).toMatchObject({ exitCode: 1, codes: ["protected-branch-pushed"] });
  await followHints(repo, refused);
  expect(await repo.git("rev-parse", "@{upstream}", "main", "origin/main")).toBe(
    `${work}\n${start}\n${start}`,
  );
  expectQuietPass(await RINGS.push(repo, NAME));
});

test.each([
  ["feature:main", FEATURE, MAIN],
  ["main:feature", MAIN, FEATURE],
  ["a bare commit to main", "HEAD~0", MAIN],
])("pushing %s is refused, and the hint publishes the commits elsewhere", async (_, local, remote) => {
  const repo = await tempRepo();
  const work = await repo.commit({ "a.txt": "a\n" });
  await repo.git("branch", "-f", "main", work);

  const refused = await push(repo, [local, remote]);
  expect(refused).toMatchObject({ exitCode: 1, codes: ["protected-branch-pushed"] });
  await followHints(repo, refused);
  expect(await repo.git("branch", "-r", "--contains", work)).toMatch(/^ +origin\/(feature|work-\w+)$/);
});

test("deleting a protected branch is refused", async () => {
  const repo = await tempRepo();
  expect(await push(repo, [null, MAIN])).toMatchObject({ exitCode: 1, codes: ["protected-branch-deleted"] });
});

test("with no origin/HEAD it warns until the hint is followed, but not when detached", async () => {
  const repo = await tempRepo();
  await repo.git("remote", "set-head", "origin", "-d");
  const warned = await RINGS.commit(repo, NAME);
  expectWarnings(warned, "default-branch-unknown");
  await repo.git("switch", "-q", "--detach");
  expectQuietPass(await RINGS.commit(repo, NAME));

  await repo.git("switch", "-q", "feature");
  await followHints(repo, warned);
  expectQuietPass(await RINGS.commit(repo, NAME));
});

test("with no origin, only configured branches are protected", async () => {
  const repo = await tempRepo({ branch: "main", origin: false });
  expectQuietPass(await RINGS.commit(repo, NAME));
  await repo.stage({ "vinaya.config.yaml": "protectedBranches: main\n" });
  expectRefusal(await RINGS.commit(repo, NAME), "on-protected-branch");
});
