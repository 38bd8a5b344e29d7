import { describe, expect, test } from "vitest";
import { parse, parseDocument } from "yaml";
import { selector } from "../../apps/cli/src/gate/plan/files.js";
import { globMatcher } from "../../checks/kit/index.js";
import { commit } from "../support/fixers.js";
import { projectRoot, tempRepo } from "../support/repo.js";

const WORKFLOW = ".github/workflows/vinaya-checks.yml";
const needs = (names, fields = {}) => ({
  devDependencies: Object.fromEntries(names.map((name) => [name, "1.0.0"])),
  ...fields,
});
const MEMBERS = { workspaces: ["packages/*"] };

async function init(files, ignored = {}) {
  const repo = await tempRepo({ files });
  repo.write(ignored);
  const { exitCode, all } = await repo.vinaya("init", "--yes");
  expect(exitCode, all).toBe(0);
  const config = parse(repo.read("vinaya.config.yaml"));
  const entries = Object.entries(config.checks ?? {}).map(([name, check]) => [
    name.replace("tools/", ""),
    check,
  ]);
  return { repo, said: all, config, checks: Object.fromEntries(entries) };
}

const reads = (check, path) => globMatcher(check.inputs)(path);
const takes = ({ include = [], exclude = [] }, path) => selector({ include, exclude })(path);

describe("package managers", () => {
  test.for([
    ["npm", { "package-lock.json": "{}" }, "prettier "],
    ["pnpm", { "pnpm-lock.yaml": "" }, "prettier "],
    ["Yarn classic", { "yarn.lock": "" }, "prettier "],
    ["Bun", { "bun.lock": "{}" }, "prettier "],
    [
      "Berry with node_modules",
      { "yarn.lock": "", ".yarnrc.yml": "nodeLinker: node-modules\r\n" },
      "prettier ",
    ],
    ["Plug'n'Play", { "yarn.lock": "", ".yarnrc.yml": "" }, "yarn run --binaries-only prettier "],
  ])("%s starts the installed tool", async ([, files, start]) => {
    const { checks, said } = await init({ "package.json": needs(["prettier"]), ...files });
    expect(checks.prettier.run.slice(0, start.length)).toBe(start);
    expect(said).toMatch(/tools\/prettier +Prettier formats/);
  });

  test("under Plug'n'Play a package borrows the root's tool, and CI tells Yarn how it installed", async () => {
    const { checks, repo } = await init({
      "package.json": needs(["typescript", "vinaya"], { ...MEMBERS, packageManager: "yarn@4.1.0" }),
      "packages/a/package.json": {},
      "packages/a/tsconfig.json": { include: ["src"] },
    });
    expect(checks["tsc-packages-a"]).toMatchObject({
      run: "yarn run --binaries-only --top-level tsc --noEmit",
      env: { YARN_NODE_LINKER: { optional: true } },
    });
    expect(repo.read(WORKFLOW)).toContain('YARN_NODE_LINKER=node-modules >> "$GITHUB_ENV"');
  });

  test("manifests may have a BOM and CRLF", async () => {
    const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
    const { checks } = await init({
      "package.json": windows('{\n"devDependencies": {"typescript": "5"}\n}\n'),
      "pnpm-workspace.yaml": windows("packages:\n  - apps/*\n"),
      "apps/web/package.json": windows('{\n"devDependencies": {"jest": "29"}\n}\n'),
      "apps/web/tsconfig.json": windows('{\n// Fast\n"compilerOptions": {"incremental": true,},\n}\n'),
      "pyproject.toml": windows("[tool.ruff]\n"),
    });
    expect(Object.keys(checks)).toEqual(["ruff-format", "ruff-lint", "tsc-apps-web", "jest-apps-web"]);
    expect(checks["tsc-apps-web"].run).toContain("--incremental false");
  });

  test("what cannot be declared is said", async () => {
    const stray = await init({ "biome.json": {}, "web/package.json": {}, "web/yarn.lock": "" });
    expect(stray.checks).toEqual({});
    expect(stray.said).toMatch(/biome.json is there.*lists @biomejs\/biome[\s\S]*web\/ installs its own/);
    const broken = await init({
      "package.json": needs(["prettier"], MEMBERS),
      "packages/a/package.json": "{",
    });
    expect(broken.said).toContain("No tools were looked for. packages/a/package.json is not valid JSON");
  });

  test("an existing config is kept", async () => {
    const config = "checks:\n  a/format: { run: 'node_modules/.bin/prettier --check {files}' }\n";
    const { repo, said } = await init({
      "package.json": needs(["prettier", "jest"]),
      "vinaya.config.yaml": config,
    });
    expect(repo.read("vinaya.config.yaml")).toBe(config);
    expect(said).toContain("Jest tests, at push: jest --ci");
    expect(said).not.toContain("Prettier");
  });
});

