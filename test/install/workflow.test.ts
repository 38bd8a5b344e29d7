import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { DEPENDENT } from "../support/install.js";
import { tempRepo } from "../support/repo.js";

const WORKFLOW = ".github/workflows/vinaya-checks.yml";

async function generate(options = {}) {
  const repo = await tempRepo({ origin: false, ...options });
  const init = await repo.vinaya("init", "--yes");
  const workflow = parse(repo.read(WORKFLOW));
  const { steps } = workflow.jobs.checks;
  return { repo, init, workflow, steps, setup: steps.find(({ name }) => name?.startsWith("Install")).run };
}

test("the job reads only, has the whole history and keeps its events after a failure", async () => {
  const { workflow, steps } = await generate();
  expect(workflow.on).toEqual({
    pull_request: { types: ["opened", "reopened", "edited", "synchronize", "labeled", "unlabeled"] },
    merge_group: null,
  });
  expect(workflow.permissions).toEqual({ contents: "read", "pull-requests": "read", issues: "read" });
  expect(workflow.jobs.checks.name).toBe("vinaya check --all --diff-only");
  expect(steps[0].with).toEqual({ "fetch-depth": 0, "persist-credentials": false });
  expect(steps.at(-1)).toMatchObject({ if: "always()", with: { "include-hidden-files": true } });
  expect(steps.filter(({ run }) => run?.includes("${{"))).toEqual([]);
});

test("without runOnPush a push does not start it, and without a log nothing is uploaded", async () => {
  const { workflow, steps } = await generate({ config: { logs: false } });
  expect(workflow.on).toEqual({
    pull_request: { types: ["opened", "reopened", "edited"] },
    merge_group: null,
  });
  expect(steps.at(-1).run).toBe("vinaya check --all --diff-only");
});

describe("the setup step", () => {
  test.each([
    [{ "package-lock.json": "{}" }, "npm ci"],
    [{ "pnpm-lock.yaml": "" }, "pnpm install --frozen-lockfile"],
    [{ "yarn.lock": "" }, "yarn install --frozen-lockfile"],
    [
      {
        "yarn.lock": "",
        "package-lock.json": "{}",
        "package.json": { ...DEPENDENT, packageManager: "yarn@4.5.0" },
      },
      "yarn install --immutable",
    ],
    [{ "bun.lock": "" }, "bun install --frozen-lockfile"],
  ])("follows the lockfile: %j", async (files, command) => {
    const { setup, init } = await generate({ files: { "package.json": DEPENDENT, ...files } });
    expect(setup).toContain(command);
    expect(init.stdout).not.toContain("ci.setup");
  });

  test("fails with the cure when nothing says how to get Vinaya, and init says so", async () => {
    const { repo, setup, init } = await generate();
    const step = await repo.sh(setup);
    expect(step.exitCode).toBe(1);
    for (const said of [step.stdout, init.stdout]) expect(said).toContain("Set ci.setup");
  });

  test("holds the user's text as text", async () => {
    const text = "echo '${{ github.head_ref }}' # é: @GATE@\n# <<< vinaya <<<\n  - run: x";
    const { repo, setup, steps } = await generate({
      config: { ci: { setup: text }, logs: { folder: "./.log[s]" } },
    });
    expect(setup).toBe(`${text.replace("${{", () => "${{ '${{' }}")}\n`);
    expect(steps.at(-1).with.path).toBe("${{ github.workspace }}/.log[[]s]/*.ndjson");
    expect((await repo.vinaya("upgrade")).stdout).toBe("Nothing to change.");
  });
});

describe("upgrade", () => {
  test("follows the config, and keeps a job added below the markers", async () => {
    const { repo } = await generate();
    repo.write({
      [WORKFLOW]: `${repo.read(WORKFLOW)}  mine:\n    runs-on: ubuntu-latest\n`,
      "vinaya.config.yaml": "ci: { setup: make tools }\n",
    });
    await repo.vinaya("upgrade", "--yes");
    expect(repo.read(WORKFLOW)).toContain("make tools");
    expect(Object.keys(parse(repo.read(WORKFLOW)).jobs)).toEqual(["checks", "mine"]);
  });

  test("leaves a workflow without markers alone", async () => {
    const { repo } = await generate();
    repo.write({ [WORKFLOW]: "on: push\n" });
    expect((await repo.vinaya("upgrade", "--yes")).stdout).toContain("it is yours");
    await repo.vinaya("eject", "--yes");
    expect(repo.read(WORKFLOW)).toBe("on: push\n");
  });

  test("removes the workflow when the config asks for none, and init then writes none", async () => {
    const { repo } = await generate();
    repo.write({ "vinaya.config.yaml": "ci: { workflows: [] }\n" });
    for (const command of ["upgrade", "init"]) {
      expect((await repo.vinaya(command, "--yes")).stdout).not.toContain("ci.setup");
      expect(repo.exists(WORKFLOW)).toBe(false);
    }
  });
});
