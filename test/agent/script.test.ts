import { spawnSync } from "node:child_process";
import { rmSync, symlinkSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { TRIGGER_PROGRAMS } from "../../apps/cli/src/agent/guards/triggers.js";
import { readScript } from "../../apps/cli/src/agent/shell/read.js";
import { editCall, heard, shellCall, stopCall } from "../support/agent.js";
import { tempRepo } from "../support/repo.js";

const UNREADABLE = "git commit -m 'x";

async function installed(options = {}, agents = ["claude"]) {
  const repo = await tempRepo({ ...options, files: { "src/git/a.js": "", ...options.files } });
  for (const agent of agents) await repo.vinaya("agent", "install", agent, "--yes");
  return repo;
}

const payloadOf = (repo, call) => ({
  cwd: repo.path("src/git"),
  transcript_path: "/home/me/git/vinaya/1.jsonl",
  ...(typeof call === "string" ? shellCall(call) : call),
});

/** Runs the line that the settings hold, from a subfolder. */
async function fire(repo, call, { file = ".claude/settings.json", env = {} } = {}) {
  const [[entry]] = Object.values(JSON.parse(repo.read(file)).hooks) as never;
  const { command } = Object(entry).hooks?.[0] ?? entry;
  const input = JSON.stringify(payloadOf(repo, call));
  return heard(await repo.run("/bin/sh", "-c", command, { input, env, cwd: repo.path("src/git") }));
}

function passesFilter(repo, call, respell = (json) => json) {
  const input = respell(JSON.stringify(payloadOf(repo, call)));
  const options = { input, cwd: repo.dir, env: { ...repo.env, LC_ALL: "C" }, encoding: "utf8" as const };
  return spawnSync("awk", ["-f", ".vinaya/agent/filter.awk"], options).stdout === "unrelated\n";
}

test("each agent's line works from any folder, and Cursor hears a denial once", async () => {
  const repo = await installed({}, ["claude", "codex"]);
  const denied = { exitCode: 2, codes: ["command-unparsable"] };
  const cursor = { hook_event_name: "beforeShellExecution", conversation_id: "c", command: UNREADABLE };
  expect(await fire(repo, UNREADABLE, { env: { CLAUDE_PROJECT_DIR: repo.dir } })).toMatchObject(denied);
  expect(await fire(repo, UNREADABLE, { file: ".codex/hooks.json" })).toMatchObject(denied);
  expect(await fire(repo, "ls")).toMatchObject({ exitCode: 0, stdout: "", stderr: "" });
  expect(await fire(repo, cursor)).toMatchObject(denied);

  await repo.vinaya("agent", "install", "cursor", "--yes");
  const file = ".cursor/hooks.json";
  expect(await fire(repo, cursor)).toMatchObject({ exitCode: 0, stdout: "{}" });
  expect(await fire(repo, cursor, { file })).toMatchObject({ ...denied, reply: { permission: "deny" } });
  for (const command of ["ls", "git status"]) {
    expect(await fire(repo, { ...cursor, command }, { file })).toMatchObject({ exitCode: 0, stdout: "{}" });
  }
});

test("when Vinaya or Node is missing or crashes, only a git write is denied", async () => {
  const repo = await installed();
  repo.write({ "../tools/.keep": "" });
  for (const tool of ["sh", "awk", "head", "grep", "git"]) {
    symlinkSync((await repo.sh(`command -v ${tool}`)).stdout, repo.path(`../tools/${tool}`));
  }
  const holdsOnlyGitWrites = async (cause, env = {}) => {
    for (const command of ['cd a && g"i"t -c a=b commit -m x', "git status\n/usr/bin/git push"]) {
      expect(await fire(repo, command, { env })).toMatchObject({
        verdict: "deny",
        text: expect.stringContaining(cause),
      });
    }
    for (const call of [
      "npm install",
      "git diff | cat",
      "rm -r git",
      editCall("vinaya.config.yaml"),
      stopCall(),
    ]) {
      expect((await fire(repo, call, { env })).verdict, JSON.stringify(call)).toBe("pass");
    }
  };
  const bare = { PATH: repo.path("../tools") };
  await holdsOnlyGitWrites("Node was not found", bare);

  await repo.vinaya("init", "--yes");
  expect((await fire(repo, UNREADABLE, { env: bare })).codes).toEqual(["command-unparsable"]);
  rmSync(repo.path(".git/hooks/pre-commit"));
  symlinkSync(process.execPath, repo.path("../tools/node"));
  await holdsOnlyGitWrites("Vinaya was not found", bare);

  for (const [ending, cause] of [
    ["exit 2", "exit 2"],
    ["kill -9 $$", "exit 137"],
  ]) {
    repo.write({ "node_modules/.bin/vinaya": { script: `#!/bin/sh\n${ending}\n` } });
    await holdsOnlyGitWrites(cause);
  }
});

test("the filter follows the team's list without an upgrade, in each worktree", async () => {
  const list = (entry) => `packs:\n  agent-guard:\n    deny:\n      ${entry}: No.\n`;
  const repo = await installed({
    config: "extends: [./team.yaml]\n",
    files: { "team.yaml": list("npm publish") },
  });
  const passed = (...commands) => commands.filter((command) => passesFilter(repo, command));
  expect(passed("ls")).toEqual([]);
  await fire(repo, "ls");
  const everyday = [
    "ls -la",
    "npm test 2>&1 | tail",
    'echo "$HOME" >/dev/null',
    "cat .gitignore",
    "make deploy",
    "echo é\npwd",
  ];
  expect(passed(...everyday, "npm publish")).toEqual(everyday);
  expect(
    [editCall("a.txt"), stopCall(), shellCall("ls", { cwd: repo.sandbox })].filter((call) =>
      passesFilter(repo, call),
    ),
  ).toEqual([]);

  for (const [file, text, listed] of [
    ["team.yaml", list("make deploy"), "make deploy"],
    ["vinaya.config.yaml", `extends: [./team.yaml]\n${list("terraform")}`, "terraform apply"],
  ]) {
    repo.write({ [file]: text });
    expect(passed("ls", listed)).toEqual([]);
    await fire(repo, "ls");
    expect(passed("ls", listed, "npm publish")).toEqual(["ls", "npm publish"]);
  }
  repo.write({ "vinaya.local.yaml": "{}\n" });
  expect(passed("ls")).toEqual([]);

  await repo.git("worktree", "add", "-q", "inner");
  const inner = (command) => shellCall(command, { cwd: repo.path("inner/src") });
  await fire(repo, "ls");
  expect(passesFilter(repo, inner("ls"))).toBe(false);
  await fire(repo, inner("ls"));
  expect(["ls", "npm publish"].map((command) => passesFilter(repo, inner(command)))).toEqual([true, false]);
});

test("after a command, Node starts only if that may have committed or pushed", async () => {
  const repo = await installed();
  const tool_response = { stdout: 'git commit "{', stderr: "" };
  const after = (command) => shellCall(command, { hook_event_name: "PostToolUse", tool_response });
  const quiet = ["ls", "npm test >log", "rm -r $(cat list)", "git status && git diff", "cat .gitignore"];
  const waking = ["git commit -m x", "cd a && rtk git push", "npx vinaya commit -m x a.ts"];
  expect([...quiet, ...waking].filter((command) => passesFilter(repo, after(command)))).toEqual(quiet);

  repo.write({ "node_modules/.bin/vinaya": { script: "#!/bin/sh\nexit 2\n" } });
  for (const call of [after("git push"), { hook_event_name: "SessionStart" }]) {
    expect((await fire(repo, call)).verdict).toBe("pass");
  }
});

test("the filter hands on every command in which the hook's parser finds something for a guard", async () => {
  const repo = await installed({ config: { packs: { "agent-guard": { deny: { terraform: "No." } } } } });
  await fire(repo, "ls");
  const watched = [...TRIGGER_PROGRAMS, "terraform"];
  const hex = (char, width) => char.charCodeAt(0).toString(16).padStart(width, "0");
  const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const disguise = fc.oneof(
    { weight: 12, arbitrary: fc.constant((char) => char) },
    {
      weight: 5,
      arbitrary: fc.constantFrom(
        (c) => `"${c}"`,
        quote,
        (c) => `\\${c}`,
        (c) => `${c}""`,
      ),
    },
    {
      weight: 1,
      arbitrary: fc.constantFrom(
        (c) => `${c}\\\n`,
        (c) => `$'\\x${hex(c, 2)}'`,
        (c) => `"$(cat <<<${c})"`,
      ),
    },
  );
  const program = fc
    .tuple(fc.constantFrom(...watched, "git", "git", "ls", "cat", "make"), fc.infiniteStream(disguise))
    .map(([name, ways]) => [...name].map((char) => ways.next().value(char)).join(""));
  const wrapper = fc.constantFrom(
    ...["", "ls\n", "ls\t&&\t", "true|", "A=b ", "sudo ", "/usr/bin/", "echo é;"].map(
      (lead) => (text) => lead + text,
    ),
    ...["sh -c ", "eval ", "env -S", "env --split-string="].map((lead) => (text) => lead + quote(text)),
    (text) => `(${text})`,
    (text) => `sh <<'END'\n${text}\nEND`,
  );
  const tail = fc.constantFrom(" x", " x", " 2>&1", " >/dev/null", " >x", " >/dev/nullx", " &>x", " >&1x");
  const respelling = fc.constantFrom(
    (json) => json,
    (json) => json.replaceAll("/", "\\/").replaceAll("é", "\\u00e9"),
    (json) => JSON.stringify(JSON.parse(json), null, 2),
    (json) => json.replace(/(?<="command":".*)[gm>]/g, (char) => `\\u${hex(char, 4)}`),
  );
  const seen = { handedOn: 0, passed: 0 };
  await fc.assert(
    fc.asyncProperty(
      program,
      tail,
      fc.array(wrapper, { maxLength: 2 }),
      respelling,
      async (name, rest, wrappers, respell) => {
        const command = wrappers.reduce((text, wrap) => wrap(text), name + rest);
        const { calls, fault } = await readScript(command, repo.dir, () => undefined);
        const matters =
          calls.some(
            ({ program, writes }) =>
              watched.includes(program) || writes.some(({ text }) => text !== "/dev/null"),
          ) ||
          (fault !== undefined && /\bgit\b/.test(command));
        const passes = passesFilter(repo, command, respell);
        seen[passes ? "passed" : "handedOn"]++;
        expect(matters && passes, command).toBe(false);
      },
    ),
    { seed: 6, numRuns: 600 },
  );
  expect(Math.min(seen.handedOn, seen.passed)).toBeGreaterThan(5);
});
