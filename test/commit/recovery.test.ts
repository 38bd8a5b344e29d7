import { expect, test, vi } from "vitest";
import { dropAttempt } from "../../apps/cli/src/commit/attempt.js";
import { hookedRepo, stored } from "../support/fixers.js";
import { tempRepo } from "../support/repo.js";
import { activeSession } from "../support/session.js";
import { ATTEMPT, commitCount, follow, hook, rawMessage, reviewed, status } from "./support.js";

const EDIT = ["-m", "Edit a", "--", "a.ts"];
const NO_BAD = "! grep BAD a.ts >/dev/stderr";

async function edited(text = "a2\n") {
  const repo = await tempRepo({ files: { "a.ts": "a\n", "b.ts": "b\n" } });
  repo.write({ "a.ts": text });
  return repo;
}

test("a commit that hooks altered is kept, and fails the proof", async () => {
  const repo = await edited();
  hook(repo, "pre-commit", "echo formatted >a.ts; git add a.ts");
  const altered = await reviewed(repo, ...EDIT);
  expect(altered).toMatchObject({ exitCode: 4, status: "unproven", codes: ["proof-tree"] });
  expect(altered.commit).toBe(await repo.git("rev-parse", "HEAD"));
  expect((await follow(repo, altered.hint)).stdout).toContain("+formatted");

  repo.write({ "a.ts": "a3\n" });
  hook(repo, "pre-commit", "echo more >>b.ts; git add b.ts");
  hook(repo, "commit-msg", 'echo "Change-Id: 1" >>"$1"');
  hook(
    repo,
    "post-commit",
    "git update-ref HEAD $(git log -1 --format=%B | git commit-tree -p HEAD^ -p main HEAD^{tree}); git switch -qc away; echo again >>a.ts",
  );
  expect((await reviewed(repo, ...EDIT)).codes).toEqual([
    ...["proof-branch", "proof-parents", "proof-message", "proof-paths", "proof-tree", "residue"],
  ]);
  expect(await reviewed(repo, "--resume")).toMatchObject({ exitCode: 4, status: "unproven" });
});

test("a commit whose message a hook rewrote is found, though git was killed after making it", async () => {
  const repo = await edited();
  hook(repo, "commit-msg", 'echo "Change-Id: 1" >>"$1"');
  hook(repo, "post-commit", "kill -9 $PPID");
  expect(await reviewed(repo, ...EDIT)).toMatchObject({ exitCode: 4, codes: ["proof-message"] });
  expect(await commitCount(repo)).toBe(2);
});

test("a refused commit is resumed once its file is fixed, and not for ever before", async () => {
  const repo = await edited("BAD\n");
  hook(repo, "pre-commit", NO_BAD);
  const failed = await reviewed(repo, ...EDIT);
  expect(failed).toMatchObject({ exitCode: 3, status: "failed", commit: null, codes: ["hook-failed"] });
  expect(failed.stderr).toBe("BAD");
  expect(failed.hint).toMatch(/vinaya check --compare origin\/main\n.*vinaya commit --resume$/);
  expect(JSON.parse(repo.read(ATTEMPT))).toMatchObject({
    ...{ schema: 1, branch: "feature", message: "Edit a\n", entries: [{ path: "a.ts", mode: "100644" }] },
    failure: { exitStatus: 1, output: "BAD\n", hashes: { ".git/hooks/pre-commit": expect.any(String) } },
  });
  for (const code of ["hook-failed", "hook-failed", "repeated-failure"])
    expect((await reviewed(repo, "--resume")).codes).toEqual([code]);
  hook(repo, "pre-commit", `${NO_BAD} # edited`);
  expect((await reviewed(repo, "--resume")).codes).toEqual(["hook-failed"]);

  await repo.git("switch", "-qc", "elsewhere");
  expect((await reviewed(repo, "--resume")).codes).toEqual(["state-changed"]);
  await repo.git("switch", "-q", "feature");
  repo.write({ "a.ts": "good\n" });
  expect((await follow(repo, failed.hint)).stderr).toBe("");
  expect(await commitCount(repo)).toBe(2);
  expect(await rawMessage(repo)).toBe("Edit a\n");
  expect(await reviewed(repo, "--resume")).toMatchObject({ exitCode: 1, codes: ["no-attempt"] });
});

test("our own formatter stops the commit, and its changes need accepting", async () => {
  const repo = await hookedRepo();
  const before = await commitCount(repo);
  repo.write({ "b.txt": "too   wide\n" });
  const stopped = await reviewed(repo, "-m", "Edit b", "--", "b.txt");
  expect(stopped).toMatchObject({ exitCode: 3, codes: ["hook-modified"] });
  expect(stopped.said).toContain("b.txt");
  expect((await reviewed(repo, "--resume")).codes).toEqual(["index-changed"]);
  await repo.stage({ "a.txt": "stranger\n" });
  expect((await reviewed(repo, "--resume", "--accept-hook-changes")).codes).toEqual(["index-changed"]);
  await repo.git("reset", "-q", "a.txt");
  await follow(repo, stopped.hint);
  expect(await stored(repo, "b.txt")).toBe("too wide\n");
  expect(await commitCount(repo)).toBe(before + 1);
});

