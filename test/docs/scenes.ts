// The repository that each page's commands start in, and what the page leaves to the reader between them.
// A scene also puts the page's samples of files and output to use, through `page.block`.
import { expect } from "vitest";
import { onGitHub } from "../audit/fixture.js";
import { featureBranch } from "../e2e/pull-requests.js";
import { startCollector } from "../support/collector.js";
import { startGitHub } from "../support/github/index.js";
import { addToNodeModules } from "../support/install.js";
import { tempRepo } from "../support/repo.js";
import { sessionRepo } from "../support/session.js";
import { did, expectShown, inventedKeys } from "./terminal.js";

/** Where a page with no scene of its own starts: on a branch with one commit. */
export async function plainScene(_page, setup = {}) {
  const repo = await tempRepo({ branch: "cart", ...setup });
  await repo.commit({ "src/cart.js": "export const total = 0;\n" }, "Add the cart");
  return { repo };
}

async function withHooks(setup) {
  const repo = await tempRepo(setup);
  await did(
    repo,
    "vinaya init --yes --no-replay && git add -A && git -c core.hooksPath=/dev/null commit -qm 'Add Vinaya'",
  );
  return repo;
}

const migrating = (files) => async (page) => plainScene(page, { files });
const script = (text) => ({ script: `#!/bin/sh\n${text}\n` });

/** A stand-in for a tool of the reader's, found on `PATH`. */
function tool(repo, name, text = "exit 0") {
  repo.write({ [`../bin/${name}`]: script(text) });
}

async function codesOf(repo, ...args) {
  const { checks } = await repo.check(...args);
  expect(checks.filter(({ status }) => status === "skipped")).toEqual([]);
  return checks.flatMap(({ errors }) => errors.map(({ code }) => code));
}

/** A pack's page shows a message that the pack accepts. */
const accepted = (pack, words, files) => async (page) => {
  const repo = await tempRepo({ config: { packs: { [pack]: true } } });
  await repo.stage(files);
  repo.write({ "../message": page.block(words) });
  const { exitCode, checks } = await repo.check("--all", "--message-file", "../message");
  expect([exitCode, checks.flatMap(({ errors }) => errors)]).toEqual([0, []]);
  expect(checks.some(({ status }) => status === "pass")).toBe(true);
  return { repo };
};

