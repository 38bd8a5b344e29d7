import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { agentHook } from "../support/agent.js";
import { tempRepo } from "../support/repo.js";

const CONVENTIONAL = { packs: { "conventional-commit": true } };
const DISCIPLINE = { packs: { "commit-discipline": true }, checks: { reminders: false } };
const LONG = "line\n".repeat(9);
const MARKED = "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n";
const WIP =
  "Park the cart\n\nThe cart still lacks its totals,\nand the rest follows after the lunch break.\n\nSlice: wip\nRed-then-green: n/a (not finished yet)\nVerified: n/a (no behaviour change)";

/** Each row is a command, its verdict and its codes. */
async function expectVerdicts(repo, rows) {
  for (const [command, verdict, ...codes] of rows) {
    const said = await agentHook(repo, command);
    expect({ verdict: said.verdict, codes: [...new Set(said.codes)] }, `${command}\n${said.text}`).toEqual({
      verdict,
      codes,
    });
  }
}

/** A team's own message check, which refuses every commit and keeps the text that it was given. */
const RECORDING = {
  config: {
    checks: {
      "shop/record": {
        run: "./record.sh {message}",
        validates: "message",
        stages: ["commit-msg"],
        inheritEnv: true,
      },
    },
  },
  files: { "record.sh": { script: '#!/bin/sh\ncat "$1" >"$HOME/seen"\nexit 1\n' } },
};

test("a message check is given the text that git stores", async () => {
  const repo = await tempRepo(RECORDING);
  await repo.commit({ "sub/a.txt": "a\n" }, "Add a\n\nIt was missing.");
  repo.write({ "sub/message.txt": "From a file\r\n\r\nWith a body.\r\n" });
  for (const rest of [
    "-m One -m 'Two\\n' --message=$'Three\\nFour' -sm 'Key: value'",
    `-m "$(cat <<'EOF'\nIt's "quoted" $HOME\n\n# kept\nEOF\n)" --trailer 'Slice=docs' --trailer 'Tests: none'`,
    "--cleanup=strip -F - <<EOF\nFrom a heredoc\n# dropped\nEOF",
    "-F message.txt",
    "--amend --no-edit -s",
    "-C :/missing",
    "--fixup HEAD -m More",
    "--squash=HEAD~ --no-edit",
  ]) {
    const command = `cd sub && git commit --allow-empty ${rest}`;
    await expectVerdicts(repo, [[command, "deny", "check-failed"]]);
    expect((await repo.run("bash", "-c", command)).exitCode).toBe(0);
    const stored = await repo.git("log", "-1", "--format=%B");
    expect(readFileSync(`${repo.env.HOME}/seen`, "utf8"), command).toBe(stored);
  }
});

test("a commit with no readable message is denied only under commit-discipline", async () => {
  const strict = await tempRepo({ config: DISCIPLINE, files: { "m.txt": "Old text\n" } });
  await expectVerdicts(strict, [
    ["git commit -a", "deny", "editor-mode"],
    ["git commit --amend", "deny", "editor-mode"],
    ['git commit -m "$MESSAGE"', "deny", "message-unreadable"],
    ["git commit -F missing.txt", "deny", "message-unreadable"],
    ["echo New >m.txt; git commit -F m.txt", "deny", "message-unreadable"],
    ["git commit --dry-run; git commit --help; git stash push", "pass"],
  ]);
  expect((await strict.vinaya("explain", "editor-mode")).stdout).toContain("--no-edit");
  const lenient = await tempRepo({ config: CONVENTIONAL });
  await expectVerdicts(lenient, [['git commit; git commit -m "$MESSAGE"', "pass"]]);
  await expectVerdicts(await tempRepo(), [["git commit -m 'Whatever.' && git push", "pass"]]);
});

test("staging is replayed, and the user's index, refs and files stay as they were", async () => {
  const repo = await tempRepo({
    config: DISCIPLINE,
    files: { "big.txt": "x\n", "old.txt": LONG, "sub/small.txt": "x\n" },
  });
  repo.write({ "big.txt": LONG, "sub/small.txt": "y\n", "new.txt": "n\n" });
  const state = async () => [
    readFileSync(repo.path(".git/index")),
    (await repo.sh("git --no-optional-locks status --porcelain; git show-ref")).stdout,
  ];
  const before = await state();
  await expectVerdicts(repo, [
    ["cd sub && git add . && git commit -m Tweak", "pass"],
    ["git add -A && git commit -m Tweak", "deny", "missing-body"],
    ["git commit -am Tweak", "deny", "missing-body"],
    ["git add big.txt && git commit -m Tweak sub/small.txt", "pass"],
    ["git add new.txt && git commit -im Tweak sub/small.txt", "deny", "missing-body"],
    ["git rm -q old.txt && git add new.txt && git commit -m Tweak", "deny", "missing-body"],
    ["git mv old.txt sub && git commit -m Move -- sub/small.txt", "note", "left-to-git-hooks"],
    ["git add sub && git commit -m One && git add new.txt && git commit -m Two", "pass"],
    [
      "git add sub && git commit -m One && git add new.txt && git commit --amend --no-edit",
      "deny",
      "missing-body",
    ],
    ["git add sub && git commit -m One || git commit -m One", "note", "left-to-git-hooks"],
  ]);
  expect(await state()).toEqual(before);
});

