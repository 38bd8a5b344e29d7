import { expect, test } from "vitest";
import {
  expectQuietPass,
  expectRefusal,
  expectWarnings,
  followHints,
  ODD_NAMES,
  pushOf,
  RINGS,
  refusedThenCured,
  shallowClone,
} from "../../../support/judging.js";
import { emptyRepo, tempRepo } from "../../../support/repo.js";

const NAME = "exec-bits";
const SCRIPT = "#!/bin/sh\necho ready\n";

test.each(["commit", "push", "ci"])(
  "the hint makes scripts executable, whatever their names (%s)",
  async (ring) => {
    const repo = await tempRepo();
    const files = Object.fromEntries(ODD_NAMES.map((name) => [`${name}.sh`, SCRIPT]));
    const refused = await refusedThenCured(repo, ring, NAME, files);
    expect(refused.errors.map(({ file }) => file).sort()).toEqual(Object.keys(files).sort());
    expect(new Set(refused.codes)).toEqual(new Set(["not-executable"]));
  },
);

test("only the mode in git counts, and the hint stages no other edit", async () => {
  const repo = await tempRepo();
  await repo.git("config", "core.fileMode", "false");
  await repo.stage({ "ops/deploy.sh": SCRIPT });
  repo.write({ "ops/deploy.sh": { script: `${SCRIPT}echo unfinished\n` } });

  const refused = await RINGS.commit(repo, NAME);
  expectRefusal(refused, "not-executable");
  await followHints(repo, refused);
  expectQuietPass(await RINGS.commit(repo, NAME));
  expect(await repo.git("show", ":ops/deploy.sh")).not.toContain("unfinished");
  expect(repo.read("ops/deploy.sh")).toContain("unfinished");
});

test("a run by hand is cured by a commit, and one with --staged without", async () => {
  const repo = await tempRepo();
  await repo.commit({ "one.sh": SCRIPT });
  await followHints(repo, await repo.check(NAME));
  expectQuietPass(await repo.check(NAME));

  const head = await repo.git("rev-parse", "HEAD");
  await repo.stage({ "two.sh": SCRIPT });
  await followHints(repo, await repo.check(NAME, "--staged"));
  expectQuietPass(await repo.check(NAME, "--staged"));
  expect(await repo.git("rev-parse", "HEAD")).toBe(head);
});

test("the hint names the pushed branch when another is checked out", async () => {
  const repo = await tempRepo();
  await repo.commit({ "one.sh": SCRIPT });
  await repo.git("switch", "-q", "main");
  const refused = await repo.check(NAME, await pushOf(repo, ["refs/heads/feature"]));
  expect(refused.errors[0].agent_recovery_prompt).toContain("run: git switch feature && ");
});

test("a file under paths.checkBins needs no shebang to be refused", async () => {
  const repo = await tempRepo();
  await repo.stage({ "web/checks/bin/lint.ts": "export {};\n", "gates/size.js": "\n" });
  expect((await RINGS.commit(repo, NAME)).errors).toMatchObject([{ file: "web/checks/bin/lint.ts" }]);
  await repo.stage({ "vinaya.config.yaml": "paths: { checkBins: gates/ }\n" });
  expect((await RINGS.commit(repo, NAME)).errors).toMatchObject([{ file: "gates/size.js" }]);
});

test.each(["commit", "push"])("symlinks get a cure of their own (%s)", async (ring) => {
  const repo = await tempRepo({ files: { "ops/real.sh": { script: SCRIPT } } });
  const refused = await refusedThenCured(repo, ring, NAME, {
    "checks/bin/gate": { link: "../../ops/real.sh" },
    "checks/bin/system": { link: "../../../elsewhere" },
    "run me": { link: "ops/real.sh" },
    "readme-link": { link: "README.md" },
  });
  expect(refused.codes).toEqual(["script-is-symlink", "script-is-symlink", "script-is-symlink"]);
  expect(await repo.git("ls-files", "-s", "checks")).toMatch(/^100755 \w+ 0\tchecks\/bin\/gate$/);
  expect((await repo.sh("checks/bin/gate")).stdout).toBe("ready");
  expect(await repo.git("diff", "--name-only")).toBe("");
});

test("executable, deleted and unchanged scripts pass, as do Rust attributes and submodules", async () => {
  const repo = await tempRepo({ files: { "old.sh": SCRIPT, "gone.sh": `${SCRIPT}exit\n` } });
  await repo.stage({
    "new.sh": { script: "#!/bin/bash\n" },
    "gone.sh": null,
    "lib.rs": "#![no_std]\n",
    empty: "",
    "logo.png": new Uint8Array([0x89, 0, 0xff]),
  });
  const head = await repo.git("rev-parse", "HEAD");
  await repo.git("update-index", "--add", "--cacheinfo", `160000,${head},checks/bin/vendored`);
  expectQuietPass(await RINGS.commit(repo, NAME));
});

test("a script is refused in the very first commit", async () => {
  const refused = await refusedThenCured(await emptyRepo(), "commit", NAME, { "go.sh": SCRIPT });
  expect(refused.codes).toEqual(["not-executable"]);
});

test("the last of thousands of files is still read", async () => {
  const repo = await tempRepo();
  repo.write(Object.fromEntries(Array.from({ length: 3000 }, (_, n) => [`data/${n}.txt`, `${n}\n`])));
  repo.write({ "zz.sh": SCRIPT });
  await repo.git("add", "-A");
  expect((await RINGS.commit(repo, NAME)).errors).toMatchObject([{ file: "zz.sh" }]);
});

test("with no base it passes, and says that it judged nothing", async () => {
  const repo = await tempRepo();
  await repo.commit({ "go.sh": SCRIPT });
  expectWarnings(await (await shallowClone(repo)).check(NAME), "changes-unknown");
});

test("the hint keeps what was staged after the refusal, and cures a script that is not staged", async () => {
  const repo = await tempRepo();
  await repo.stage({ "one.sh": SCRIPT });
  repo.write({ "two.sh": SCRIPT });
  const refused = await repo.check(NAME, "--worktree");
  await repo.stage({ "one.sh": `${SCRIPT}echo mended\n` });
  await followHints(repo, refused);
  expectQuietPass(await repo.check(NAME, "--worktree"));
  expect(await repo.git("diff", "--cached")).toMatch(/new file mode 100755[\s\S]*echo mended$/);
  expect(await repo.git("status", "--short")).toBe("A  one.sh\n?? two.sh");
});
