import { expect, test } from "vitest";
import {
  expectQuietPass,
  expectRefusal,
  expectWarnings,
  pushOf,
  RINGS,
  refusedThenCured,
  SAVED_AS,
  shallowClone,
} from "../../../support/judging.js";
import { tempRepo } from "../../../support/repo.js";

const NAME = "changeset-coverage";
const CONFIG = ".changeset/config.json";
const files = {
  "package.json": { private: true, workspaces: ["libs/*"] },
  [CONFIG]: { fixed: [["@zoo/cage", "@zoo/feed-*"]] },
  ".changeset/old-news.md": '---\n"@zoo/cage": patch\n---\n\nOil the hinge.\n',
  "libs/cage/package.json": { name: "@zoo/cage", version: "1.0.0", files: ["src", "!src/**/*.test.ts"] },
  "libs/cage/src/door.ts": "export const open = false;\n",
  "libs/hay/package.json": { name: "@zoo/feed-hay", files: ["dist"] },
  "libs/oats/package.json": { name: "@zoo/feed-oats" },
  "libs/map/package.json": { name: "@zoo/map", files: ["src"] },
  "libs/staff/package.json": { name: "@zoo/staff", private: true, files: ["src"] },
};
const SHIPPED = { "libs/cage/src/lock.ts": "export {};\n" };

test.each(["commit", "push", "ci"])(
  "fails once, and the hint's empty changeset clears it (%s)",
  async (ring) => {
    const repo = await tempRepo({ files });
    const refused = await refusedThenCured(repo, ring, NAME, { ...SHIPPED, "libs/cage/src/é b.ts": "1\n" });
    expectRefusal(refused, "changeset-missing");
    expect(refused.errors[0].message).toContain("libs/cage/src/lock.ts, libs/cage/src/é b.ts");
  },
);

test.each([
  ["an empty file", { ".changeset/shy-yak.md": "" }, "pass"],
  ["an edited changeset", { ".changeset/old-news.md": "---\n---\n" }, "pass"],
  ["the README", { ".changeset/README.md": "# Changesets\n" }, "fail"],
  ["the readme in lower case", { ".changeset/readme.md": "# Changesets\n" }, "fail"],
  ["a deleted changeset", { ".changeset/old-news.md": null }, "fail"],
  ["a file in a folder below", { ".changeset/notes/a.md": "a\n" }, "fail"],
])("a shipped change with %s", async (_, extra, status) => {
  const repo = await tempRepo({ files });
  await repo.stage({ ...SHIPPED, ...extra });
  expect((await RINGS.commit(repo, NAME)).status).toBe(status);
});

test("what no member ships needs no changeset", async () => {
  const repo = await tempRepo({ files });
  const paths = ["cage/src/door.test.ts", "cage/test/src/a.ts", "hay/src/a.ts", "oats/a.ts", "map/src/a.ts"];
  await repo.stage(Object.fromEntries(paths.map((path) => [`libs/${path}`, path])));
  expectQuietPass(await RINGS.commit(repo, NAME));
});

test("moving a file out of what ships is a shipped change", async () => {
  const repo = await tempRepo({ files });
  await repo.git("mv", "libs/cage/src/door.ts", "door.ts");
  expectRefusal(await RINGS.commit(repo, NAME), "changeset-missing");
});

test.each([
  [{ shipped: "src/**" }, "@zoo/feed-hay changed: libs/hay/src/a.ts."],
  [{ members: "all" }, "@zoo/map changed: libs/map/src/a.ts."],
])("changesets %j widens the check", async (changesets, named) => {
  const repo = await tempRepo({ files, config: { changesets } });
  await repo.stage(Object.fromEntries(["hay", "map", "staff"].map((dir) => [`libs/${dir}/src/a.ts`, dir])));
  expect((await RINGS.commit(repo, NAME)).errors[0].message).toContain(`ship in ${named}`);
});

test.each([
  ["an object", { "package.json": { workspaces: { packages: ["./libs/*/"] } } }, "fail"],
  ["pnpm", { "package.json": {}, "pnpm-workspace.yaml": "\uFEFFpackages:\r\n  - libs/**\r\n" }, "fail"],
  ["an exception", { "package.json": { workspaces: ["!libs/cage", "libs/*"] } }, "pass"],
])("finds members in a workspace declared with %s", async (_, workspace, status) => {
  const repo = await tempRepo({ files: { ...files, ...workspace } });
  await repo.stage(SHIPPED);
  expect((await RINGS.commit(repo, NAME)).status).toBe(status);
});