describe("formatters", () => {
  test.for([
    [{ formatter: {} }, ["a.ts", "a.css"]],
    [{ formatter: {}, css: { formatter: { enabled: false } } }, ["a.ts"]],
    [{ formatter: { enabled: false } }, []],
    [{ linter: {} }, []],
  ])("with Prettier there too, Biome's %j formats %j", async ([biome, expected]) => {
    const { checks } = await init({
      "package.json": needs(["prettier", "@biomejs/biome"]),
      "biome.json": biome,
      ".prettierrc": {},
    });
    for (const path of ["a.ts", "a.css", "a.md"]) {
      const owners = Object.keys(checks).filter((name) => checks[name].fix && takes(checks[name], path));
      expect(owners, path).toEqual([expected.includes(path) ? "biome-format" : "prettier"]);
    }
  });

  test("a package's own formatter has its files, whatever its folder is called", async () => {
    const dir = "packages/it's [new] #1";
    const { checks } = await init({
      "package.json": needs(["@biomejs/biome"], MEMBERS),
      [`${dir}/package.json`]: needs(["prettier"]),
    });
    const own = checks["prettier-packages-it-s-new-1"];
    expect(own.cwd).toBe(dir);
    expect([takes(own, `${dir}/a.ts`), takes(checks["biome-format"], `${dir}/a.ts`)]).toEqual([true, false]);
    expect([takes(own, "a.ts"), takes(checks["biome-format"], "a.ts")]).toEqual([false, true]);
  });

  test("Prettier's inputs hold nested configs and what a config imports", async () => {
    const { checks } = await init({
      "package.json": needs(["prettier"]),
      "prettier.config.js": 'import base from "./style/base.js";\nexport default base;\n',
      "style/base.js": 'export { default } from "./width";\n',
      "style/width.js": "export default { printWidth: Number(process.env.WIDTH) };\n",
    });
    const read = [
      "a/.prettierrc.yaml",
      "a/.editorconfig",
      "a/package.json",
      ".prettierignore",
      "style/width.js",
    ];
    expect([...read, "src/a.js"].filter((path) => reads(checks.prettier, path))).toEqual(read);
    expect(checks.prettier).toMatchObject({
      perFile: true,
      failCodes: [1, 2],
      env: { WIDTH: { optional: true } },
    });
  });

  test.for([
    [{ ".prettierrc": "plugins: [prettier-plugin-tailwindcss]\n" }, ["**"]],
    [{ ".prettierrc": '"@shop/style"\n' }, ["**"]],
    [{ ".prettierrc.cjs": 'module.exports = require("./" + name);\n' }, ["**"]],
    [{ ".prettierrc.cjs": 'module.exports = require("../shared.cjs");\n' }, undefined],
  ])("Prettier with %j has the inputs %j", async ([files, inputs]) => {
    const { checks } = await init({ "package.json": needs(["prettier"]), ...files });
    expect(checks.prettier.inputs).toEqual(inputs);
  });

  test("a formatter's layout is no edit of the files that init wrote, but a comment is", async () => {
    const { repo } = await init({ "package.json": needs(["vitest", "vinaya"]) });
    for (const path of [WORKFLOW, "vinaya.config.yaml"]) {
      const text = repo.read(path);
      repo.write({ [path]: text.replace(/^ +/gm, "$&$&").replace(/^( *)- /gm, "$1-   ") });
      expect(parseDocument(repo.read(path)).toJS()).toEqual(parse(text));
    }
    expect((await repo.vinaya("doctor", "--json")).stdout).toContain("workflow-current");
    expect((await repo.vinaya("upgrade", "--yes")).stdout).toContain("Nothing to change");
    expect((await repo.vinaya("eject", "--dry-run")).stdout).not.toContain("kept");
    repo.write({ "vinaya.config.yaml": `${repo.read("vinaya.config.yaml")}# Ours\n` });
    await repo.vinaya("eject", "--yes");
    expect(await repo.git("status", "--porcelain")).toBe("?? vinaya.config.yaml");
  });
});

