import { expect, test } from "vitest";
import { expectQuietPass, expectRefusal, ODD_NAMES, shallowClone } from "../../../support/judging.js";
import { SURFACE, taskBranch } from "./support.js";

const judge = (repo, PR_BODY = "Closes #58", env = {}) =>
  repo.check("surface-scope", { env: { PR_BODY, ...env } });
const record = (...bullets) =>
  `<!-- VINAYA:BEYOND-SURFACE:START -->\n${bullets.join("\n")}\n<!-- VINAYA:BEYOND-SURFACE:END -->\n`;
const filesOf = ({ errors }) => errors.map(({ file }) => file).sort();

test("a path beyond the Surface needs a record, and a protected one needs the Surface", async () => {
  const { repo, github, task } = await taskBranch();
  await repo.commit({ "packages/money/src/a.ts": "1\n" });
  await repo.stage({ "staged.ts": "1\n" });
  expectQuietPass(await judge(repo));
  await repo.git("rm", "-qf", "staged.ts");

  await repo.commit({ "packages/money/legacy/b.ts": "2\n", "tools/gen.ts": "3\n" });
  const unrecorded = "- `tools/gen.ts` is outside the markers\n";
  expectRefusal(
    await judge(repo, unrecorded + record("- `tools`", "- see `tools/gen.ts`")),
    "surface-exceeded",
    "surface-exceeded",
  );
  const bullets = ["- `tools/gen.ts` learns the field", "* **`./packages/money/legacy/b.ts`** too"];
  expectQuietPass(await judge(repo, `\uFEFF${record(...bullets).replaceAll("\n", "\r\n")}`));
  github.addPullRequest({ head: "task/q3/2", body: bullets.map((bullet) => record(bullet)).join("\n") });
  expectQuietPass(await repo.check("surface-scope"));

  await repo.commit({ ".github/workflows/ci.yml": "on: push\n" });
  const body = record(...bullets, "- `.github/workflows/ci.yml` too");
  const refused = await judge(repo, body);
  expectRefusal(refused, "surface-protected");
  const entry = /add `(.*?)` to/.exec(refused.errors[0].agent_recovery_prompt)[1];
  task.body = SURFACE.replace("in: ", `in: ${entry}, `);
  expectQuietPass(await judge(repo, body));

  github.requests.length = 0;
  expectQuietPass(await judge(repo, "", { BRANCH: "feature" }));
  expect(github.requests).toEqual([]);
});

test("deletions and renames count, a mode alone does not, and each hint's bullet excuses its path", async () => {
  const files = { "old.txt": "moved\n", "gone.txt": "gone\n", "run.sh": "true\n" };
  const { repo } = await taskBranch({ files });
  const odd = [...ODD_NAMES, "`a``b`", "<!-- x -->", "__init__.py"];
  await repo.commit({
    "old.txt": null,
    "gone.txt": null,
    "packages/money/new.txt": "moved\n",
    "run.sh": { script: "true\n" },
    ...Object.fromEntries(odd.map((name) => [name, name])),
  });
  const refused = await judge(repo);
  expect(filesOf(refused)).toEqual(["old.txt", "gone.txt", ...odd].sort());
  const bullets = refused.errors.map(({ agent_recovery_prompt: hint }) => hint.split("\n")[2]);
  expectQuietPass(await judge(repo, record(...bullets)));
});

test("a config's excludes do not hide a protected path", async () => {
  const { repo } = await taskBranch({ config: { defaults: { exclude: ["vendor/", ".vinaya/"] } } });
  await repo.commit({ "vendor/a.js": "1\n", ".vinaya/doc-owners": "\n" });
  expect(filesOf(await judge(repo))).toEqual([".vinaya/doc-owners"]);
});

test("what cannot be judged fails", async () => {
  const { repo, github, task } = await taskBranch();
  await repo.commit({ "packages/money/a.ts": "1\n" });
  expectRefusal(await judge(await shallowClone(repo)), "surface-changes-unknown");
  expectRefusal(await judge(repo, "", { BRANCH: "task/issue-7" }), "task-unresolved");
  expectRefusal(await judge(repo, "", { BRANCH: "task/issue-59" }), "surface-unusable");
  task.body = "## Surface\nin: packages/money/a.ts\nout: none";
  expectRefusal(await judge(repo), "surface-unusable");
  github.fail({ status: 403 });
  expectRefusal(await judge(repo), "forge-lookup-failed");
});
