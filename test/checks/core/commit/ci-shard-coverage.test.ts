import { expect, test } from "vitest";
import {
  expectQuietPass,
  expectRefusal,
  expectWarnings,
  ODD_NAMES,
  RINGS,
  refusedThenCured,
  SAVED_AS,
  shallowClone,
} from "../../../support/judging.js";
import { tempRepo } from "../../../support/repo.js";

const NAME = "ci-shard-coverage";
const list = (n) => `apps/cli/tests/ci-shards/shard-${n}.txt`;
const files = {
  [list(1)]: "tests/cart.test.ts\ntests/login.test.ts\n",
  [list(2)]: "tests/search.test.ts",
  "apps/cli/tests/forgotten.test.ts": "// never listed\n",
};
const NEW_TEST = { "apps/cli/tests/coupon.test.ts": "// new\n" };

test.each(["commit", "push", "ci"])("the hints list each new test, whatever its name (%s)", async (ring) => {
  const repo = await tempRepo({ files });
  const names = [...ODD_NAMES, "#1", "100%s"];
  const tests = Object.fromEntries(names.map((name) => [`apps/cli/${name}.test.ts`, `// ${name}\n`]));
  const refused = await refusedThenCured(repo, ring, NAME, tests);
  expect(refused.codes).toEqual(names.map(() => "test-not-sharded"));
  expect(repo.read(list(2)).split("\n")[0]).toBe("tests/search.test.ts");
});

test("a list counts once it is staged", async () => {
  const repo = await tempRepo({ files });
  await repo.stage(NEW_TEST);
  repo.write({ [list(2)]: "tests/coupon.test.ts\n" });
  expectRefusal(await RINGS.commit(repo, NAME), "test-not-sharded");
  await repo.git("add", list(2));
  expectQuietPass(await RINGS.commit(repo, NAME));
});

test.each(Object.keys(SAVED_AS))("reads a list saved with %s", async (form) => {
  const repo = await tempRepo();
  const text =
    "tests/coupon.test.ts\nSlow tests\n# tests/off.test.ts\ntests/CASE.test.ts\n./tests/dot.test.ts\n";
  await repo.stage({
    ...NEW_TEST,
    ...Object.fromEntries(["off", "case", "dot"].map((name) => [`apps/cli/tests/${name}.test.ts`, name])),
    [list(3)]: SAVED_AS[form](text),
  });
  expect((await RINGS.commit(repo, NAME)).errors.map(({ file }) => file)).toEqual([
    "apps/cli/tests/case.test.ts",
    "apps/cli/tests/off.test.ts",
  ]);
});

test("edited tests, other files, and tests outside the root or in build output pass", async () => {
  const repo = await tempRepo({ files });
  await repo.stage({
    "apps/cli/tests/forgotten.test.ts": "// edited\n",
    "apps/cli/src/coupon.ts": "1",
    "apps/cli-extra/a.test.ts": "2",
    "apps/cli/dist/a.test.ts": "3",
    "apps/cli/lib/node_modules/x/a.test.ts": "4",
  });
  expectQuietPass(await RINGS.commit(repo, NAME));
});

test("a renamed test is new", async () => {
  const repo = await tempRepo({ files });
  await repo.git("mv", "apps/cli/tests/forgotten.test.ts", "apps/cli/tests/found.test.ts");
  expectRefusal(await RINGS.commit(repo, NAME), "test-not-sharded");
});

test("a repository with no lists and no ciShards has no shards", async () => {
  const repo = await tempRepo();
  await repo.commit(NEW_TEST);
  expectQuietPass(await repo.check(NAME));
  expectQuietPass(await (await shallowClone(repo)).check(NAME));
});

test.each([
  [{ root: "." }, "tests/ci-shards/shard-1.txt"],
  [{ root: "./web/", tests: "*.test.ts", lists: "ci/group-*.list" }, "web/ci/group-1.list"],
  [{ root: "web", lists: "../.ci/web.txt" }, ".ci/web.txt"],
])("with ciShards %j, the hint starts the first list", async (ciShards, made) => {
  const repo = await tempRepo({ config: { ciShards } });
  await refusedThenCured(repo, "commit", NAME, { "web/deep/a.test.ts": "a\n" });
  expect(repo.read(made)).toMatch(/deep\/a\.test\.ts\n$/);
});

test("with shards and no base it warns", async () => {
  const repo = await tempRepo({ files });
  await repo.commit(NEW_TEST);
  expectWarnings(await (await shallowClone(repo)).check(NAME), "changes-unknown");
});
