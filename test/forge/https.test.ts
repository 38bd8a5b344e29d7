import { once } from "node:events";
import { createServer as createProxy } from "node:http";
import { createServer } from "node:https";
import { connect } from "node:net";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { proxyFor } from "../../apps/cli/src/forge/proxy.js";
import { repoOnGitHub } from "../support/judging.js";

async function behindHttps() {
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
  return { repo, github, env, port: front.address().port };
}

test("a forge behind HTTPS and gzip is read, and gets no token until its certificate is trusted", async () => {
  const { repo, github, env } = await behindHttps();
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

test("a forge is reached through HTTPS_PROXY, whose password is never shown", async () => {
  const { repo, env, port } = await behindHttps();
  const asked = new Set();
  const proxy = createProxy().on("connect", ({ url, headers }, client) => {
    asked.add(url);
    client.on("error", () => {});
    if (headers["proxy-authorization"] !== `Basic ${btoa("me:sesame@5%")}`) {
      return client.end("HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n");
    }
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client.pipe(connect(port, "127.0.0.1").on("error", () => {})).pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const through = (start) =>
    repo.check("pr-premise-reassert", {
      env: {
        ...env,
        NODE_EXTRA_CA_CERTS: repo.path("../cert"),
        HTTPS_PROXY: `${start}@127.0.0.1:${proxy.address().port}`,
      },
    });

  expect((await through("me:sesame%405%")).errors[0].message).toContain("café");
  expect([...asked]).toEqual([`127.0.0.1:${port}`]);
  for (const [start, cause] of [
    ["http://me:sesame2", "407"],
    ["socks5://me:sesame", "HTTPS_PROXY is not"],
  ]) {
    const { status, errors, data } = await through(start);
    expect([status, errors[0].message]).toEqual(["error", expect.stringContaining(cause)]);
    expect(JSON.stringify(data)).not.toContain("sesame");
  }
});

test.each([
  ["https://git.shop.test", "", true],
  ["https://git.shop.test", "hop.test,other.test", true],
  ["https://git.shop.test", "other.test, Shop.test", false],
  ["https://git.shop.test", ".shop.test", false],
  ["https://git.shop.test", "*.shop.test", false],
  ["https://git.shop.test", "*", false],
  ["https://[::1]:8443", "::1", false],
  ["http://git.shop.test", "", false],
])("whether %s takes the proxy with NO_PROXY=%s", (url, NO_PROXY, takes) => {
  const proxy = proxyFor(new URL(url), { https_proxy: "proxy.test:3128", NO_PROXY });
  expect(proxy?.href).toBe(takes ? "http://proxy.test:3128/" : undefined);
});
