import { describe, expect, test, vi } from "vitest";
import { TOKEN } from "../support/forge/server.js";
import { answer, clientOf, FORGES, problem } from "./connect.js";

describe.each(FORGES)("on $kind", ({ kind, connect, start, listUrl, tokenVariable }) => {
  describe("an unwell forge", () => {
    test("a read outlasts a 5xx and a lost connection", async () => {
      const { server, forge } = await connect();
      server.fail({ status: 502, times: 1 });
      server.dropReply({ times: 1 });
      expect(await answer(forge.defaultBranch())).toBe("main");
    });

    test("a read is tried three times and no more", async () => {
      const { server, forge } = await connect();
      server.fail({ status: 503 });
      expect((await problem(forge.issue(1))).code).toBe("forge-unreachable");
      expect(server.requests).toHaveLength(3);
    });

    test("silence costs the run one time limit, however many questions follow", async () => {
      const server = await start();
      server.hang();
      const forge = clientOf(server, { timeLimitMs: 300 });
      expect((await problem(forge.issue(1))).message).toContain("no reply came within 0.3 s");
      expect((await problem(forge.principals())).code).toBe("forge-unreachable");
      expect(server.requests.filter(({ operation }) => operation !== "issues/get")).toEqual([]);
    });

    test("closing abandons what is in flight", async () => {
      const { server, forge } = await connect();
      server.hang();
      const asked = problem(forge.issue(1));
      await vi.waitUntil(() => server.requests.length > 0, 60_000);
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
      const { server, forge } = await connect();
      server.fail(reply);
      for (const asked of [forge.openPullRequests(), forge.pullRequest(1), forge.principals()]) {
        expect((await problem(asked)).code).toBe("forge-unreachable");
      }
    });

    test.each([404, 409, 500])("a %i on a later page never passes for a shorter list", async (status) => {
      const { server, forge } = await connect({ pageSize: 1 });
      server.addIssue();
      for (const text of ["first", "second"]) server.comment(1, "ivo", text);
      server.meanwhile({ times: 1 }, () => server.fail({ on: "issues/list-comments", status }));
      expect((await forge.issueComments(1)).ok).toBe(false);
    });

    test("a list that never ends is cut off", async () => {
      const { server, forge } = await connect();
      server.fail({
        status: 200,
        body: [],
        headers: { link: `<${listUrl(server)}>; rel="next"` },
      });
      expect((await problem(forge.openPullRequests())).code).toBe("forge-truncated");
    });

    test("a redirect that never ends is given up on", async () => {
      const { server, forge } = await connect();
      server.fail({ status: 302, headers: { location: listUrl(server) } });
      expect((await problem(forge.openPullRequests())).message).toContain("redirects without end");
    });

    test("many questions at once are all answered", async () => {
      const { server, forge } = await connect();
      const numbers = Array.from({ length: 40 }, () => server.addIssue().number);
      const issues = await Promise.all(numbers.map((number) => answer(forge.issue(number))));
      expect(issues.map((issue) => issue?.number)).toEqual(numbers);
    });
  });

  describe("rate limits", () => {
    const date = "Mon, 01 Jan 2024 00:00:00 GMT";
    const prefix = kind === "github" ? "x-ratelimit" : "ratelimit";
    const resetIn = (seconds: number) => ({
      date,
      [`${prefix}-remaining`]: "0",
      [`${prefix}-reset`]: String(Date.parse(date) / 1000 + seconds),
    });

    test.each([{ "retry-after": "1" }, resetIn(1)])("a short wait is taken: %j", async (headers) => {
      const { server, forge } = await connect();
      server.fail({ status: 403, headers, times: 1 });
      expect(await answer(forge.defaultBranch())).toBe("main");
    });

    test.each([
      [{ status: 429, headers: { "retry-after": "30", ...resetIn(1) } }, /in \d+ seconds/],
      [{ status: 403, headers: resetIn(1800) }, /in 30 minutes/],
      [{ status: 403, message: "You have exceeded a secondary rate limit." }, /in \d+ seconds/],
    ])("a long one is reported, and nothing more is sent: %j", async (reply, hint) => {
      const { server, forge } = await connect();
      server.fail(reply);
      expect(await problem(forge.issue(1))).toMatchObject({
        code: "forge-rate-limited",
        hint: expect.stringMatching(hint),
      });
      expect((await problem(forge.issue(2))).code).toBe("forge-rate-limited");
      expect(server.requests).toHaveLength(1);
    });

    test("a limit that keeps coming back is given up on", async () => {
      const { server, forge } = await connect();
      server.fail({ status: 429, headers: { "retry-after": "0" } });
      expect((await problem(forge.issue(1))).code).toBe("forge-rate-limited");
      expect(server.requests).toHaveLength(3);
    });
  });

  describe("the token", () => {
    test("a wrong one is named by its variable", async () => {
      const forge = clientOf(await start(), { env: { [tokenVariable]: "expired" } });
      expect(await problem(forge.issue(1))).toMatchObject({
        code: "forge-denied",
        hint: expect.stringContaining(`The token from ${tokenVariable} is wrong`),
      });
    });

    test("it follows a redirect within its server, and not to another", async () => {
      const [{ server, forge }, other] = [await connect(), await start()];
      server.fail({ status: 302, headers: { location: listUrl(server) }, times: 1 });
      server.fail({ status: 301, headers: { location: listUrl(other) } });
      await answer(forge.openPullRequests());
      expect(server.requests).toMatchObject([{ token: TOKEN }, { token: TOKEN }]);
      expect(other.requests).toMatchObject([{ token: undefined }]);
    });

    test("it does not follow a link to another server", async () => {
      const [{ server, forge }, other] = [await connect(), await start()];
      server.fail({ status: 200, body: [], headers: { link: `<${listUrl(other)}>; rel="next"` }, times: 1 });
      await answer(forge.openPullRequests());
      expect([...server.requests, ...other.requests]).toHaveLength(2);
      expect(other.requests.filter(({ token }) => token !== undefined)).toEqual([]);
    });

    test.each([301, 307])("a write is not sent on to another server by a %i", async (status) => {
      const [{ server, forge }, other] = [await connect(), await start()];
      server.addPullRequest();
      server.fail({ on: "pulls/update", status, headers: { location: listUrl(other) } });
      expect((await forge.updatePullRequest(1, { body: "Private" })).ok).toBe(false);
      expect(other.requests).toEqual([]);
    });

    test("it is in no message, even when the server or the HTTP library repeats it", async () => {
      const { server, forge } = await connect();
      server.fail({ status: 400, message: `Bad ${TOKEN} for https://user:hunter2@proxy.example` });
      const broken = clientOf(server, { env: { [tokenVariable]: "hunter2\nhunter2" } });
      const problems = [await problem(forge.issue(1)), await problem(broken.issue(1))];
      expect(JSON.stringify(problems)).not.toMatch(new RegExp(`${TOKEN}|hunter2`));
    });
  });
});
