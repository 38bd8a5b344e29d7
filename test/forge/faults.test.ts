import { describe, expect, test, vi } from "vitest";
import { openForge } from "../../apps/cli/src/forge/index.js";
import { startGitHub, TOKEN } from "../support/github/index.js";
import { answer, clientOf, connect, problem } from "./connect.js";

test("with no forge, every question says so", async () => {
  const forge = openForge({ env: {}, originUrl: "/srv/shop.git" });
  for (const asked of [forge.identity(), forge.principals(), forge.issue(1)]) {
    expect((await problem(asked)).code).toBe("forge-none");
  }
});

describe("an unwell forge", () => {
  test("a read outlasts a 5xx and a lost connection", async () => {
    const { github, forge } = await connect();
    github.fail({ status: 502, times: 1 });
    github.dropReply({ times: 1 });
    expect(await answer(forge.defaultBranch())).toBe("main");
  });

  test("a read is tried three times and no more", async () => {
    const { github, forge } = await connect();
    github.fail({ status: 503 });
    expect((await problem(forge.issue(1))).code).toBe("forge-unreachable");
    expect(github.requests).toHaveLength(3);
  });

  test("silence costs the run one time limit, however many questions follow", async () => {
    const github = await startGitHub();
    github.hang();
    const forge = clientOf(github, { timeLimitMs: 300 });
    expect((await problem(forge.issue(1))).message).toContain("no reply came within 0.3 s");
    expect((await problem(forge.principals())).code).toBe("forge-unreachable");
    expect(github.requests.filter(({ operation }) => operation !== "issues/get")).toEqual([]);
  });

  test("closing abandons what is in flight", async () => {
    const { github, forge } = await connect();
    github.hang();
    const asked = problem(forge.issue(1));
    await vi.waitUntil(() => github.requests.length > 0, 60_000);
    forge.close();
    expect((await asked).message).toContain("the run ended first");
  });

  test.each([
    { status: 200, body: "<html>Sign in</html>", headers: { "content-type": "text/html" } },
    { status: 200, body: '[{"number": 1' },
    { status: 200, body: [{ number: 1 }] },
    { status: 200, body: "" },
    { status: 204, body: "" },
  ])("%j is no answer", async (reply) => {
    const { github, forge } = await connect();
    github.fail(reply);
    for (const asked of [forge.openPullRequests(), forge.pullRequest(1), forge.principals()]) {
      expect((await problem(asked)).code).toBe("forge-unreachable");
    }
  });

  test.each([404, 409, 500])("a %i on a later page never passes for a shorter list", async (status) => {
    const { github, forge } = await connect({ pageSize: 1 });
    github.addIssue();
    for (const text of ["first", "second"]) github.comment(1, "ivo", text);
    github.meanwhile({ times: 1 }, () => github.fail({ on: "issues/list-comments", status }));
    expect((await forge.issueComments(1)).ok).toBe(false);
  });

  test("a list that never ends is cut off", async () => {
    const { github, forge } = await connect();
    github.fail({
      status: 200,
      body: [],
      headers: { link: `<${github.url}/repos/acme/shop/pulls>; rel="next"` },
    });
    expect((await problem(forge.openPullRequests())).code).toBe("forge-truncated");
  });

  test("many questions at once are all answered", async () => {
    const { github, forge } = await connect();
    const numbers = Array.from({ length: 40 }, () => github.addIssue().number);
    const issues = await Promise.all(numbers.map((number) => answer(forge.issue(number))));
    expect(issues.map((issue) => issue?.number)).toEqual(numbers);
  });
});

describe("rate limits", () => {
  const date = "Mon, 01 Jan 2024 00:00:00 GMT";
  const resetIn = (seconds: number) => ({
    date,
    "x-ratelimit-remaining": "0",
    "x-ratelimit-reset": String(Date.parse(date) / 1000 + seconds),
  });

  test.each([{ "retry-after": "1" }, resetIn(1)])("a short wait is taken: %j", async (headers) => {
    const { github, forge } = await connect();
    github.fail({ status: 403, headers, times: 1 });
    expect(await answer(forge.defaultBranch())).toBe("main");
  });

  test.each([
    [{ status: 429, headers: { "retry-after": "30", ...resetIn(1) } }, /in \d+ seconds/],
    [{ status: 403, headers: resetIn(1800) }, /in 30 minutes/],
    [{ status: 403, message: "You have exceeded a secondary rate limit." }, /in \d+ seconds/],
  ])("a long one is reported, and nothing more is sent: %j", async (reply, hint) => {
    const { github, forge } = await connect();
    github.fail(reply);
    expect(await problem(forge.issue(1))).toMatchObject({
      code: "forge-rate-limited",
      hint: expect.stringMatching(hint),
    });
    expect((await problem(forge.issue(2))).code).toBe("forge-rate-limited");
    expect(github.requests).toHaveLength(1);
  });

  test("a limit that keeps coming back is given up on", async () => {
    const { github, forge } = await connect();
    github.fail({ status: 429, headers: { "retry-after": "0" } });
    expect((await problem(forge.issue(1))).code).toBe("forge-rate-limited");
    expect(github.requests).toHaveLength(3);
  });
});

describe("the token", () => {
  test("a missing permission is named", async () => {
    const { github, forge } = await connect();
    github.fail({ status: 403, headers: { "x-accepted-github-permissions": "issues=read" } });
    expect(await problem(forge.issue(1))).toMatchObject({
      code: "forge-denied",
      hint: expect.stringContaining("issues=read"),
    });
  });

  test("a wrong one is named by its variable", async () => {
    const forge = clientOf(await startGitHub(), { env: { GH_TOKEN: undefined, GITHUB_TOKEN: "expired" } });
    expect((await problem(forge.issue(1))).hint).toContain("The token from GITHUB_TOKEN is wrong");
  });

  test("it is in no message, even when the server or the HTTP library repeats it", async () => {
    const { github, forge } = await connect();
    github.fail({ status: 400, message: `Bad ${TOKEN} for https://user:hunter2@proxy.example` });
    const broken = clientOf(github, { env: { GH_TOKEN: "hunter2\nhunter2" } });
    const problems = [await problem(forge.issue(1)), await problem(broken.issue(1))];
    expect(JSON.stringify(problems)).not.toMatch(new RegExp(`${TOKEN}|hunter2`));
  });

  test.each([
    (url: string) => ({ status: 301, headers: { location: url } }),
    (url: string) => ({ status: 200, body: [], headers: { link: `<${url}>; rel="next"` } }),
  ])("it does not follow a redirect or a link to another server (%#)", async (sendOn) => {
    const { github, forge } = await connect();
    const other = await startGitHub();
    github.fail(sendOn(`${other.url}/repos/acme/shop/pulls`));
    await answer(forge.openPullRequests());
    expect(github.requests).toMatchObject([{ token: TOKEN }]);
    expect(other.requests).toMatchObject([{ token: undefined }]);
  });
});
