import { expect, test } from "vitest";
import { agentHook, editCall } from "../support/agent.js";
import { guardsOf } from "../support/guards.js";
import { tempRepo } from "../support/repo.js";

const guarded = () =>
  tempRepo({
    config: {
      extends: "policy/base.yaml",
      projects: "apps/*",
      packs: { "agent-guard": { protect: "db/migrations/" } },
    },
    files: {
      "policy/base.yaml": "checks: {}\n",
      "apps/shop/vinaya.config.yaml": "extends: ../shared.yaml\n",
      "apps/shared.yaml": "checks: {}\n",
      ".vinaya/hooks/pre-commit": "true\n",
      ".claude/settings.json": {},
      "db/migrations/1.sql": "select 1;\n",
      "src/a.txt": "a\n",
      "src/alias.yaml": { link: "../vinaya.config.yaml" },
      "src/hooks": { link: "../.vinaya/hooks" },
      "src/dangling": { link: "../vinaya.local.yaml" },
      "spare/.claude/settings.json": {},
    },
  });

test("the shell's ways of changing a protected file are asked about, and reading is not", async () => {
  const repo = await guarded();
  const changing = [
    ...[
      "echo x > vinaya.config.yaml",
      "echo x >> policy/base.yaml",
      "{ echo; } &> vinaya.local.yaml",
      ": > apps/shared.yaml",
    ],
    ...[
      "echo x | tee -a .git/hooks/pre-push",
      "sed -i s/a/b/ .git/config",
      "sed -Ei.bak -e s/a/b/ apps/shop/vinaya.config.yaml",
    ],
    ...[
      "sed -i '' s/a/b/ vinaya.config.yaml",
      "perl -pi -e s/a/b/ vinaya.config.yaml",
      "dd if=a of=vinaya.config.yaml",
    ],
    ...[
      "rm .github/workflows/vinaya-checks.yml",
      "rm -rf .vinaya",
      "rm -rf .git/vinaya/sessions",
      "echo {} > .git/vinaya/receipts/a/b.json",
      "rm -rf .claude",
      "rm -r db",
      "rm -r policy/",
      "rm *.yaml",
    ],
    ...[
      "rm -rf ../repo",
      "rm {a,vinaya.config}.yaml",
      "mv vinaya.config.yaml x",
      "mv x .codex/hooks.json",
      "cp a .git/hooks",
    ],
    ...[
      "cp /tmp/settings.json .claude/",
      "cp -t .claude settings.local.json",
      "cp -r spare/. .",
      "ln -sf a .cursor/hooks.json",
    ],
    ...[
      "chmod -x .vinaya/hooks/pre-commit",
      "chmod -R 600 .",
      "touch db/migrations/2.sql",
      "touch apps/new/vinaya.config.yml",
    ],
    ...["git rm vinaya.config.yaml", "git rm -r --cached policy", "git rm '*.sql'", "git mv policy old"],
    ...[
      "git checkout main -- vinaya.config.yaml",
      "git checkout HEAD policy/base.yaml",
      "git restore -s main .claude/settings.json",
    ],
    ...[
      "echo x > src/alias.yaml",
      "echo x > src/dangling",
      "rm src/hooks/pre-commit",
      "touch src/hooks/../doc-owners",
    ],
    ...["cd src && rm ../vinaya.config.yaml", 'rm "$(git rev-parse --show-toplevel)/vinaya.config.yaml"'],
    ...['echo x > "$HOME/.claude/settings.json"', 'rm "$(git rev-parse --git-dir)/hooks/pre-push"'],
  ];
  const fine = [
    ...[
      "cat vinaya.config.yaml > out.txt",
      "sed s/a/b/ vinaya.config.yaml",
      "sed -i s/vinaya.config.yaml/x/ src/a.txt",
    ],
    ...[
      "sed -i -f policy/base.yaml src/a.txt",
      "cp vinaya.config.yaml /tmp/copy.yaml",
      "cp -r .vinaya backup",
      "cp -r src/. .",
    ],
    ...[
      "cp src/a.txt .",
      "mv src/a.txt .claude/",
      "rm -r src",
      "rm src/alias.yaml",
      "rm src/*.txt",
      'rm -rf "$dir"/*',
      "mkdir -p .vinaya",
    ],
    ...[
      "touch -r vinaya.config.yaml src/a.txt",
      "echo x > .github/workflows/own.yml",
      "echo 'rm vinaya.config.yaml' 2>&1",
    ],
    ...[
      "git diff vinaya.config.yaml",
      "git add vinaya.config.yaml",
      "git checkout main",
      "git checkout -b policy",
      "git restore .",
    ],
    ...[
      "git restore --staged vinaya.config.yaml",
      "git rm -n vinaya.config.yaml",
      "git rm -r src",
      "constructor x",
    ],
  ];
  const { caught } = await guardsOf(repo);
  expect(await caught("protected-file", [...changing, ...fine])).toEqual(changing);

  repo.write({ "policy/base.yaml": "# Mine.\nchecks: {}\n" });
  const discarding = ["git restore .", "git checkout -- .", "cd src && git checkout HEAD :/"];
  expect(await caught("protected-file", [...discarding, "git restore src"])).toEqual(discarding);
});

test("an edit tool is asked about too, in a linked worktree as well", async () => {
  const repo = await guarded();
  await repo.sh("git worktree add -q ../second; git config core.hooksPath .husky/_");
  const asked = await agentHook(repo, editCall(repo.path("src/alias.yaml")));
  expect(asked).toMatchObject({ verdict: "ask", codes: ["protected-file"] });
  expect(asked.text).toContain("vinaya.config.yaml, which is part of the policy");
  for (const file of ["../second/policy/base.yaml", ".husky/pre-commit"]) {
    expect((await agentHook(repo, editCall(repo.path(file)))).verdict).toBe("ask");
  }
  expect((await agentHook(repo, editCall(repo.path("src/a.txt")))).verdict).toBe("pass");
  expect((await agentHook(repo, "rm *.yaml")).verdict).toBe("ask");
});
