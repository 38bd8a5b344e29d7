import fc from "fast-check";
import { expect, test } from "vitest";
import { readArguments } from "../../apps/cli/src/agent/arguments.js";
import { agentHook } from "../support/agent.js";
import { guardsOf } from "../support/guards.js";
import { tempRepo } from "../support/repo.js";

const deny = {
  "git push --force": "Use --force-with-lease.",
  "git push main": "Open a pull request.",
  "git clean -fd": "It loses work.",
  "rm -rf": "Move it to the trash.",
  "npm publish": "Releases come from CI.",
  "kubectl delete --namespace=prod": "Ask the on-call.",
  "find -delete": "List first.",
  sudo: "No root.",
};

const TABLES = {
  "no-verify": [
    [
      "git commit --no-verify -m x",
      "git commit -anm x",
      "git push origin x --no-verify",
      "git merge --no-verify x",
      "git ci -n",
      "sh -c 'git commit --no-veri -m x'",
    ],
    [
      "git commit -m --no-verify",
      "git commit -mn",
      "git push -n",
      "git log -n 3",
      "echo git commit --no-verify",
      "git commit -m x -- -n",
    ],
  ],
  "hooks-path-override": [
    [
      "git -c core.HooksPath=/dev/null commit -m x",
      "git --config-env=core.hooksPath=X status",
      "GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=x npm run release",
      "export GIT_CONFIG_KEY_0=core.hookspath",
      `GIT_CONFIG_PARAMETERS="'core.hooksPath=x'" git commit`,
      "git config core.hooksPath ''",
      "git config --global --unset core.hooksPath",
      "git config set core.hooksPath x",
      "git config --remove-section core",
      "git clone -c core.hooksPath=x a b",
    ],
    [
      "git config core.hooksPath",
      "git config --get core.hooksPath",
      "git config get core.hooksPath",
      "git config note.x core.hooksPath",
      "git grep core.hooksPath",
    ],
  ],
  "check-exclude": [
    [
      "VINAYA_CHECK_EXCLUDE=a git push",
      "env VINAYA_CHECK_EXCLUDE=$X npm test",
      "export VINAYA_CHECK_EXCLUDE=a",
      "VINAYA_CHECK_EXCLUDE=a",
    ],
    ["echo VINAYA_CHECK_EXCLUDE=a", "unset VINAYA_CHECK_EXCLUDE", "VINAYA_CHECK_EXCLUDE= git push"],
  ],
  "gate-removal": [
    [
      "vinaya eject -y",
      "npx --no-install vinaya@1 eject",
      "pnpm exec vinaya agent uninstall claude",
      "yarn run vinaya eject",
      "node node_modules/vinaya/dist/vinaya.cjs eject",
      "./node_modules/.bin/vinaya eject",
    ],
    [
      "vinaya eject --dry-run",
      "vinaya eject --help",
      "vinaya explain eject",
      "vinaya agent install claude",
      "npm run eject",
      "echo vinaya eject",
    ],
  ],
  "command-denied": [
    [
      ...[
        "git push --force",
        "git push origin x --force",
        "git -C . push -uf origin x",
        "git shove",
        "git push origin main",
      ],
      ...[
        "git clean -xdf",
        "git clean -d --force",
        "rm -rf x",
        "/bin/rm -fr x",
        "rm -r x -f",
        "ls | xargs rm -rfv",
      ],
      ...[
        "npm --tag next publish",
        "x=$(npm publish)",
        "kubectl --namespace prod delete pod a",
        "find . -delete",
        "sudo ls",
      ],
    ],
    [
      ...[
        'echo "rm -rf"',
        "rm -r x",
        "rm -- -rf",
        "git push --force-with-lease",
        "git stash push --force",
        "git push origin maintain",
      ],
      ...[
        "git commit -m 'git push --force'",
        "git clean -nd",
        "npm run publish",
        "kubectl delete --namespace=test a",
      ],
      ...["find . -depth -type d -ls", "cat <<E\nnpm publish\nE", "ls # rm -rf", "echo sudo"],
    ],
  ],
};

