// The pack conventional-commit beside commitlint, on one message and on a long branch.
import { execFileSync, spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { env, makeRepo, sh, write } from "./repos.mjs";

const BAD = "feat: Add the export\n";
const good = (n) =>
  `fix(export): keep row ${n} in empty reports\n\nImporters expect the column names.\n\nCloses #${n}\n`;

function commitAll(cwd, messages) {
  const commits = messages.map(
    (text, at) =>
      `commit refs/heads/work\ncommitter Bench <bench@example.com> ${1_700_000_000 + at} +0000\n` +
      `data ${text.length}\n${text}${at === 0 ? "from refs/remotes/origin/main\n" : ""}\n`,
  );
  execFileSync("git", ["fast-import", "--quiet", "--force"], { cwd, env, input: commits.join("") });
}

function proveRefusal(contestants) {
  for (const {
    name,
    command: [program, ...args],
    cwd,
  } of contestants) {
    const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
    if (status !== 1 || !/subject must not be sentence-case/i.test(stdout + stderr))
      throw new Error(`${name} did not refuse the bad message:\n${stdout}${stderr}`);
  }
}

export async function messages(row, peers) {
  const cwd = makeRepo("messages", 5000, {
    ".gitignore": "node_modules\n",
    "vinaya.config.yaml": "packs: { conventional-commit: true }\n",
    ".commitlintrc.json": '{ "extends": ["@commitlint/config-conventional"] }\n',
  });
  sh(
    cwd,
    "vinaya init --yes && git add -A && git commit -qnm 'Set up' && git push -q --no-verify origin HEAD:main",
  );
  symlinkSync(peers.modules, join(cwd, "node_modules"));
  sh(cwd, "sleep 1 && git status --short");
  const pair = (ours, theirs) => [
    { name: "vinaya", command: ours, cwd, env },
    { name: "commitlint", command: ["node", peers.commitlint, ...theirs], cwd, env },
  ];

  const file = ".git/COMMIT_EDITMSG";
  const hooks = pair([".git/hooks/commit-msg", file], ["--edit", file]);
  write(cwd, { [file]: BAD });
  proveRefusal(hooks);
  write(cwd, { [file]: good(1) });
  await row("The installed commit-msg hook with `conventional-commit`, 5,000 files", hooks);

  const ranges = pair(["vinaya", "check", "conventional-commit"], ["--from", "origin/main"]);
  const history = [...Array(1000).keys()].map(good);
  commitAll(cwd, history.with(500, BAD));
  proveRefusal(ranges);
  commitAll(cwd, history);
  await row("The same check on a branch of 1,000 commits", ranges);
}
