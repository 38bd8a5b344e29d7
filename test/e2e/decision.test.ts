import { expect, test } from "vitest";
import { startGitHub } from "../support/github/index.js";
import { tempRepo } from "../support/repo.js";
import { session } from "../support/session.js";
import { pr } from "./pull-requests.js";

const CONFIG = `packs:
  commit-template: { scopes: [], requireEvidence: true }
  work-session:
    test: { commands: [[sh, check.sh]] }
  memory: true
`;
const DECISION = "retry in the worker, which already owns the lease";

test("a decision goes from a session's commit, through a squash, to a fresh clone", async () => {
  const files = { "check.sh": "grep -q 5 src/queue/retry.js\n", "src/queue/retry.js": "tries = 1\n" };
  const repo = await tempRepo({ config: CONFIG, files, branch: "main" });
  const succeeds = async (...args) => {
    const { exitCode, all, stdout } = await repo.vinaya(...args);
    expect(exitCode, all).toBe(0);
    return stdout;
  };
  await succeeds("init", "--yes");
  await repo.sh(
    "git add -A; git -c core.hooksPath=/dev/null commit -qm Adopt; git push -q --no-verify; git switch -qc retries",
  );
  const origin = repo.path("../origin.git");
  const github = await startGitHub({ origin });
  Object.assign(repo.env, github.env);

  const started = await session(repo, "start", "--title", "Retry webhooks", "--done-when", "five tries");
  expect(started).toMatchObject({ exitCode: 0, phase: "active" });

  repo.write({ "src/queue/retry.js": "tries = 5\n" });
  const commit = [
    ...["commit", "--json", "--type", "feat", "--scope", "queue", "--title", "retry failed webhooks"],
    ...["--change", "A webhook is tried five times.", "--impact", "A short outage loses no orders."],
    ...["--trailer", `Decision: ${DECISION}`],
  ];
  const early = await repo.vinaya(
    ...commit,
    "--verification",
    "`sh check.sh`: passed",
    "--",
    "src/queue/retry.js",
  );
  expect([early.exitCode, JSON.parse(early.stdout).data.findings[0].code]).toEqual([1, "unproven-claim"]);
  await succeeds("test", "--path", "src/queue/retry.js", "--", "sh", "check.sh");
  const made = JSON.parse(await succeeds(...commit, "--from-runs", "--", "src/queue/retry.js")).data;
  expect(await repo.git("--git-dir", origin, "rev-parse", "retries")).toBe(made.commit);

  const plain = "Retries failed webhooks.\n\nCloses #1\n";
  const title = ["--title", "feat(queue): retry failed webhooks"];
  const refused = await pr(repo, "create", ...title, "--body", plain);
  expect([refused.exitCode, refused.flagged]).toEqual([1, ["memory-pr"]]);
  const body = await succeeds("memory", "pr-body", "--base", "origin/main", { input: plain });
  expect((await pr(repo, "create", ...title, "--body", body)).exitCode).toBe(0);

  // The forge's squash: the title with its number, the body, and then a divider and the co-authors.
  const [pull] = github.pullRequests;
  const message = `${pull.title} (#${pull.number})\n\n${pull.body.trim()}\n\n---------\n\nCo-authored-by: A <a@example.com>\n`;
  const squash = await repo.git("--git-dir", origin, "commit-tree", "-p", "main", "retries^{tree}", {
    input: message,
  });
  await repo.git("--git-dir", origin, "update-ref", "refs/heads/main", squash);
  Object.assign(pull, { state: "merged", headSha: made.commit });
  await repo.git("fetch", "-q");
  await succeeds("memory", "verify", "origin/main", "--merged");

  expect(await session(repo, "end", "--next", "add metrics")).toMatchObject({ exitCode: 0, phase: "ended" });
  const [issue] = github.issues;
  expect(issue.state).toBe("closed");
  expect(
    github.comments.filter((comment) => comment.issue === issue.number).map((comment) => comment.body),
  ).toEqual([expect.stringContaining(made.commit.slice(0, 7)), expect.stringContaining("add metrics")]);

  await repo.git("clone", "-q", "--single-branch", origin, "../fresh");
  const recalled = await repo
    .at(repo.path("../fresh"))
    .vinaya("memory", "recall", "--match", "lease", "--json");
  expect(JSON.parse(recalled.stdout).data).toMatchObject({
    commits: [{ sha: squash, pr: pull.number, decision: [DECISION] }],
    prs: [{ number: pull.number, memory: expect.stringContaining(DECISION) }],
  });
  expect(repo.events().filter(({ event }) => event === "bypass" || event === "violation")).toEqual([]);
});