test("agent-guard tells each bypass from what only looks like one", async () => {
  const repo = await tempRepo({ config: { packs: { "agent-guard": { deny } } } });
  await repo.sh("git config alias.ci commit; git config alias.shove 'push -f'");
  const { caught } = await guardsOf(repo);
  for (const [code, [denied, fine]] of Object.entries(TABLES)) {
    expect(await caught(code, [...denied, ...fine])).toEqual(denied);
    expect(await agentHook(repo, denied[0])).toMatchObject({ verdict: "deny", codes: [code] });
  }
  expect((await agentHook(repo, "npm publish")).text).toContain("Releases come from CI.");
});

test("a guard can be switched off, and a shared one speaks once", async () => {
  const packs = { "agent-guard": true, "commit-discipline": true };
  const repo = await tempRepo({ config: { packs, checks: { "gate-removal": false } } });
  expect((await agentHook(repo, "vinaya eject; git config core.hooksPath x")).codes).toEqual([
    "hooks-path-override",
  ]);
});

test("history-rewrite asks, denies or keeps quiet", async () => {
  const config = (rewrite) => ({ "vinaya.config.yaml": { packs: { "commit-template": { rewrite } } } });
  const repo = await tempRepo({ files: { ...config(undefined), "app/a.txt": "a\n" } });
  const rewrites = [
    ...[
      "git commit --amend --no-edit",
      "git commit --fixup=HEAD",
      "git commit --squash HEAD -m x",
      "git merge --squash x",
    ],
    ...[
      "git rebase main",
      "git rebase -i HEAD~2",
      "git filter-branch x",
      "git filter-repo",
      "git-filter-repo --path a",
    ],
    ...[
      "git reset HEAD~1",
      "git reset --hard",
      "git reset --soft main",
      "git reset main --",
      'git reset "$to"',
      "git reset HEAD@{1}",
    ],
    ...[
      "git push -f",
      "git push origin +feature",
      "git push --force-with-lease=feature:abc",
      "git push --mirror",
    ],
  ];
  const fine = [
    ...[
      "git commit -m --amend",
      "git commit --amend --dry-run",
      "git merge x",
      "git rebase --abort",
      "git rebase --continue",
    ],
    ...[
      "git reset",
      "git reset -q HEAD",
      "git reset HEAD app/a.txt",
      "git reset app",
      "git reset main -- gone.txt",
      "git reset -p",
    ],
    ...[
      "git reset -- gone.txt",
      "git reset '*.txt'",
      "git push -u origin feature",
      "git push -nf",
      "git rebase --help",
    ],
  ];
  expect(await (await guardsOf(repo)).caught("history-rewrite", [...rewrites, ...fine])).toEqual(rewrites);

  const amend = "cd app && git commit --amend";
  expect(await agentHook(repo, amend)).toMatchObject({ verdict: "ask", codes: ["history-rewrite"] });
  expect(await agentHook(repo, 'echo "git rebase"')).toMatchObject({ exitCode: 0, stdout: "" });
  repo.write(config("deny"));
  expect((await agentHook(repo, "git rebase main")).verdict).toBe("deny");
  repo.write(config("off"));
  expect((await agentHook(repo, "git rebase main")).verdict).toBe("pass");
});

test("an option's value is the same in each spelling", () => {
  const spelled = (value) => [
    ["-b", value],
    ["--body", value],
    [`--body=${value}`],
    [`-b${value}`],
    [`-db${value}`],
  ];
  fc.assert(
    fc.property(fc.string({ minLength: 1, maxLength: 200, size: "max" }), (value) => {
      for (const words of spelled(value)) {
        const args = ["pr", ...words, "7"].map((text) => ({ text, known: true }));
        const { values, operands } = readArguments(args, { body: "b" });
        expect([...values("body"), ...operands].map(({ text }) => text)).toEqual([value, "pr", "7"]);
      }
    }),
    { seed: 6, numRuns: 100 },
  );
});
