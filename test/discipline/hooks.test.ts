import { join } from "node:path";
import { expect, test } from "vitest";
import { barePath } from "../support/install.js";
import { vinayaBin } from "../support/repo.js";
import { bypasses, disciplinedRepo, LONG, PACK, unhooked } from "./fixture.js";

test("only a commit that was made past the hooks is logged", async () => {
  const upper = {
    run: 'for f in {files}; do echo FIXED > "$f"; done',
    shell: true,
    fix: true,
    include: "*.up",
  };
  const repo = await disciplinedRepo({ config: { checks: { "t/upper": upper } }, preCommit: true });
  await repo.stage({ "a.up": "raw\n" });
  await repo.git("commit", "-m", "Keep a");
  expect(await repo.git("show", "HEAD:a.up")).toBe("FIXED");
  repo.write({ ".git/hooks/pre-commit": null });
  await repo.git("commit", "--amend", "-m", "Keep the letter a");

  await repo.git("worktree", "add", "-q", "-b", "side", "../side", "HEAD~");
  const side = repo.at(join(repo.sandbox, "side"));
  await side.stage({ "b.txt": "b\n" });
  await side.git("commit", "-m", "Keep b");
  // A merge leaves a receipt and runs no post-commit, and the amend has the same tree and parents.
  await repo.git("merge", "--no-edit", "side");
  expect(bypasses(repo)).toEqual([]);

  const amended = await repo.run("git", "commit", "-q", "--amend", "--no-verify", "-m", "Anything");
  expect(amended.all).toBe("");
  const skipped = await side.commit({ "c.txt": LONG });
  expect(bypasses(repo)).toMatchObject([
    { reason: "no-verify", mechanism: "flag", shas: [await repo.git("rev-parse", "HEAD")] },
    { reason: "no-verify", shas: [skipped], subject: { branch: "side" }, meta: { host: "hook" } },
  ]);
});

test("replays log nothing and start no Node, and a missing Vinaya blocks neither hook", async () => {
  const repo = await disciplinedRepo();
  await unhooked(
    repo,
    `git switch -qc side; for n in 1 2 3; do echo $n > $n; git add $n; git commit -qm "Keep $n"; done
     git format-patch -1 --stdout > ../patch; git switch -q feature; git commit -q --allow-empty -m Move`,
  );
  repo.write({
    "node_modules/.bin/vinaya": { script: `#!/bin/sh\necho "$@" >> ../starts\nexec ${vinayaBin} "$@"\n` },
  });
  const replays = await repo.sh(`git cherry-pick side~2; git revert --no-edit HEAD; git am ../patch
    GIT_EDITOR=true git revert --edit HEAD; git switch -q side; git rebase --reapply-cherry-picks feature`);
  expect(replays.exitCode, replays.all).toBe(0);
  expect(repo.exists("../starts")).toBe(false);

  await unhooked(
    repo,
    "echo ours > 1; git commit -qam Ours; git switch -qc rival HEAD~; echo theirs > 1; git commit -qam Theirs",
  );
  const resumed = await repo.sh(
    "git rebase side || { echo both > 1; git add 1; }; GIT_EDITOR=true git rebase --continue",
  );
  expect(resumed.exitCode, resumed.all).toBe(0);

  await repo.sh("git config core.logAllRefUpdates false; rm -r .git/logs; git revert --no-edit HEAD");
  expect(bypasses(repo)).toEqual([]);
  await repo.commit();
  expect(bypasses(repo)).toHaveLength(1);

  const env = { PATH: await barePath(repo), GIT_EDITOR: "echo Keep >" };
  repo.write({
    node_modules: null,
    ".git/hooks/prepare-commit-msg": { script: '#!/bin/sh\nexec .vinaya/hooks/prepare-commit-msg "$@"\n' },
  });
  repo.write({ ".git/hooks/post-commit": null });
  const bare = await repo.run("git", "commit", "--allow-empty", "--no-verify", { env });
  expect(bare).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("vinaya install") });
});

test("an amend is judged against the parent of HEAD", async () => {
  const repo = await disciplinedRepo();
  await repo.stage({ "big.txt": LONG });
  await unhooked(repo, "git commit -qm 'Keep lines'; git config alias.redo 'commit --amen'");
  const refused = await repo.run("git", "-c", "a.b=c", "redo", "-qm", "Keep more lines");
  expect(refused.stderr).toContain("missing-body");

  repo.write({ ".git/hooks/post-commit": null });
  await repo.stage({ "small.txt": "x\n" });
  await repo.git("commit", "-C", "HEAD");
  await unhooked(repo, "git reset -q --soft HEAD~");
  await repo.git("commit", "-qm", "--amend");

  // Where the calling git cannot be seen, what prepare-commit-msg was given decides.
  await unhooked(repo, "git reset -q --hard HEAD~; echo Keep > ../message");
  const hooks = (given) =>
    repo.sh(`.git/hooks/prepare-commit-msg ../message ${given}; .git/hooks/commit-msg ../message`);
  expect((await hooks("commit HEAD")).stderr).toContain("missing-body");
  expect((await hooks("message")).exitCode).toBe(0);
});

test("the skeleton is offered wherever git will drop it", async () => {
  const repo = await disciplinedRepo();
  repo.write({
    ".git/hooks/post-commit": null,
    "../editor": { script: '#!/bin/sh\ncp "$1" ../seen; { echo Keep; cat ../seen; } > "$1"\n' },
  });
  const cases = [
    ["commit -v", "# Slice: docs-only"],
    ["-c core.commentChar=; commit -s", "; Slice: docs-only"],
    ["-c core.commentChar=auto commit --no-status", "# Slice: docs-only"],
    ["-c commit.cleanup=scissors commit", "# Slice: docs-only"],
    ["-c commit.cleanup=whitespace commit", undefined],
    ["commit --cleanup verbatim", undefined],
    ["commit -e -m Given", undefined],
  ];
  for (const [command = "", line] of cases) {
    await repo.stage({ "notes.md": Buffer.from(`caf\xe9 ${command}\n`, "latin1") });
    const done = await repo.run("git", ...command.split(" "), "-qn", { env: { GIT_EDITOR: "../editor" } });
    expect(done.all, command).toBe("");
    const seen = repo.read("../seen").split("\n");
    expect(
      seen.find((text) => text.includes("Slice:")),
      command,
    ).toBe(line);
    expect(await repo.git("log", "-1", "--format=%B"), command).not.toContain("Slice");
  }
});

test("a check that names one of the two hooks gets the gate there", async () => {
  const repo = await disciplinedRepo();
  expect(repo.read(".vinaya/hooks/post-commit")).not.toContain("check --all");
  const checks = { "t/after": { run: "touch ../after", stages: "post-commit", inPlace: true } };
  repo.write({ "vinaya.config.yaml": { ...PACK, checks } });
  const stale = await repo.vinaya("check", "exec-bits");
  expect(stale.all).toContain("post-commit, which is not installed. Run: vinaya upgrade");
  await repo.vinaya("upgrade", "--yes");
  await repo.sh("rm .git/hooks/post-commit");
  expect((await repo.vinaya("check", "exec-bits")).all).toContain("not installed. Run: vinaya install");
  await repo.vinaya("install");
  await repo.git("add", "-A");
  await repo.commit();
  expect(repo.exists("../after")).toBe(true);
  expect(bypasses(repo)).toHaveLength(1);
});
