import { expect, test } from "vitest";
import { featureBranch } from "../e2e/pull-requests.js";
import { agentHook } from "../support/agent.js";

const says = {
  run: 'echo "$PR_BODY" | grep -q Because',
  shell: true,
  validates: "body",
  env: { PR_BODY: true },
};
const config = {
  packs: { "agent-guard": true, "pull-request": { labels: ["bug"] } },
  checks: { "shop/reason": { ...says, hint: "Give a reason." }, "pr-size": false },
};
const CREATE = "gh pr create -t 'fix: round totals' -l bug";
const verdicts = async (repo, commands) => {
  const found = {};
  for (const command of commands) found[command] = (await agentHook(repo, command)).verdict;
  return found;
};

test("gh pr create gets the verdict of vinaya pr, however the body is given", async () => {
  const { repo, github } = await featureBranch({ config });
  repo.write({ "good.md": "\uFEFFBecause.\r\n", "bad.md": "No.\n" });
  const expected = {
    [`${CREATE} --body Because`]: "pass",
    [`${CREATE} --body "$(cat <<'E'\nNo.\nE\n)"`]: "deny",
    [`${CREATE} -F - <<'E'\nBecause.\nE`]: "pass",
    [`${CREATE} --body-file=good.md`]: "pass",
    [`${CREATE} -F - < bad.md`]: "deny",
    [`cat > bad.md <<'E'\nBecause.\nE\n${CREATE} -F bad.md`]: "pass",
    [`${CREATE} -b No -R someone/else`]: "pass",
    [`${CREATE} -b No -R Acme/shop`]: "deny",
    "gh pr create --web; gh pr view; gh issue create -b No": "pass",
  };
  expect(await verdicts(repo, Object.keys(expected))).toEqual(expected);
  const refused = await agentHook(repo, "gh pr create -t Stuff -b No");
  expect(refused.codes).toEqual(expect.arrayContaining(["pr-title-form", "pr-label-missing"]));
  expect(refused.text).toContain("Give a reason.");

  await repo.git("commit", "--amend", "-qm", "fix: round totals\n\nBecause.");
  expect((await agentHook(repo, "gh pr create --fill -l bug")).verdict).toBe("pass");
  await repo.commit({}, "fix: more");
  expect((await agentHook(repo, `${CREATE} -f`)).verdict).toBe("deny");
  expect((await agentHook(repo, `git commit -m x && ${CREATE} -b Because`)).codes).toEqual([
    "pr-judged-in-part",
  ]);
  expect(github.writes).toEqual([]);
});

test("a body that cannot be read is denied, with the way to make it readable", async () => {
  const { repo } = await featureBranch({ config });
  repo.write({ "good.md": "Because.\n" });
  const commands = [`${CREATE} -b "$BODY"`, `${CREATE} -F gone.md`, `make body | ${CREATE} -F -`, CREATE];
  for (const command of [...commands, `make body > good.md; ${CREATE} -F good.md`]) {
    const { verdict, codes, text } = await agentHook(repo, command);
    expect({ command, verdict, codes }).toEqual({ command, verdict: "deny", codes: ["pr-text-unreadable"] });
    expect(text).toContain("--body-file");
  }
  expect((await agentHook(repo, "git commit -m x && gh pr create --fill")).codes).toEqual([
    "pr-text-unreadable",
  ]);
  repo.write({ "vinaya.config.yaml": { ...config, rings: { ring1_forgeWriteInterception: false } } });
  expect((await agentHook(repo, commands[0])).verdict).toBe("pass");
});

test("gh pr edit is judged together with what the forge has", async () => {
  const { repo, github } = await featureBranch({ config });
  github.addPullRequest({ number: 7, title: "fix: round totals", body: "Because.", labels: ["bug"] });
  const expected = {
    "gh pr edit -t 'fix: round sums'": "pass",
    "gh pr edit 7 -b No": "deny",
    "gh pr edit https://github.com/acme/shop/pull/7 -t Stuff": "deny",
    "gh pr edit feature --remove-label bug": "deny",
    "gh pr edit 99 --add-reviewer ann": "pass",
  };
  expect(await verdicts(repo, Object.keys(expected))).toEqual(expected);
  expect(github.writes).toEqual([]);

  github.fail({ status: 401, times: 100 });
  expect((await agentHook(repo, "gh pr edit 7 -t 'fix: x'")).verdict).toBe("note");
});
