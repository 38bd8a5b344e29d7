import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { repositoryName } from "../../apps/cli/src/forge/address.js";
import { findSite, type Site } from "../../apps/cli/src/forge/github/site.js";
import { tokenInEnv } from "../../apps/cli/src/forge/github/token.js";
import { openForge } from "../../apps/cli/src/forge/index.js";
import { startGitHub, TOKEN } from "../support/github/index.js";
import { tempDir } from "../support/repo.js";
import { answer, clientOf, problem } from "./connect.js";

type Env = Record<string, string>;

function siteOf(originUrl: string | undefined, env: Env = {}, upstreamUrl?: string): Site {
  const site = findSite({ originUrl, upstreamUrl, env });
  if (!site.ok) throw new Error(site.problem.message);
  return site.value;
}

test("with no forge, every question says so", async () => {
  const forge = openForge({ env: {}, originUrl: "/srv/shop.git" });
  expect(await forge.kind()).toBeUndefined();
  for (const asked of [forge.identity(), forge.principals(), forge.issue(1)]) {
    expect((await problem(asked)).code).toBe("forge-none");
  }
});

describe("the address", () => {
  test.each([
    "https://github.com/acme/shop",
    "https://user:p%40ss@GitHub.com:443/acme/shop.git/",
    "git://github.com/acme/shop.git",
    "git@github.com:acme/shop.git",
    "git@github.com:/acme/shop",
    "ssh://git@ssh.github.com:443/acme/shop.git",
    "git@github.com-work:acme/shop.git",
    "github-work:acme/shop",
    "git@work.github.com:acme/shop.git",
  ])("%s is on github.com", (url) => {
    expect(siteOf(url)).toMatchObject({
      host: "github.com",
      apiUrl: "https://api.github.com",
      target: { owner: "acme", repo: "shop" },
    });
  });

  test.each<[string, Env, string]>([
    ["acme@acme.ghe.com:acme/shop.git", {}, "https://api.acme.ghe.com"],
    ["https://github.corp.example:8443/acme/shop", {}, "https://github.corp.example:8443/api/v3"],
    ["ssh://git@github.corp.example:2222/acme/shop", {}, "https://github.corp.example/api/v3"],
    ["git@code.example:acme/shop", { GH_HOST: "code.example:8443" }, "https://code.example:8443/api/v3"],
    ["git@github-corp:acme/shop", { GH_HOST: "github-corp" }, "https://github-corp/api/v3"],
    ["http://code.example/acme/shop", { GH_ENTERPRISE_TOKEN: "t" }, "https://code.example/api/v3"],
    ["git@github.com:acme/shop", { GITHUB_API_URL: "https://u:p@api.example/v3/" }, "https://api.example/v3"],
  ])("%s with %j has its API at %s", (url, env, apiUrl) => {
    expect(siteOf(url, env).apiUrl).toBe(apiUrl);
  });

  test.each<[string | undefined, Env]>([
    [undefined, { GITHUB_REPOSITORY: "acme/shop", GH_TOKEN: "t" }],
    ["/srv/github.com/acme/shop.git", {}],
    ["../github.com:acme/shop", {}],
    ["C:/github/acme/shop", {}],
    ["file://github.com/acme/shop", {}],
    ["git@code.example:acme/shop", { GH_TOKEN: "t" }],
    ["https://notgithub.com/acme/shop", {}],
    ["https://github.com@code.example/acme/shop", {}],
    ["https://gitlab.com/acme/shop", { GH_ENTERPRISE_TOKEN: "t" }],
    ["https://code.example/acme/shop", { GH_ENTERPRISE_TOKEN: "t", GH_HOST: "other.example" }],
    ["/srv/shop.git", { GITHUB_API_URL: "https://api.example" }],
  ])("%s with %j has no forge", (originUrl, env) => {
    expect(findSite({ originUrl, env })).toMatchObject({ problem: { code: "forge-none" } });
  });

  test.each<Env>([
    { GITHUB_API_URL: "user:secret@nowhere" },
    { VINAYA_REPO: "secret" },
    { VINAYA_REPO: "../secret" },
  ])("%j is a fault that is not echoed, and not the lack of a forge", (env) => {
    const site = findSite({ originUrl: "git@github.com:acme/shop", env });
    expect(site).toMatchObject({ problem: { code: "forge-unreachable" } });
    expect(JSON.stringify(site)).not.toContain("secret");
  });
});