test("what cannot be foreseen is left to the git hooks, and the message is still judged", async () => {
  const repo = await tempRepo({ config: DISCIPLINE, files: { "big.txt": "x\n" } });
  repo.write({ "big.txt": LONG });
  await expectVerdicts(repo, [
    ["echo y >big.txt && git commit -am Tweak", "note", "missing-body", "left-to-git-hooks"],
    ["echo y >big.txt && git commit -anm Tweak", "deny", "missing-body"],
    ["git stash && git commit -m Tweak.", "deny", "subject-trailing-period"],
    ["git switch main && git commit --amend --no-edit && git push", "note", "left-to-git-hooks"],
    ['cd "$ELSEWHERE" && git commit -m Tweak.', "note", "left-to-git-hooks"],
    ["git switch -c other && git commit -am Tweak", "deny", "missing-body"],
  ]);
});

test("conflict markers stop a commit and a --continue, unless a real comment allows them", async () => {
  const repo = await tempRepo({ config: DISCIPLINE, files: { "a.c": "start\n" } });
  repo.write({ "a.c": MARKED });
  await expectVerdicts(repo, [
    ["git commit --allow-empty -m Tweak", "deny", "conflict-markers"],
    ["git add a.c && git rebase --cont", "deny", "conflict-markers"],
    ["echo '# allow-conflict-markers'; git commit -am Tweak", "deny", "conflict-markers"],
    ["git commit -am Tweak # allow-conflict-markers", "note", "conflict-markers"],
  ]);
  expect((await repo.sh("cat .git/vinaya/grants/allow-conflict-markers-*")).stdout).toContain('"a.c"');
  const unhooked = await agentHook(repo, "git checkout --theirs a.c && git add a.c && git rebase --continue");
  expect(unhooked.text).toContain("No git hook judges its commit");

  await repo.commit({ "a.c": "ours\n" });
  await repo.git("switch", "-q", "main");
  await repo.commit({ "a.c": "theirs\n" });
  await repo.run("git", "merge", "feature");
  await expectVerdicts(repo, [
    ["git merge --continue", "deny", "conflict-markers"],
    ["echo both >a.c; git add a.c; git commit --no-edit", "note", "conflict-markers", "left-to-git-hooks"],
  ]);
});

test("a push is judged by the refs that its arguments name", async () => {
  const repo = await tempRepo({ config: DISCIPLINE });
  await repo.vinaya("init", "--yes");
  await repo.sh("git add -A; git commit -qnm Install; git push -q --no-verify origin HEAD:main");
  await repo.commit({ "cart.txt": "x\n" }, WIP);
  await repo.git("tag", "v1");
  await expectVerdicts(repo, [
    ["git push", "deny", "wip-push"],
    ["git push --no-verify origin +feature:other", "deny", "wip-push"],
    ["git push --tags", "deny", "wip-push"],
    ["git push origin main HEAD~:feature :old; git push -d origin feature; git push -n", "pass"],
    ["git commit --amend -m 'Add the cart' && git push -u origin HEAD", "pass"],
    ["git push --all # allow-wip-push", "note", "wip-push"],
  ]);
  await repo.git("push", "-q", "origin", "feature");
  await expectVerdicts(repo, [
    [`git commit --allow-empty -m '${WIP.replace("lunch", "tea")}' && git push`, "deny", "wip-push"],
  ]);
});

test("--no-verify changes no verdict, a good one is logged, and no linter runs", async () => {
  const repo = await tempRepo({
    config: {
      ...CONVENTIONAL,
      checks: { "shop/lint": { run: "false", stages: ["commit-msg", "pre-push"] } },
    },
  });
  const bypasses = () => repo.events().filter(({ event }) => event === "bypass");
  await expectVerdicts(repo, [["git commit -nm 'fix: the cart.'", "deny", "subject-full-stop"]]);
  expect(bypasses()).toEqual([]);
  await expectVerdicts(repo, [["git commit --allow-empty -nm 'fix: the cart' && git push", "pass"]]);
  expect(bypasses()).toMatchObject([{ reason: "no-verify", mechanism: "flag" }]);
});

test("one bad commit gets the same codes from the agent hook, commit-msg, pre-push and CI", async () => {
  const repo = await tempRepo({ config: DISCIPLINE });
  await repo.vinaya("init", "--yes");
  await repo.sh("git add -A; git commit -qnm Install; git push -q --no-verify origin HEAD:main");
  await repo.stage({ "cart.txt": LONG });
  const expected = ["missing-body", "subject-trailing-period"];
  const codesIn = ({ all }) =>
    [...new Set([...all.matchAll(/\[([a-z]+(?:-[a-z]+)+)\]/g)].map(([, code]) => code))].toSorted();

  expect((await agentHook(repo, "git commit -m 'Add the cart.'")).codes.toSorted()).toEqual(expected);
  const committed = await repo.run("git", "commit", "-m", "Add the cart.");
  expect([committed.exitCode, codesIn(committed)], committed.all).toEqual([1, expected]);
  await repo.commit({}, "Add the cart.");
  expect((await agentHook(repo, "git push origin HEAD")).codes.toSorted()).toEqual(expected);
  const pushed = await repo.run("git", "push", "origin", "HEAD");
  expect([pushed.exitCode, codesIn(pushed)], pushed.all).toEqual([1, expected]);
  const { checks } = await repo.check("--all", "--local", "--stage", "ci");
  expect(checks.flatMap(({ errors }) => errors.map(({ code }) => code)).toSorted()).toEqual(expected);
});