describe("linters", () => {
  test.for([
    [{ linter: { rules: { recommended: true, style: { useConst: "off" } } } }, true],
    [{ linter: { domains: { project: "recommended" } } }, false],
    [{ overrides: [{ linter: { domains: { types: "all" } } }] }, false],
    [{ linter: { rules: { suspicious: { noImportCycles: "error" } } } }, false],
    [{ extends: ["@shop/biome"] }, false],
    [{ plugins: ["rule.grit"] }, false],
  ])("Biome with %j in a nested config is per-file: %s", async ([nested, alone]) => {
    const { checks } = await init({
      "package.json": needs(["@biomejs/biome"]),
      "biome.json": { extends: ["./base.json"] },
      "base.json": {},
      "src/biome.jsonc": nested,
    });
    const lint = checks["biome-lint"];
    expect([lint.perFile === true, reads(lint, "src/a.ts"), reads(lint, "base.json")]).toEqual([
      alone,
      !alone,
      true,
    ]);
  });

  test.for([
    ["eslint.config.js", 'import js from "@eslint/js";\nexport default [js.configs.recommended];', true],
    [
      "eslint.config.js",
      'import ts from "typescript-eslint";\nexport default ts.configs.strictTypeChecked;',
      false,
    ],
    ["eslint.config.js", 'export { default } from "./typed.js";', false],
    ["eslint.config.cjs", 'module.exports = [require("eslint-plugin-import").flatConfigs.errors];', false],
    [".eslintrc.json", '{ "extends": "airbnb" }', false],
  ])("ESLint with %s holding %j is per-file: %s", async ([path, text, alone]) => {
    const { checks } = await init({
      "package.json": needs(["eslint"]),
      "typed.js": "export default [{ languageOptions: { parserOptions: { projectService: true } } }];",
      [path]: text,
    });
    const { eslint } = checks;
    expect([eslint.perFile === true, reads(eslint, "src/a.ts"), reads(eslint, path)]).toEqual([
      alone,
      !alone,
      true,
    ]);
    expect(eslint.run.includes("--no-warn-ignored")).toBe(path.startsWith("eslint"));
  });

  test("Ruff needs no package.json, and the workflow installs it", async () => {
    const { checks, repo } = await init({ "ruff.toml": 'extend = "style/base.toml"\n' });
    expect(checks["ruff-format"]).toMatchObject({ fix: true, perFile: true });
    expect(reads(checks["ruff-format"], "style/base.toml")).toBe(true);
    expect(reads(checks["ruff-lint"], "shop/__init__.py")).toBe(true);
    expect(repo.read(WORKFLOW)).toContain("uses: astral-sh/ruff-action@");
  });

  test("Ruff and pytest are found in a .venv that is not active, and Black keeps the formatting", async () => {
    const files = { ".gitignore": ".venv\n", "requirements-dev.txt": "black==25.1\nruff>=0.9\npytest\n" };
    const sources = { "src/shop.py": "", "tests/test_shop.py": "" };
    const failing = { script: '#!/bin/sh\necho "own ${0##*/} $PYTHONPATH"; exit 1\n' };
    const venv = { ".venv/bin/ruff": failing, ".venv/bin/pytest": failing };
    const { checks, repo } = await init({ ...files, ...sources }, venv);
    expect(Object.keys(checks)).toEqual(["ruff-lint", "pytest"]);
    await repo.stage({ "src/shop.py": "import os\n" });
    repo.write({ "src/shop.py": "# Only on disk, so a scratch checkout is used.\n" });
    const { all } = await repo.vinaya("check", "tools/ruff-lint", "tools/pytest", "--staged");
    expect(all).toMatch(/own ruff[\s\S]*own pytest src/);
  });

  test("a Python project in a subfolder is checked with its own environment", async () => {
    const files = { "api/requirements.txt": "ruff\npytest\n", "api/test_a.py": "", ".gitignore": "venv\n" };
    const failing = { script: '#!/bin/sh\necho "own ${0##*/} in ${PWD##*/}: $*"; exit 1\n' };
    const { repo } = await init(files, { "api/venv/bin/ruff": failing, "api/venv/bin/pytest": failing });
    await repo.stage({ "api/a.py": "import os\n", "other.py": "" });
    const { all } = await repo.vinaya("check", "tools/ruff-lint-api", "tools/pytest-api", "--staged");
    expect(all).toMatch(/own ruff in api: .*--no-cache a.py\n[\s\S]*own pytest in api/);
  });

  test("a pytest that is not the project's own is mentioned and not declared", async () => {
    const { checks, said } = await init({ "pytest.ini": "", "test_shop.py": "" });
    expect(checks).toEqual({});
    expect(said).toContain("pytest is not in .venv or venv");
  });
});