describe("the repository", () => {
  test.each<[string, Env, string | undefined]>([
    ["git@github.com:acme/shop.git", { GITHUB_REPOSITORY: "a/b", VINAYA_REPO: "c/d" }, "a/b"],
    ["git@github.com:acme/shop.git", { GITHUB_REPOSITORY: "", VINAYA_REPO: "c/d" }, "c/d"],
    ["https://u:secret@code.example/g/sub/src/r.git", {}, "g/sub/src/r"],
    ["git@github.com:acme/shop.github.io", {}, "acme/shop.github.io"],
    ["/srv/acme/shop.git", {}, undefined],
  ])("%s with %j is named %s", (originUrl, env, name) => {
    expect(repositoryName({ originUrl, env })).toBe(name);
  });

  test("origin is a fork of an upstream on the same host, unless the environment says otherwise", () => {
    const [origin, upstream] = ["github-work:ivo/shop", "https://github.com/acme/shop"];
    const own = { target: { owner: "ivo" }, fork: undefined };
    expect(siteOf(origin, {}, upstream)).toMatchObject({ target: { owner: "acme" }, fork: { owner: "ivo" } });
    expect(siteOf(origin, { VINAYA_REPO: "ivo/shop" }, upstream)).toMatchObject(own);
    expect(siteOf(origin, {}, "https://code.example/acme/shop")).toMatchObject(own);
  });
});

describe("the token", () => {
  const all = { GH_TOKEN: "a", GITHUB_TOKEN: "b", GH_ENTERPRISE_TOKEN: "c", GITHUB_ENTERPRISE_TOKEN: "d" };
  const cloud = { GH_TOKEN: "a", GITHUB_TOKEN: "b" };

  test.each<[string, Env, string | undefined]>([
    ["github.com", all, "a"],
    ["github.com", { ...all, GH_TOKEN: "" }, "b"],
    ["github.com", { GH_ENTERPRISE_TOKEN: "c" }, undefined],
    ["acme.ghe.com", all, "a"],
    ["github.corp.example", all, "c"],
    ["github.corp.example", { GITHUB_ENTERPRISE_TOKEN: "d\n" }, "d"],
    ["github.corp.example", { ...all, GH_HOST: "other.example" }, undefined],
    ["github.com.other.example", cloud, undefined],
    ["github.corp.example", { ...cloud, GITHUB_API_URL: "https://github.corp.example/api/v3" }, "a"],
    [
      "github.corp.example",
      { GH_ENTERPRISE_TOKEN: "c", GITHUB_API_URL: "https://api.github.com" },
      undefined,
    ],
  ])("for %s, given %j, is %s", (host, env, secret) => {
    expect(tokenInEnv(siteOf(`https://${host}/acme/shop`, env), env)?.secret).toBe(secret);
  });

  async function withGh(script: string | undefined, env: Env = {}) {
    const PATH = tempDir();
    if (script !== undefined) writeFileSync(join(PATH, "gh"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    const github = await startGitHub();
    return { github, forge: clientOf(github, { env: { PATH, HOME: PATH, GH_TOKEN: "", ...env } }) };
  }

  test("gh is asked for its own login to that host", async () => {
    const script = `case "$* $GH_ENTERPRISE_TOKEN" in "auth token --hostname 127.0.0.1:"*[0-9]" ") echo ${TOKEN};; esac`;
    const { forge } = await withGh(script, {
      GH_HOST: "other.example",
      GH_ENTERPRISE_TOKEN: "not-for-this-host",
    });
    expect(await answer(forge.viewer())).toBe("marta");
  });

  test.each([undefined, "echo 'no login'; exit 1", "exec /bin/sleep 600"])(
    "a public repository is read with no token when gh is %j",
    async (script) => {
      const { github, forge } = await withGh(script);
      expect(await answer(forge.identity())).toMatchObject({ hasToken: false });
      expect(github.requests).toEqual([]);
      expect(await answer(forge.defaultBranch())).toBe("main");
    },
  );
});
