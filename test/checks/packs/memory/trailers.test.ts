import { expect, test } from "vitest";
import { importGraph } from "../../../memory/graph.js";
import { startGitHub } from "../../../support/github/index.js";
import { codesOf, expectCodes } from "../../../support/history.js";
import { emptyRepo, tempRepo } from "../../../support/repo.js";

const CHECK = "memory-trailers";
const config = { packs: { memory: true } };

async function atCommitMsg(repo, message) {
  repo.write({ ".git/MSG": message });
  return codesOf((await repo.check(CHECK, "--stage", "commit-msg", "--message-file", ".git/MSG")).errors);
}

test("the form of trailers", async () => {
  const long = (length) => `x\n\nDecision: ${"é".repeat(length - 10)}`;
  await expectCodes(await tempRepo({ config }), CHECK, [
    ["x\n\nNo memory at all."],
    [
      "x\r\n\r\nWhy.\r\n\r\nDecision: a\r\n  b\r\nRelated: MR !2\r\nCo-authored-by: Ivo <ivo@example.com>\r\n\r\n",
    ],
    ["x\n\nWhy.\n\n---\nLearning: below the divider"],
    ["x\n\n```\nDecision:\n**Gotcha:** a\n```\n\nMemory: 40 MB less, which\nis a lot."],
    ["x\n\nDecision: \nGotcha: a", "empty-value"],
    ["x\n\nDecision: a\n\nCo-authored-by: Ivo <ivo@example.com>", "misplaced"],
    ["x\nDecision: a", "misplaced"],
    ["x (#4)\n\nDecision: a\n\n---------\n\nCo-authored-by: Ivo <ivo@example.com>"],
    ["Merge branch 'a' into 'main'\n\nDecision: a\n\nSee merge request acme/shop!4"],
    ["x\n\n**Decision:** a\n**Gotcha**: b\nX-Learning: c\nMEMORY: d", ...Array(4).fill("bad-key")],
    ["x\n\nDecision : a\nMemory: b", "bad-key", "bad-key"],
    ["x\n\ndecision: a", "key-case?"],
    [long(100)],
    [long(101), "too-long?"],
    [long(250), "too-long?"],
    [long(251), "too-long"],
    ["x\n\nRelated: abcdef1\nRelated: #1, #2\nSupersedes: the old way", ...Array(3).fill("bad-link")],
    ["x\n\n```mermaid\ngraph TD\n```", "mermaid?"],
  ]);
});

test("a Supersedes names an ancestor record or a merged pull request with memory", async () => {
  const [repo, github] = await Promise.all([tempRepo({ config }), startGitHub()]);
  const section = "## Memory\n\n### Decision\n\nPoll.";
  github.addPullRequest({ number: 1, state: "merged", body: section });
  github.addPullRequest({ number: 2, state: "merged", body: "Nothing" });
  github.addPullRequest({ number: 3, body: section });
  const [record, plain] = [await repo.commit({}, "a (#7)\n\nDecision: a"), await repo.commit({}, "b (#8)")];

  expect(await atCommitMsg(repo, "x\n\nSupersedes: abcdef1")).toEqual(["dangling-supersedes", "hash-link?"]);
  expect(await atCommitMsg(repo, "x\n\nSupersedes: #7\nSupersedes: #1")).toEqual(["dangling-supersedes?"]);
  Object.assign(repo.env, github.env);
  await expectCodes(repo, CHECK, [
    ["x\n\nSupersedes: PR #7\nSupersedes: PR #1"],
    [`x\n\nSupersedes: ${record.slice(0, 7)}`, "hash-link?"],
    [`x\n\nSupersedes: ${plain}`, "dangling-supersedes", "hash-link?"],
    ...[2, 3, 8, 20].map((n) => [`x\n\nSupersedes: #${n}`, "dangling-supersedes"]),
    ["x (#20)\n\nDecision: a\nSupersedes: #20", "dangling-supersedes"],
    ["x\n\nSupersedes: #20"],
  ]);

  await repo.git("clone", "-q", "--depth=1", `file://${repo.dir}`, "../shallow");
  const shallow = repo.at(`${repo.sandbox}/shallow`);
  expect(await atCommitMsg(shallow, `x\n\nSupersedes: ${record}`)).toEqual([
    "dangling-supersedes?",
    "hash-link?",
  ]);
});

test("a sibling is no ancestor until it is being merged, whatever the dates", async () => {
  const [repo, github] = await Promise.all([emptyRepo(), startGitHub()]);
  Object.assign(repo.env, github.env);
  const ids = await importGraph(repo, [
    {
      message: "root (#1)\n\nDecision: a",
      time: 9,
      files: { "vinaya.config.yaml": "packs: { memory: true }\n" },
    },
    { message: "left (#2)\n\nDecision: b\nSupersedes: #1", time: 8 },
    { message: "right", parents: [0], time: 1 },
    { message: "more\n\nSupersedes: #1\nSupersedes: #2", time: 2 },
    { message: "merge", parents: [1, 3] },
  ]);
  await repo.git("reset", "-q", "--hard");
  const { errors } = await repo.check(CHECK, "--base", ids[0]);
  expect(errors).toMatchObject([{ message: expect.stringMatching(/"more": Supersedes names PR #2,/) }]);

  await repo.sh(`git switch -qc work ${ids[2]} && git merge -q --no-commit ${ids[1]}`);
  expect(await atCommitMsg(repo, "Merge\n\nSupersedes: #2")).toEqual([]);
});
