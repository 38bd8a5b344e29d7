import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { branchOnGitLab } from "../e2e/gitlab.js";
import { featureBranch } from "../e2e/pull-requests.js";
import { agentHook, shellCall } from "../support/agent.js";
import { tempRepo } from "../support/repo.js";

const memory = { denylist: "../terms" };
const MESSAGE = "Round\n\nDecision: round once";
const WHOLE = "Why.\n\n## Memory\n\n### Decision\n\n- round once\n\nDecision: round once\n";
const FILES = { "../terms": "Globex\n", "good.md": WHOLE };

async function expectHeard(repo, expected) {
  const found = {};
  for (const command of Object.keys(expected)) {
    const { verdict, codes } = await agentHook(repo, command);
    found[command] = [verdict, ...codes].join(" ");
  }
  expect(found).toEqual(expected);
}

test("gh is held to the memory checks alone, and a squash must carry the memory", async () => {
  const { repo, github } = await featureBranch({ config: { packs: { memory, "pull-request": true } } });
  await repo.commit({}, MESSAGE);
  await repo.git("push", "-q");
  repo.write(FILES);
  github.addPullRequest({ number: 7, title: "Round", body: WHOLE });
  await expectHeard(repo, {
    "gh pr create -t Round -F good.md": "pass",
    "gh pr create -t Globex -b Why": "deny no-section no-footer denied-term",
    'gh pr edit 7 -b "$BODY"': "deny pr-text-unreadable",
    "gh pr edit 7 -b 'Why": "deny command-unparsable",
    "gh pr merge -md; gh pr merge 7 --rebase; gh pr merge --disable-auto": "pass",
    "gh pr merge 7 -s -b Done": "deny body-dropped",
    "gh pr merge 7 -s -t Globex -F good.md": "deny denied-term",
    "git push origin feature && gh pr merge -m": "deny pr-text-unreadable",
  });
  const { text } = await agentHook(repo, "gh pr merge --squash");
  expect(text).toContain("gh pr view 7 --json body --jq .body > pr-7.md");
  repo.write({ "pr-7.md": WHOLE });
  expect((await agentHook(repo, /own, run: (.*)/.exec(text)?.[1])).verdict).toBe("pass");
  expect(github.writes).toEqual([]);

  repo.write({ "vinaya.config.yaml": { packs: { memory, "agent-guard": true } } });
  github.fail({ status: 401, times: 100 });
  await expectHeard(repo, {
    "gh pr merge 7 -m": "deny forge-denied",
    "gh pr edit 7 -t Globex": "deny forge-denied",
    "gh pr edit 7 --add-label bug": "note forge-denied",
  });
});

test("glab is read in its own words", async () => {
  const { repo, gitlab } = await branchOnGitLab({ config: { packs: { memory } }, message: MESSAGE });
  Object.assign(repo.env, gitlab.env);
  repo.write(FILES);
  gitlab.addPullRequest({ number: 7, title: "Round", body: WHOLE });
  await expectHeard(repo, {
    'glab mr create -t Round -b main -s feature -d "$(cat good.md)"': "pass",
    'glab mr create -t Round -d "$(cat good.md)" --signoff': "deny footer-not-last",
    "glab mr create -t Round -d -": "deny pr-text-unreadable",
    "glab -R acme/web/shop mr update 7 -t Globex": "deny denied-term",
    "glab mr update 7 -t Globex -R other/shop; glab mr update 7 -l bug": "pass",
    "glab mr merge -dy": "pass",
  });
  const { codes, text } = await agentHook(repo, "glab mr merge 7 -s -m 'Decision: elsewhere'");
  expect(codes).toEqual(["body-dropped"]);
  repo.write({ "pr-7.md": WHOLE });
  expect((await agentHook(repo, /own, run: (glab .*)/.exec(text)?.[1])).verdict).toBe("pass");
});

test("the filter starts Node for glab only with the pack on, and only for merge requests", async () => {
  const repo = await tempRepo({ config: { packs: { "agent-guard": true } } });
  await repo.vinaya("agent", "install", "claude", "--yes");
  const { command: line } = JSON.parse(repo.read(".claude/settings.json")).hooks.PreToolUse[0].hooks[0];
  const payload = (command) => JSON.stringify({ cwd: repo.dir, ...shellCall(command) });
  const wakes = async () => {
    await repo.sh(line, { input: payload("ls") });
    const options = { cwd: repo.dir, env: { ...repo.env, LC_ALL: "C" }, encoding: "utf8" as const };
    const filter = (command) =>
      spawnSync("awk", ["-f", ".vinaya/agent/filter.awk"], { ...options, input: payload(command) });
    return ["glab mr merge", "glab ci view"].map((command) => filter(command).stdout !== "unrelated\n");
  };
  expect(await wakes()).toEqual([false, false]);
  repo.write({ "vinaya.config.yaml": { packs: { memory: true } } });
  expect(await wakes()).toEqual([true, false]);
});

test("an agent hears of a private term before its commit starts", async () => {
  const repo = await tempRepo({ config: { packs: { memory, "conventional-commit": true } } });
  repo.write(FILES);
  await expectHeard(repo, { "git commit --allow-empty -m 'fix: pay globex'": "deny denied-term" });
});