describe("types and tests", () => {
  const typed = { "package.json": needs(["typescript"]), ".gitignore": "node_modules\nout\n" };

  test("a solution gets a check for each project that it lists", async () => {
    const { checks } = await init({
      ...typed,
      "tsconfig.json": { files: [], references: [{ path: "./tsconfig.app.json" }, { path: "./my tools" }] },
      "tsconfig.app.json": { include: ["src"] },
      "my tools/tsconfig.json": {},
    });
    expect(Object.values(checks).map(({ run, failCodes }) => [run, failCodes])).toEqual([
      ["tsc --noEmit --project tsconfig.app.json", [1, 2]],
      ["tsc --noEmit --project 'my tools/tsconfig.json'", [1, 2]],
    ]);
  });

  test("references are built out of the user's sight, judged, and remembered", async () => {
    const compilerOptions = { composite: true, outDir: "out", types: [], lib: ["es5"], skipLibCheck: true };
    const { repo } = await init(
      {
        ...typed,
        "tsconfig.json": { files: [], references: [{ path: "b" }] },
        "a/tsconfig.json": { compilerOptions },
        "a/a.ts": "export const a = 1;\n",
        "b/tsconfig.json": { compilerOptions, references: [{ path: "../a" }] },
        "b/b.ts": 'import { a } from "../a/a";\nexport const b: number = a;\n',
      },
      { "node_modules/.bin/tsc": { link: `${projectRoot}node_modules/typescript/bin/tsc` } },
    );
    await repo.git("add", "-A");
    await repo.stage({ "a/a.ts": 'export const a = "one";\n' });
    expect((await commit(repo)).all).toContain("b/b.ts(2,14): error TS2322");
    await repo.stage({ "a/a.ts": "export const a = 2;\n" });
    expect((await commit(repo)).exitCode).toBe(0);
    expect((await repo.check("tools/tsc")).checks[0]).toMatchObject({ status: "pass", cached: true });
    expect(await repo.git("status", "--porcelain", "--ignored")).toBe("!! node_modules/");
  });

  test("a root tsconfig that is only a base has no check", async () => {
    const { checks, said } = await init({
      "package.json": needs(["typescript"], MEMBERS),
      "tsconfig.json": { compilerOptions: { strict: true } },
      "packages/a/package.json": {},
      "packages/a/tsconfig.json": { extends: "../../tsconfig" },
    });
    expect(Object.values(checks)).toMatchObject([{ run: "tsc --noEmit", cwd: "packages/a" }]);
    expect(said).toContain("tsconfig.json lists no files");
  });

  test("tests run whole at push, as the test script starts them, and their reports are no input", async () => {
    const script = "tsc && TZ=UTC node --experimental-vm-modules node_modules/.bin/jest -c unit.js";
    const { checks } = await init({
      "package.json": needs(["jest", "vitest"], { scripts: { test: script } }),
      "vitest.config.js": 'export default { test: { coverage: { reportsDirectory: "./reports" } } };',
    });
    expect(checks.vitest).toMatchObject({ run: "vitest run --passWithNoTests", stages: ["pre-push", "ci"] });
    expect(checks.jest).toMatchObject({
      run: "jest --ci --passWithNoTests --config=unit.js",
      env: { TZ: "UTC", NODE_OPTIONS: "--experimental-vm-modules", CI: "true" },
    });
    const paths = ["fixtures/a.csv", "src/coverage/a.js", "coverage/a.js", "reports/a.js"];
    expect(paths.filter((path) => reads(checks.vitest, path))).toEqual(paths.slice(0, 2));
  });

  test("Turbo runs the tasks that packages have scripts for, with their variables", async () => {
    const { checks } = await init({
      "package.json": needs(["turbo", "typescript", "vitest"], MEMBERS),
      "turbo.json": {
        globalEnv: ["API_URL"],
        tasks: { build: { outputs: ["dist/**"] }, "check-types": {}, test: { dependsOn: ["^build"] } },
      },
      "packages/a/package.json": { scripts: { build: "tsc", "check-types": "tsc --noEmit", test: "vitest" } },
      "packages/a/tsconfig.json": {},
      "packages/b/package.json": {},
      "packages/b/tsconfig.json": {},
    });
    expect(Object.keys(checks)).toEqual(["turbo-check-types", "tsc-packages-b", "turbo-test"]);
    expect(checks["turbo-test"].env).toMatchObject({
      API_URL: { optional: true },
      TURBO_TELEMETRY_DISABLED: "1",
    });
    const built = "packages/a/dist/a.js";
    expect([reads(checks["turbo-test"], built), reads(checks["turbo-check-types"], built)]).toEqual([
      false,
      true,
    ]);
  });

  test("ignored build folders are skipped, unless a check reads them", async () => {
    const { config } = await init({
      ".gitignore": "target/\n.next\n",
      "Cargo.toml": "",
      "crates/a/Cargo.toml": "",
      "package.json": MEMBERS,
      "packages/a/package.json": needs(["next", "storybook"]),
      "packages/b/package.json": needs(["next", "typescript"]),
      "packages/b/tsconfig.json": { include: [".next/types/**/*.ts"] },
    });
    expect(config.scratch.skip).toEqual(["/target/", "/packages/a/.next/"]);
  });
});
