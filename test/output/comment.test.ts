import fc from "fast-check";
import { Lexer, marked } from "marked";
import { describe, expect, test } from "vitest";
import { commentText } from "../../apps/cli/src/output/comment.js";
import { runs } from "../properties/runs.js";
import { repoWith, shell } from "../support/checks.js";
import { startGitHub, TOKEN } from "../support/github/index.js";
import { awkwardText, reportOf, resultOf } from "../support/reports.js";

async function onPullRequest() {
  const repo = await repoWith({
    "t/x": shell('! cat fault 2>/dev/null || { echo "$GH_TOKEN"; exit 1; }', { env: { GH_TOKEN: true } }),
  });
  const github = await startGitHub({ actions: true });
  const { number } = github.addPullRequest();
  Object.assign(repo.env, github.env, { PR_NUMBER: String(number) });
  const comment = (env = {}, ...flags) => repo.vinaya("check", "--all", "--comment", ...flags, { env });
  return { repo, github, number, comment, bodies: () => github.commentsOn(number).map(({ body }) => body) };
}

describe("--comment", () => {
  test("keeps one comment, which names the commit and follows the verdict", async () => {
    const { repo, github, number, comment, bodies } = await onPullRequest();
    const theirs = "<!-- vinaya/summary -->\nMine.";
    github.comment(number, "eve", theirs);
    const faulty = await repo.commit({ fault: "/close\n" });
    const run = { GITHUB_SERVER_URL: "https://github.example", GITHUB_RUN_ID: "7" };
    expect(await comment(run)).toMatchObject({ exitCode: 1, stderr: "" });
    expect(bodies()[1]).toMatch(new RegExp(`^<!-- vinaya/summary -->\n## Vinaya\n\nCommit ${faulty}\\.\n`));
    expect(bodies()[1]).toContain("| `t/x` | failed |");
    expect(bodies()[1]).toContain("│ /close\n│ ***\n");
    expect(bodies()[1]).toContain("(https://github.example/acme/shop/actions/runs/7)");
    expect(bodies()[1]).not.toContain(TOKEN);

    const mended = await repo.commit({ fault: null });
    await repo.sh("git switch -q --detach main; git merge -q --no-ff -m Trial feature");
    const trial = await repo.git("rev-parse", "HEAD");
    expect((await comment()).exitCode).toBe(0);
    expect(bodies()).toEqual([
      theirs,
      expect.stringContaining(`Commit ${mended}, merged into \`origin/main\` as ${trial}.`),
    ]);
    expect(bodies()[1]).toContain("ok; 1 passed");

    expect((await comment({}, "--base", "nowhere")).exitCode).toBe(2);
    expect(bodies()).toEqual([theirs, expect.stringContaining(`Commit ${trial}.\n\nNothing was judged.`)]);
  });

  test("does nothing in a merge queue or with no pull request, and only warns when the forge says no", async () => {
    const { github, comment, bodies } = await onPullRequest();
    expect(await comment({ GITHUB_EVENT_NAME: "merge_group" })).toMatchObject({ exitCode: 0, stderr: "" });
    expect(await comment({ PR_NUMBER: "" })).toMatchObject({ exitCode: 0, stderr: "" });
    expect(github.requests).toEqual([]);

    github.fail({
      on: "issues/create-comment",
      status: 403,
      message: "Resource not accessible by integration",
    });
    const denied = await comment({}, "--json");
    expect(denied).toMatchObject({
      exitCode: 0,
      stderr: expect.stringMatching(/^note: The summary comment is not up to date\..*403.*fork/),
    });
    expect(JSON.parse(denied.stdout).data.checks[0].status).toBe("pass");
    github.fail({ status: 200, body: "<html>" });
    expect(await comment()).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("not up to date") });
    expect(bodies()).toEqual([]);
  });
});

describe("the comment's text", () => {
  test("holds what a change or a check wrote only as text", () => {
    const six = fc.array(awkwardText, { minLength: 6, maxLength: 6 });
    fc.assert(
      fc.property(six, ([name, message, file, output, note, base]) => {
        const candidate = { kind: "commit", head: { id: "c", parents: ["a", "b"] } };
        const report = reportOf([resultOf(name, [{ message, file }], { output })], {
          notes: [note],
          candidate,
          base: { name: base, id: "a" },
        });
        const problem = { ok: false, problem: { code: "x", message, hint: output } };
        for (const text of [commentText(report, {}), commentText(problem, {})]) {
          expect(text).not.toMatch(/^\s*\/|<!--|verdict:|judged head\**:/im);
          const fences = Lexer.lex(text).filter(({ type }) => type === "code");
          expect(text.match(/^`{3}/gm)).toHaveLength(2 * fences.length);
          const outsideCode = marked.parse(text).replace(/<code[^<>]*>[^<>]*<\/code>/g, "");
          expect(outsideCode.replace(/<\/?(h[23]|p|pre|table|thead|tbody|tr|th|td)>/g, "")).toMatch(
            /^[\w\s.,]*$/,
          );
        }
      }),
      runs(150),
    );
  });

  test("fits GitHub's limit, with the refusing checks first", () => {
    for (const [checks, output] of [
      [3, `${"\n".repeat(70_000)}x`],
      [3, "`".repeat(70_000)],
      [900, "😀".repeat(900)],
    ]) {
      const warning = (_, at) => resultOf(`t/w${at}`, [{}], { output, refuses: false });
      const text = commentText(
        reportOf([...Array.from({ length: checks }, warning), resultOf("t/last", [{}], { output })]),
        {},
      );
      expect(text.length).toBeLessThan(65_000);
      expect(text.isWellFormed()).toBe(true);
      expect(text.match(/^### .*/m)[0]).toBe("### `t/last`");
      expect(text).toMatch(/he rest is in the job's log/);
    }
  });

  test("has no part of a token that lay where the text was cut", () => {
    const output = "secret-value".repeat(9000);
    expect(
      commentText(reportOf([resultOf("t/x", [{}], { output })]), { GH_TOKEN: "secret-value" }),
    ).not.toContain("*s");
  });
});
