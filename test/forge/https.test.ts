import { once } from "node:events";
import { createServer } from "node:https";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { repoOnGitHub } from "../support/judging.js";

test("a forge behind HTTPS and gzip is read, and gets no token until its certificate is trusted", async () => {
  const { repo, github } = await repoOnGitHub({});
  const made = await repo.sh(
    "openssl req -x509 -newkey rsa:2048 -nodes -keyout ../key -out ../cert -subj /CN=forge -addext subjectAltName=IP:127.0.0.1",
  );
  expect(made.exitCode, made.all).toBe(0);
  const front = createServer(
    { key: repo.read("../key"), cert: repo.read("../cert") },
    async ({ url, headers }, reply) => {
      const inner = await fetch(github.url + url, { headers: { authorization: headers.authorization } });
      reply.writeHead(inner.status, { "content-type": "application/json", "content-encoding": "gzip" });
      reply.end(gzipSync(await inner.text()));
    },
  );
  await once(front.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void front.close().closeAllConnections());
  github.addPullRequest({ body: "Premise:\n- README.md contains: café\n" });
  const env = { GITHUB_API_URL: `https://127.0.0.1:${front.address().port}`, PR_NUMBER: "1" };

  const untrusted = await repo.check("pr-premise-reassert", { env });
  expect([untrusted.status, untrusted.errors[0].message]).toEqual([
    "error",
    expect.stringContaining("certificate"),
  ]);
  expect(github.requests).toEqual([]);
  const trusted = await repo.check("pr-premise-reassert", {
    env: { ...env, NODE_EXTRA_CA_CERTS: repo.path("../cert") },
  });
  expect([trusted.status, trusted.errors[0].message]).toEqual(["fail", expect.stringContaining("café")]);
});
