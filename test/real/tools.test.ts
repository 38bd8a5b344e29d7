import { expect, test } from "vitest";
import { commit, stored } from "../support/fixers.js";
import { tempRepo } from "../support/repo.js";
import { registryEnv } from "./registry.js";

const PNPM = "pnpm@10.34.10";
const devDependencies = {
  "@biomejs/biome": "2.6.11",
  eslint: "9.39.5",
  prettier: "3.10.3",
  typescript: "5.9.3",
  "typescript-eslint": "8.77.0",
  vitest: "3.2.7",
};

const PRICE = "packages/price/src/index.ts";
const CART = "packages/cart/src/index.ts";
const price = (type, value) => `export const price = (): ${type} => ${value};\n`;
const cart = (first, last) =>
  `// ${first}\nimport { price } from "@shop/price";\n\nexport const total: number = price();\n\nprice();\n${last}\n`;

function workspace(manager) {
  const member = (name, fields = {}) => ({
    [`packages/${name}/package.json`]: { name: `@shop/${name}`, version: "1.0.0", type: "module", ...fields },
    [`packages/${name}/tsconfig.json`]: { extends: "../../tsconfig.base.json", include: ["src"] },
  });
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    types: [],
    skipLibCheck: true,
    lib: ["es2020"],
  };
  return {
    ".gitignore": "node_modules\n",
    "package.json": {
      name: "shop",
      private: true,
      type: "module",
      workspaces: ["packages/*"],
      devDependencies,
    },
    ...(manager === "pnpm" && { "pnpm-workspace.yaml": "packages: [packages/*]\n" }),
    "biome.json": { formatter: { indentStyle: "space" } },
    ".prettierrc": { singleQuote: true, tabWidth: 4 },
    "tsconfig.base.json": { compilerOptions: { ...compilerOptions, incremental: true } },
    "eslint.config.js": `import ts from "typescript-eslint";

export default [
  ts.configs.base,
  {
    files: ["**/src/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/no-floating-promises": "error" },
  },
];
`,
    "vitest.config.js": "export default { test: { globals: true } };\n",
    ...member("price", { exports: "./src/index.ts" }),
    ...member("cart", { dependencies: { "@shop/price": manager === "pnpm" ? "workspace:*" : "*" } }),
    [PRICE]: price("number", 2),
    [CART]: cart("Cart", "export const most = 1;"),
    "packages/cart/total.test.js":
      'import { total } from "./src/index.ts";\n\ntest("total", () => expect(total).toBe(2));\n',
  };
}

async function installed(manager) {
  const repo = await tempRepo({ files: workspace(manager), branch: "main" });
  const env = { ...registryEnv, npm_config_update_notifier: "false", npm_config_fund: "false" };
  const install =
    manager === "npm"
      ? "npm install"
      : `npm install --prefix ../pnpm ${PNPM} && ../pnpm/node_modules/.bin/pnpm install --ignore-scripts`;
  const result = await repo.sh(`${install}\ngit add -A; git commit -qm Install; git push -q`, { env });
  expect(result.exitCode, result.all).toBe(0);
  return repo;
}

const short = (name) => name.replace(/^tools\/|packages-/g, "");
const refusers = ({ all }) => [...all.matchAll(/^✗ (\S+)/gm)].map(([, name]) => short(name)).sort();

test.for(["npm", "pnpm"])("init sets up five real tools in a workspace under %s", async (manager) => {
  const repo = await installed(manager);
  const accepted = (result) => expect(result.exitCode, result.all).toBe(0);

  const { stdout } = await repo.vinaya("init", "--yes");
  const declared = [...stdout.matchAll(/^ {2}(tools\/\S+)/gm)].map(([, name]) => short(name));
  expect(declared).toEqual([
    "biome-format",
    "prettier",
    "biome-lint",
    "eslint",
    "tsc-cart",
    "tsc-price",
    "vitest",
  ]);
  accepted(await repo.sh(stdout.split("Next, commit its files:\n")[1]));
  expect(repo.read(".github/workflows/vinaya-checks.yml")).toContain("\n    checks:\n");
  expect((await repo.vinaya("doctor", "--json")).stdout).toContain("workflow-current");
  await repo.sh("git push -q --no-verify origin HEAD:main; git switch -qc work");

  // The staged import is wrong and the one on disk is right.
  await repo.stage({
    [PRICE]: price("Promise<number>", "Promise.resolve(2)"),
    [CART]: cart("Cart", "// More"),
  });
  repo.write({ [PRICE]: price("number", 2) });
  expect(refusers(await commit(repo))).toEqual(["eslint", "tsc-cart"]);
  await repo.git("reset", "-q", "--hard");

  // Now the other way round, with a partly staged file. The two formatters disagree about quotes.
  const formatted = 'export const unit = "EUR";';
  await repo.stage({ [CART]: cart("Cart", "export const   unit = 'EUR'"), "shop.yaml": 'unit:   "EUR"\n' });
  const unstaged = price("Promise<number>", "Promise.resolve(3)");
  repo.write({ [CART]: cart("Unstaged", "export const   unit = 'EUR'"), [PRICE]: unstaged });
  accepted(await commit(repo));
  expect(await stored(repo, CART)).toBe(cart("Cart", formatted));
  expect(await stored(repo, "shop.yaml")).toBe("unit: 'EUR'\n");
  expect([repo.read(CART), repo.read(PRICE)]).toEqual([cart("Unstaged", formatted), unstaged]);

  accepted(await repo.run("git", "push", "-q", "origin", "HEAD"));
  const pushed = repo
    .events()
    .at(-1)
    .payload.checks.filter(({ name }) => name.startsWith("tools/"));
  expect(pushed.map(({ name }) => short(name)).sort()).toEqual([...declared].sort());
  expect(pushed.filter(({ cached }) => !cached).map(({ name }) => name)).toEqual(["tools/vitest"]);

  await repo.git("reset", "-q", "--hard");
  const runs = async (name) => {
    const { status, checks } = await repo.check(`tools/${name}`, "--local");
    expect(status, checks[0].output).toBe("pass");
    return !checks[0].cached;
  };
  for (const [name, config] of [
    ["biome-format", "biome.json"],
    ["biome-lint", "biome.json"],
    ["prettier", ".prettierrc"],
    ["eslint", "eslint.config.js"],
    ["tsc-packages-cart", "tsconfig.base.json"],
    ["vitest", "vitest.config.js"],
  ]) {
    expect(await runs(name), name).toBe(false);
    repo.write({ [config]: `${repo.read(config)}\n` });
    const { checks } = await repo.check(`tools/${name}`, "--local", "--worktree");
    expect(checks[0], name).toMatchObject({ status: expect.stringMatching(/pass|fail/) });
    expect(checks[0].cached, name).toBeFalsy();
    await repo.git("checkout", "-q", config);
  }
  expect(await repo.git("status", "--porcelain", "--ignored")).not.toMatch(/^(?!.*node_modules).+/m);

  accepted(await repo.vinaya("eject", "--yes"));
  expect(await repo.git("ls-files", "--deleted")).toBe(
    await repo.git("diff", "--name-only", "origin/main~", "origin/main"),
  );
});
