import { expect, test } from "vitest";
import { branchOnGitLab } from "../e2e/gitlab.js";

test("on GitLab, memory goes into a merge request, and its merge commit is superseded by number", async () => {
  const { repo, gitlab } = await branchOnGitLab({
    config: { packs: { memory: true } },
    message: "Round\n\nDecision: round once",
  });
  Object.assign(repo.env, gitlab.env);
  const created = await repo.vinaya("pr", "create", "-t", "Round", "-b", "Why.", "--memory");
  expect(created.exitCode, created.all).toBe(0);
  const { body } = Object(gitlab.find({ on: "pull", number: 1 }));
  expect(body).toMatch(/## Memory[\s\S]*\nDecision: round once\n?$/);

  gitlab.addPullRequest({ number: 7, title: "Round", body, state: "merged" });
  await repo.git("switch", "-q", "main");
  const mentioned = "See merge request acme/web/shop!3";
  await repo.commit(
    {},
    `Merge branch 'a' into 'main'\n\n${mentioned}\n\n${body}\nSee merge request acme/web/shop!7`,
  );
  const recall = async (...flags) =>
    JSON.parse((await repo.vinaya("memory", "recall", "--json", ...flags)).stdout).data;
  expect(await recall()).toMatchObject({ commits: [{ pr: 7 }], prs: [{ number: 7 }] });

  const later = await repo.commit({}, "Round twice\n\nSupersedes: MR !7");
  expect(await recall("--history")).toMatchObject({
    commits: [{ pr: 7, supersededBy: later }],
    prs: [{ number: 7, superseded: true }],
  });
});
