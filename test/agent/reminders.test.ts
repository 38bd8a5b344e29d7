import { existsSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { currentSlot } from "../../apps/cli/src/agent/reminders/index.js";
import { brokenRule } from "../../apps/cli/src/agent/reminders/rules.js";
import { openRepo } from "../../apps/cli/src/git/repo.js";
import { agentHook, shellCall } from "../support/agent.js";
import { emptyRepo, tempRepo } from "../support/repo.js";

const config = (options = true, checks = { "commit-body": false }) => ({
  packs: { "commit-discipline": options },
  checks,
});
const commit = (ack = "", subject = "Round totals to cents") =>
  `git commit -q --allow-empty -m '${subject}'${ack && ` # ack-rule${ack}`}`;

/** The number of the rule that holds the command back, or else the verdict. */
async function held(repo, command, session_id = "s1") {
  const { verdict, text } = await agentHook(repo, shellCall(command, { session_id }));
  return Number(/\[reminder\]: Rule (\d+)/.exec(text)?.[1]) || verdict;
}

async function slot(repo, sessionId = "s1") {
  const { value } = await openRepo(repo.dir, repo.env);
  return currentSlot(value, sessionId).finally(() => value.objects.close());
}

test("the rotation moves on with each commit that is made, from an empty repository on", async () => {
  const repo = await emptyRepo();
  repo.write({ "vinaya.config.yaml": config() });
  const first = await agentHook(repo, commit());
  expect(first).toMatchObject({ verdict: "deny", codes: ["reminder"] });
  expect(first.text).toMatch(/Rule 4: .*vinaya discipline rules/s);
  expect(first.text).not.toContain("essentie");
  expect(await held(repo, commit("4:essenties"))).toBe(4);
  expect(await held(repo, `${commit()} -m '# ack-rule4:essentie'`)).toBe(4);
  expect(await held(repo, commit("4:essentie"))).toBe("pass");
  // The hook fires twice, or the commit fails.
  expect(await held(repo, commit("4:essentie"))).toBe("pass");
  expect(await slot(repo)).toBe(4);

  await repo.sh(commit());
  expect(await held(repo, commit("4:essentie"))).toBe(5);
  expect(await held(repo, `git commit --amend --allow-empty -m 'Round sums' # ack-rule5:dubbelop`)).toBe(
    "pass",
  );
  await repo.git("commit", "--amend", "--allow-empty", "-qm", "Round sums");
  expect(await slot(repo)).toBe(5);

  expect(await held(repo, commit("5:dubbelop"))).toBe("pass");
  await repo.sh(commit());
  expect(await held(repo, "git switch --detach HEAD~1")).toBe("pass");
  await repo.git("switch", "-q", "--detach", "HEAD~1");
  expect([await slot(repo), await slot(repo, "s2")]).toEqual([6, 4]);
});

test("rules 1 and 2 want a new subject and their ack, in place of the rotation's", async () => {
  const repo = await tempRepo({ config: config() });
  expect(await held(repo, commit("1:gedrag", "Add rounding"))).toBe(1);
  expect(await held(repo, commit("4:essentie"))).toBe(1);
  expect(await held(repo, commit("1:gedrag"))).toBe("pass");
  await repo.sh(commit());
  expect(await held(repo, commit("", "Add rounding\n\nDiscipline: skip due to rebase"))).toBe(4);
  expect(await held(repo, commit("", "Apply the review"))).toBe(2);

  const subjects = [
    "FIX totals",
    "Fixture for totals",
    "address PR feedback",
    "Apply previews",
    "Show review",
  ];
  expect(subjects.map((subject) => brokenRule(subject, ["Fix", "Apply"]))).toEqual([
    1,
    undefined,
    2,
    1,
    undefined,
  ]);
});

test("a commit that is denied for another reason leaves the slot alone", async () => {
  const repo = await tempRepo({ config: config() });
  const denied = await agentHook(repo, commit("4:essentie", `Add ${"x".repeat(80)}`));
  expect(denied.verdict).toBe("deny");
  expect(denied.codes).not.toContain("reminder");
  await repo.commit();
  expect(await slot(repo)).toBe(4);
});

test("the team's rules wrap round, and the options switch reminders off", async () => {
  const repo = await tempRepo({
    config: config({
      reminderRules: { essentie: [], lantern: "Name the customer." },
      activityVerbs: "Round",
    }),
  });
  const folder = repo.path(".git/vinaya/reminders");
  expect(await held(repo, commit("", "Add sums"), "")).toBe(5);
  writeFileSync(join(folder, readdirSync(folder)[0]), '{"schema":1,"position":16}');
  expect((await agentHook(repo, commit("", "Add sums"))).text).toContain("Rule 16: Name the customer.");
  expect(await held(repo, commit("16:lantern", "Add sums"))).toBe("pass");
  await repo.commit();
  expect(await held(repo, commit("", "Add sums"))).toBe(5);
  expect(await held(repo, commit())).toBe(1);
  repo.write({ "vinaya.config.yaml": config({ reminders: false }) });
  expect(await held(repo, commit())).toBe("pass");
});

test("bad state resets, and only a new session prunes old ones", async () => {
  const repo = await tempRepo({ config: config({ sessionTtlDays: 2 }) });
  const folder = repo.path(".git/vinaya/reminders");
  await held(repo, commit());
  const own = join(folder, readdirSync(folder)[0]);
  for (const text of [
    "{",
    '{"schema":9,"position":7}',
    '{"schema":1,"position":"7","violation":3,"acked":{"head":1}}',
  ]) {
    writeFileSync(own, text);
    expect(await slot(repo)).toBe(4);
  }
  const ages = { "aaaaaaaa-bbbbbbbb.json": 3, "aaaaaaaa-cccccccc.json": 1, "aaaaaaaa.json": 30 };
  for (const [name, days] of Object.entries(ages)) {
    const then = new Date(Date.now() - days * 86_400_000);
    writeFileSync(join(folder, name), "{}");
    utimesSync(join(folder, name), then, then);
  }
  const left = () => Object.keys(ages).map((name) => existsSync(join(folder, name)));
  expect(await held(repo, commit())).toBe(4);
  expect(left()).toEqual([true, true, true]);
  await held(repo, commit(), "s2");
  expect(left()).toEqual([false, true, true]);
});
