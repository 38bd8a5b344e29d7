import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pushOf, shallowClone } from "../../../support/judging.js";
import { COMMIT } from "../../../support/repo.js";
import { conflict, hygienicRepo, NAMES, places, token } from "./support.js";

const options = { maxFileKb: 4 };
const project = (folder) => ({ [`${folder}/package.json`]: {}, [`${folder}/package-lock.json`]: {} });

/** One fault for each check of the pack. */
const faults = (folder) => ({
  [`${folder}/a.js`]: `${token(folder)}\n`,
  [`${folder}/big`]: folder.padEnd(5000),
  [`${folder}/b.js`]: conflict().split("\n")[0],
  [`${folder}/Twin/a`]: "a\n",
  [`${folder}/twin/b`]: "b\n",
  [`${folder}/link`]: { link: "nothing" },
  [`${folder}/c.json`]: "{",
  [`${folder}/d.yaml`]: "a: b: c",
  [`${folder}/package.json`]: { dependencies: { a: "1" } },
});
const findings = (folder) => ({
  secrets: [`${folder}/a.js:1 secret-added`],
  "large-files": [`${folder}/big file-too-large`],
  "conflict-markers": [`${folder}/b.js:1 conflict-markers`],
  "case-collisions": [`${folder}/Twin/a case-collision`],
  "broken-symlinks": [`${folder}/link symlink-broken`],
  "json-syntax": [`${folder}/c.json:1 json-invalid`],
  "yaml-syntax": [`${folder}/d.yaml:1 yaml-invalid`],
  "lockfile-sync": [`${folder}/package.json lockfile-stale`],
});
const byCheck = ({ checks }) => Object.fromEntries(checks.map((check) => [check.name, places(check)]));
const clean = Object.fromEntries(NAMES.map((name) => [name, []]));
const onLinux = test.runIf(process.platform === "linux");

onLinux("commit, push and CI find the same, within include and exclude, whatever is on disk", async () => {
  const narrowed = { include: ["app/", "vendor/"], exclude: "vendor/" };
  const repo = await hygienicRepo({
    options,
    checks: Object.fromEntries(NAMES.map((name) => [name, narrowed])),
    files: { ...project("app"), ...project("vendor"), ...project("other") },
  });
  await repo.stage({ ...faults("app"), ...faults("vendor"), ...faults("other") });
  repo.write({ app: null });
  expect(byCheck(await repo.check("--all", ...COMMIT))).toEqual(findings("app"));
  await repo.commit();
  const push = await pushOf(repo, ["refs/heads/feature"]);
  expect(byCheck(await repo.check("--all", "--local", push))).toEqual(findings("app"));
  expect(byCheck(await repo.check("--all", "--stage", "ci"))).toEqual(findings("app"));
});

onLinux("old faults stop nobody, until --all-files or scope: full asks for every file", async () => {
  const repo = await hygienicRepo({ options, files: { ...project("app"), ...faults("app") } });
  await repo.commit({ "README.md": null });
  expect(byCheck(await repo.check("--all"))).toEqual(clean);
  const everything = { ...findings("app"), "lockfile-sync": [] };
  expect(byCheck(await repo.check("--all", "--all-files"))).toEqual(everything);
  repo.write({ "vinaya.local.yaml": "checks: { secrets: { scope: full } }\n" });
  expect(byCheck(await repo.check("--all"))).toEqual({ ...clean, secrets: everything.secrets });

  const clone = await shallowClone(repo);
  const unknown = (await clone.check("--all")).checks.map(({ errors }) => errors.map(({ code }) => code));
  expect(unknown).toEqual(NAMES.map(() => ["changes-unknown"]));
  expect(places((await clone.check("--all", "--all-files")).by.secrets)).toEqual(everything.secrets);
});

onLinux("the number of git processes grows with neither files nor commits", async () => {
  const folders = Array.from({ length: 130 }, (_, at) => `p${at}x`);
  const repo = await hygienicRepo({ options, files: Object.assign({}, ...folders.map(project)) });
  const log = join(repo.sandbox, "trace");
  async function gitStarts(some, commits) {
    await repo.stage(Object.assign({}, ...some.map(faults)));
    for (const at of commits) await repo.commit({ passing: token(at) });
    await repo.commit({ passing: null });
    rmSync(log, { force: true });
    const { checks } = await repo.check("--all", "--stage", "ci", { env: { GIT_TRACE: log } });
    const starts = readFileSync(log, "utf8").match(/built-in: git /g).length;
    return { starts, found: checks.map(({ errors }) => errors.length) };
  }
  const few = await gitStarts(folders.slice(0, 1), [0, 1]);
  const many = await gitStarts(folders.slice(1), [2, 3, 4, 5]);
  expect(few.found).toEqual([3, 1, 1, 1, 1, 1, 1, 1]);
  expect(many).toEqual({ starts: few.starts, found: [136, ...Array(7).fill(130)] });
});