test("git's own failures can be resumed, with a new message, or abandoned", async () => {
  const repo = await edited();
  repo.write({ ".git/index.lock": "" });
  expect(await reviewed(repo, ...EDIT)).toMatchObject({ exitCode: 3, codes: ["git-failed"] });
  repo.write({ ".git/index.lock": null });
  await repo.sh("git config commit.gpgsign true; git config gpg.program false");
  hook(repo, "pre-commit", "true");
  expect(await reviewed(repo, "--resume", "-m", "Better")).toMatchObject({
    exitCode: 3,
    codes: ["git-failed"],
  });
  expect(JSON.parse(repo.read(ATTEMPT)).message).toBe("Better\n");
  expect(await reviewed(repo, "--abandon")).toMatchObject({ exitCode: 0, abandoned: true });
  expect(repo.exists(ATTEMPT)).toBe(false);
  expect(await status(repo)).toBe("M  a.ts");
});

test("a kill at any step leaves one commit after --resume", async () => {
  const repo = await edited();
  // Git is the hook's parent, and Vinaya is git's.
  const kill = 'rm "$0"; kill -9 $(ps -o ppid= -p $PPID) $PPID';
  // That hook runs for copies of the index too, so it waits until the real one has the change.
  const staged = `GIT_INDEX_FILE=.git/index git diff-index --cached --quiet HEAD && exit 0\n${kill}`;
  const steps = { "post-index-change": staged, "pre-commit": kill, "commit-msg": kill, "post-commit": kill };
  for (const [at, [name, body]] of Object.entries(steps).entries()) {
    repo.write({ "a.ts": `${name}\n` });
    hook(repo, name, body);
    expect((await repo.vinaya("commit", "-m", name, "--", "a.ts")).signal, name).toBe("SIGKILL");
    expect(await reviewed(repo, "--resume"), name).toMatchObject({ exitCode: 0, status: "committed" });
    expect(await commitCount(repo)).toBe(at + 2);
    expect(await rawMessage(repo)).toBe(`${name}\n`);
  }
  expect(await status(repo)).toBe("");
});

test("a second command does not get between the first and its commit", async () => {
  const repo = await edited();
  repo.write({ "b.ts": "b2\n" });
  hook(repo, "pre-commit", 'touch "$HOME/in"; until [ -e "$HOME/go" ]; do sleep 0.05; done');
  const first = reviewed(repo, ...EDIT);
  await vi.waitFor(() => expect(repo.exists("../home/in")).toBe(true), 20_000);
  const second = await reviewed(repo, "-m", "Edit b", "--", "b.ts");
  repo.write({ "../home/go": "" });
  expect(second).toMatchObject({ exitCode: 1, codes: ["commit-running"] });
  expect((await first).exitCode).toBe(0);
  expect(await status(repo)).toBe(" M b.ts");
});

test("a dropped or damaged attempt loses no message", async () => {
  const repo = await edited();
  hook(repo, "pre-commit", `rm ${ATTEMPT}; exit 1`);
  const dropped = await reviewed(repo, "-F", "-", "--", "a.ts", { input: "Only on stdin\n" });
  expect(dropped).toMatchObject({ exitCode: 3, hint: expect.stringContaining("whole command again") });
  expect(repo.exists(ATTEMPT)).toBe(false);
  hook(repo, "pre-commit", "exit 1");
  await repo.sh(dropped.hint.slice(dropped.hint.indexOf("vinaya commit")));
  expect(dropAttempt({ gitDir: repo.path(".git") })).toBe(true);
  const refused = await reviewed(repo, "--resume");
  expect(refused.codes).toEqual(["no-attempt"]);

  hook(repo, "pre-commit", "true");
  repo.write({ [ATTEMPT]: '{"schema":1,"message":"Half' });
  expect(await reviewed(repo, "--resume")).toMatchObject({ exitCode: 1, codes: ["attempt-damaged"] });
  expect((await follow(repo, refused.hint)).stderr).toContain("[attempt-damaged]");
  expect(await rawMessage(repo)).toBe("Only on stdin\n");
  expect(repo.read(".git/vinaya/commit-attempt.damaged.json")).toContain("Half");
});

test("a work session's refusal drops the attempt, and the whole command then passes", async () => {
  const { repo } = await activeSession({ options: { test: { required: true, commands: [["true"]] } } });
  repo.write({ "a.ts": "a\n" });
  const refused = await reviewed(repo, "-m", "Add a (#1)", "--", "a.ts");
  expect(refused, refused.stderr).toMatchObject({ exitCode: 3, codes: ["hook-failed"] });
  expect(refused.hint).toContain("whole command again");
  await repo.vinaya("test", "--path", "a.ts", "--", "true");
  await follow(repo, refused.hint);
  expect(await rawMessage(repo)).toBe("Add a (#1)\n");
});