export const SCENES = {
  async "README.md"() {
    const repo = await withHooks({ files: { "src/shipping.js": "50\n", "docs/shipping.md": "50\n" } });
    await did(repo, "echo 'src/shipping.js docs/shipping.md' >> .vinaya/doc-owners");
    await repo.stage({
      ".vinaya/doc-owners": repo.read(".vinaya/doc-owners"),
      "src/shipping.js": "80\n",
      "deploy.sh": "#!/bin/sh\n",
    });
    const fresh = async () => {
      await did(repo, "git reset -q --hard origin/main && rm .git/hooks/pre-*");
      await addToNodeModules(repo);
    };
    const lintStaged = async () => {
      await did(repo, "git clean -qfd && rm .git/hooks/pre-*");
      await repo.commit({ ".lintstagedrc": { "*.js": "eslint" } });
    };
    return { repo, before: { "vinaya init": fresh, "vinaya migrate": lintStaged } };
  },

  async "docs/getting-started.md"(page) {
    const { repo } = await plainScene(page, { files: { "src/payments/a.js": "", "docs/payments.md": "" } });
    await addToNodeModules(repo);
    await repo.commit({ "bin/job24.sh": "#!/bin/sh\n" });
    await repo.commit();
    const trial = page.block("Tried the built-in").replace(/(\d+ of )?\d+ commits|^Start .*/gm, "…");
    expectShown(`…\n${trial}\n…`, await did(repo, "vinaya init --dry-run"));
    tool(repo, "eslint");
    const rules = () =>
      repo.stage({
        "vinaya.config.yaml": page.block("app/lint:"),
        ".vinaya/doc-owners": page.block("src/payments/**"),
      });
    return { repo, before: { "--plan": rules } };
  },

  async "docs/hooks.md"(page) {
    return { ...(await plainScene(page)), before: { ".husky/": "mkdir .husky" } };
  },

  "docs/migrating/commitlint.md": migrating({
    ".commitlintrc": { extends: ["@commitlint/config-conventional"] },
  }),
  "docs/migrating/husky.md": migrating({ ".husky/pre-commit": script("npm test") }),
  "docs/migrating/lefthook.md": migrating({
    "lefthook.yml": "pre-commit: { commands: { lint: { run: eslint } } }",
  }),
  "docs/migrating/lint-staged.md": migrating({ ".lintstagedrc": { "*.js": "eslint" } }),
  "docs/migrating/pre-commit.md": migrating({
    ".pre-commit-config.yaml":
      "repos: [{ repo: local, hooks: [{ id: a, name: a, entry: eslint, language: system }] }]",
  }),

  async "docs/running-checks.md"(page) {
    const { repo } = await plainScene(page, {
      config: { checks: { "web/lint": { run: "true {files}", include: "*.ts" } } },
    });
    return { repo };
  },

  async "docs/writing-a-check.md"(page) {
    const finding = JSON.parse(page.block('"agent_recovery_prompt"'));
    const repo = await tempRepo({
      config: `${page.block("db/frozen-migrations:")}  db/lint: { run: ./lint }\n`,
      files: {
        "checks/bin/frozen-migrations.mjs": { script: page.block("defineCheck") },
        lint: script(`echo '${JSON.stringify(finding)}' >&2; exit 1`),
        "db/migrations/1.sql": "",
      },
    });
    await addToNodeModules(repo);
    await repo.commit({ "db/migrations/1.sql": "drop table a;\n", "db/migrations/2.sql": "" });
    const { by } = await repo.check("db/frozen-migrations", "db/lint");
    expect(by["db/frozen-migrations"].errors).toMatchObject([
      { code: "migration-edited", file: "db/migrations/1.sql" },
    ]);
    expect(by["db/lint"].errors).toEqual([finding]);
    return { repo };
  },

  async "docs/comparing.md"(page) {
    const files = { "src/cart.js": "var a;\n", "src/tax.js": "var b;\n" };
    const repo = await tempRepo({ branch: "shipping", files, config: page.block("ownWorkflow: true") });
    await repo.commit({ "src/ship.js": "var c;\n", "src/tax.js": "let b;\n" });
    tool(
      repo,
      "eslint",
      `! grep -rl var "$1" | sort | sed 's/$/:1:1: error Unexpected var, use let or const instead no-var/' | grep .`,
    );
    return { repo };
  },

  async "docs/replay.md"(page) {
    const { repo } = await plainScene(page, { branch: "main" });
    await repo.commit({ "src/tax.ts": "" }, "feat: add the tax");
    await repo.commit({ "src/cart.ts": "let a;\nconsole.log(a);\n" }, "fix: trace the cart");
    await repo.commit({ "prices.json": "[1,]\n" }, "feat: list the prices");
    await repo.commit({ "README.md": "# The shop\n" }, "Update the readme");
    await repo.commit({ "prices.json": "[1]\n" }, "fix: mend the prices");
    return { repo, before: { "cat draft.yaml": (shown) => repo.write({ "draft.yaml": shown }) } };
  },

  async "docs/pull-requests.md"(page) {
    const config = { principals: ["ines"], checks: { "shop/test": { run: "true" } } };
    const { repo, github } = await featureBranch({ config, pushed: false });
    repo.write({ "body.md": "Caps a refund at the charge.\n" });
    const after = async () => {
      const [pull] = github.pullRequests;
      const frame = (text) => text.match(/^(<!-- VINAYA:EVIDENCE.*|\w+(?=: .*\d)|```$)/gm).slice(0, 6);
      expect(frame(pull.body)).toEqual(frame(page.block("VINAYA:EVIDENCE:START")));
      const verdict = page
        .block("VERDICT: APPROVE")
        .replace(/\b\w{40}\b/, await repo.git("rev-parse", "HEAD"));
      for (const body of [verdict, verdict.replace("APPROVE", "PASS")])
        github.comment(pull.number, "ines", body);
      expect(await codesOf(repo, "review-gate", { env: { PR_NUMBER: `${pull.number}` } })).toEqual([]);
    };
    return { repo, after };
  },

  async "docs/tasks.md"(page) {
    const { repo, github } = await featureBranch({
      config: page.block("shop/estimate"),
      files: { "packages/money/refund.ts": "" },
    });
    github.setConfig({ principals: ["marta"] });
    github.addIssue({ number: 57 });
    const issue = page.block("## Surface\n");
    const refused = await repo.vinaya("issue", "create", "-t", "Fix(api): cap refunds", "-b", issue);
    expect(refused.stderr).toContain("Add a line that starts with Estimate.");
    repo.write({ "issue.md": `Estimate: 2 days\n${issue}`, "brief.md": page.block("**Tier:**") });
    const work = repo.at(repo.path("../refunds"));
    const commit = async () => {
      await work.commit({ "packages/money/refund.ts": "export {};\n" });
      work.write({ "body.md": page.block("Closes #58\n\nTest Plan") });
    };
    const after = async () => {
      const { checks } = await work.check("--all", { env: { PR_NUMBER: "59" } });
      expect(checks.flatMap(({ errors }) => errors)).toEqual([]);
    };
    return { repo, before: { "git push": commit }, after };
  },

  async "docs/ci.md"(page) {
    const { repo } = await plainScene(page);
    Object.assign(repo.env, { source_branch: "cart", target_branch: "main" });
    return { repo };
  },

  async "docs/ci-reports.md"(page) {
    const { repo } = await plainScene(page);
    const others =
      "for i in 2 3; do vinaya check --all --shard $i/3 --format json --output shards/$i.json; done";
    return { repo, before: { "vinaya verdict": others } };
  },

  async "docs/audits.md"() {
    const { repo, github } = await onGitHub({ files: { ".vinaya/doc-owners": "lib/** README.md\n" } });
    const sha = await repo.git("rev-parse", "HEAD");
    github.linkCommit(sha, github.addPullRequest({ state: "merged" }).number);
    return { repo, as: { "9f2c41d": sha } };
  },

  async "docs/events.md"(page) {
    const repo = await withHooks({ branch: "cart" });
    await did(
      repo,
      `echo '#!/bin/sh' > a.sh && git add a.sh && ! git commit -qm Add
      chmod +x a.sh && git add a.sh && VINAYA_CHECK_EXCLUDE=doc-coverage git commit -qm Add
      cp -R .git/vinaya/events ci-events`,
    );
    expect(inventedKeys(page.block('"meta"'), repo.events()[0])).toEqual([]);
    return { repo };
  },

  async "docs/opentelemetry.md"(page) {
    const { repo } = await plainScene(page);
    await did(repo, "for i in 1 2 3; do vinaya check exec-bits; done");
    const collector = await startCollector();
    return { repo, as: { "http://127.0.0.1:4318": collector.url } };
  },

  async "docs/report.md"(page) {
    const checks = {
      "shop/no-todo": { forbid: "TODO" },
      "shop/tests": { run: 'test ! -e "$HOME/unlucky"', shell: true },
    };
    const { repo } = await plainScene(page, { config: { checks } });
    Object.assign(repo.env, (await startGitHub()).env);
    await did(
      repo,
      `hook() { vinaya check shop/no-todo shop/tests --skip-full; }
      edit() { echo "// $1" > src/cart.js && git add src; }
      for step in TODO 1 TODO 2 TODO 3 4 5; do edit $step; hook || true; done
      touch ~/unlucky; ! hook; rm ~/unlucky; hook`,
    );
    return { repo };
  },

  async "docs/reviewed-commits.md"(page) {
    const { repo } = await plainScene(page);
    repo.write({ "src/cart.js": "export const total = (items) => items.length;\n", "README.md": "" });
    const orders = async () => {
      expectShown(
        page.block("Affected surfaces").replaceAll("…/shop", "…"),
        await did(repo, "vinaya commit summary"),
      );
      await did(repo, "touch src/orders.ts && vinaya test --path src/orders.ts -- true");
    };
    return { repo, before: { "--from-runs": orders } };
  },

  async "docs/testing.md"() {
    const config = {
      packs: { "work-session": { issues: { required: false }, test: { commands: ["node cart.test.js"] } } },
    };
    const repo = await withHooks({
      config,
      branch: "cart",
      files: { "cart.test.js": 'console.log("1 passed");\n' },
    });
    await repo.stage({ "cart.js": "1 + 1;\n" });
    repo.write({ "README.md": "# The shop\n" });
    await did(repo, "vinaya session start");
    return { repo };
  },

  async "docs/sessions.md"() {
    const { repo } = await sessionRepo();
    return { repo, before: { "after writing retry.js": "echo 'let tries = 5;' > retry.js" } };
  },

  async "docs/memory.md"(page) {
    const repo = await tempRepo({ branch: "main" });
    await repo.commit({}, "feat(queue): add a sender (#7)\n\nDecision: let callers retry");
    await repo.git("switch", "-qc", "retries");
    await repo.stage({ "src/queue/retry.js": "" });
    repo.write({ "../home/private-terms": "Initech\n" });
    const after = async () => {
      repo.write({ "docs/memory/retry-with-jitter.md": page.block("name: retry-with-jitter") });
      await did(repo, "vinaya memory index");
    };
    return { repo, after };
  },

  async "docs/mcp.md"(page) {
    const { repo } = await plainScene(page, { config: { packs: { "conventional-commit": true } } });
    await addToNodeModules(repo);
    const { command, args } = JSON.parse(page.block("mcpServers")).mcpServers.vinaya;
    const input = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n';
    expect(
      (await repo.run(command, ...args, { input, env: { npm_config_offline: "true" } })).stdout,
    ).toContain('"name":"recall"');
    return { repo, before: { "cat request.json": (shown) => repo.write({ "request.json": shown }) } };
  },

  "docs/discipline.md": (page) => plainScene(page, { config: { packs: { "commit-discipline": true } } }),

  "docs/packs/commit-template.md": accepted("commit-template", "Residual limits:", { "src/orders.ts": "" }),
  "docs/packs/commit-discipline.md": accepted("commit-discipline", "Red-then-green:", {
    "src/basket.ts": "keep();\n".repeat(20),
    "test/basket.test.ts": `${"\n".repeat(17)}it("outlives its session", () => {});\n`,
  }),

  async "docs/checks.md"(page) {
    const repo = await tempRepo({
      files: {
        "lib/upload.ts": "const MOST_MEGABYTES = 25;\n",
        ".github/workflows/ci.yml": "run: make lint\n",
        "docs/a.md": `${page.block("VINAYA:CLAIM")}\n${page.block("QUOTES-FILE")}`,
        ".vinaya/doc-owners": page.block("server/auth/**"),
        "handbook/login.md": "## Sessions\n",
        "handbook/command line/a.md": "",
        "packages/money/a.ts": "",
        "apps/api/routes/a.ts": "",
      },
    });
    expect(await codesOf(repo, "doc-claims", "quoted-command")).toEqual([]);
    await repo.commit({
      "lib/upload.ts": "",
      ".github/workflows/ci.yml": "",
      "server/auth/a.ts": "let a;\n",
    });
    expect(await codesOf(repo, "doc-coverage", "doc-claims", "quoted-command")).toEqual([
      "doc-not-updated",
      "claim-false",
      "quote-stale",
    ]);

    const body = ["## Objectives", "## Parts", "## Surface"].map(page.block).join("\n");
    const { stdout } = await repo.vinaya(
      "issue",
      "create",
      "--validate-only",
      "--json",
      "-t",
      "Fix(api): cap refunds",
      "-b",
      body,
    );
    expect(JSON.parse(stdout).data).toEqual({ validated: true, written: false });

    const github = await startGitHub();
    const { number } = github.addPullRequest({ body: page.block("## Test Plan") });
    const env = { ...github.env, PR_NUMBER: `${number}` };
    expect(await codesOf(repo, "test-plan", { env })).toEqual(["test-plan-pending"]);
    return { repo };
  },
};