test("with no workspace, the root package is the member", async () => {
  const repo = await tempRepo({
    files: { "package.json": { name: "solo", files: ["lib/*"] }, [CONFIG]: {} },
    config: { changesets: { members: "all" } },
  });
  await repo.stage({ "lib/deep/a.js": "1\n" });
  expectRefusal(await RINGS.commit(repo, NAME), "changeset-missing");
});

test.each(Object.keys(SAVED_AS))("reads a config saved with %s", async (form) => {
  const text = SAVED_AS[form](`${JSON.stringify(files[CONFIG], null, 2)}\n`);
  const repo = await tempRepo({ files: { ...files, [CONFIG]: text } });
  await repo.stage(SHIPPED);
  expectRefusal(await RINGS.commit(repo, NAME), "changeset-missing");
});

test.each([
  [CONFIG, '{ "fixed": [], }', "changesets-config-invalid"],
  [CONFIG, '{ "fixed": ["@zoo/cage"] }', "changesets-config-invalid"],
  ["libs/map/package.json", "[]", "manifest-invalid"],
  ["pnpm-workspace.yaml", "packages: [", "manifest-invalid"],
])("%s holding %s fails by name", async (path, text, code) => {
  const repo = await tempRepo({ files });
  await repo.stage({ [path]: text });
  const refused = await RINGS.commit(repo, NAME);
  expectRefusal(refused, code);
  expect(refused.errors[0].message).toContain(path);
});

test("passes with no Changesets config, and with no members", async () => {
  const repo = await tempRepo({ files });
  await repo.stage({ ...SHIPPED, [CONFIG]: { fixed: [] } });
  expectQuietPass(await RINGS.commit(repo, NAME));
  await repo.stage({ [CONFIG]: null });
  expectQuietPass(await RINGS.commit(repo, NAME));
});

test.each([
  [{ branch: "changeset-release/main" }],
  [{ branch: "ship-it", config: { releaseBranch: "ship-it" } }],
  [{ branch: "main" }],
  [{ branch: "master", origin: false }],
])("%j is exempt", async (options) => {
  const repo = await tempRepo({ files, ...options });
  await repo.stage(SHIPPED);
  expectQuietPass(await RINGS.commit(repo, NAME));
});

test("BRANCH counts only on a detached HEAD, and a fork's main is not exempt", async () => {
  const repo = await tempRepo({ files });
  await repo.commit(SHIPPED);
  const release = { BRANCH: "changeset-release/main", PR_NUMBER: "4" };
  expectRefusal(await RINGS.ci(repo, NAME, release), "changeset-missing");
  await repo.git("switch", "-q", "--detach");
  expectQuietPass(await RINGS.ci(repo, NAME, release));
  expectRefusal(await RINGS.ci(repo, NAME, { BRANCH: "main", PR_NUMBER: "4" }), "changeset-missing");
});

test("a push judges the pushed branch, not the checked-out one", async () => {
  const repo = await tempRepo({ files });
  await repo.commit(SHIPPED);
  await repo.git("switch", "-q", "main");
  expectRefusal(await repo.check(NAME, await pushOf(repo, ["refs/heads/feature"])), "changeset-missing");
});

test("a shallow clone with no merge base warns", async () => {
  const repo = await tempRepo({ files });
  await repo.commit(SHIPPED);
  expectWarnings(await (await shallowClone(repo)).check(NAME), "changes-unknown");
});

test("a changeset counts even where the check is narrowed to other files", async () => {
  const repo = await tempRepo({ files, config: { checks: { [NAME]: { include: "libs/" } } } });
  await refusedThenCured(repo, "commit", NAME, SHIPPED);
});

test("a package that the branch releases needs no changeset, and the others still do", async () => {
  const repo = await tempRepo({ files });
  const cage = "libs/cage/package.json";
  await repo.stage({ ...SHIPPED, ".changeset/old-news.md": null, "libs/cage/CHANGELOG.md": "## 1.1.0\n" });
  expectRefusal(await RINGS.commit(repo, NAME), "changeset-missing");
  await repo.stage({ [cage]: { ...files[cage], version: "1.1.0" }, "libs/hay/dist/a.js": "1\n" });
  const { errors } = await RINGS.commit(repo, NAME);
  expect(errors[0].message).toContain("ship in @zoo/feed-hay changed: libs/hay/dist/a.js.");
});

test("a package that moves with its changelog is not taken for released", async () => {
  const repo = await tempRepo({ files: { ...files, "libs/cage/CHANGELOG.md": "## 1.0.0\n" } });
  await repo.stage(SHIPPED);
  await repo.git("mv", "libs/cage", "libs/pen");
  expectRefusal(await RINGS.commit(repo, NAME), "changeset-missing");
});
