import fc from "fast-check";
import { expect, test } from "vitest";
import { repositoryName } from "../../apps/cli/src/forge/address.js";
import { findSite } from "../../apps/cli/src/forge/gitlab/site.js";
import { tokenInEnv } from "../../apps/cli/src/forge/gitlab/token.js";
import { SEEDED } from "../support/bodies.js";

function siteOf(originUrl, env = {}, upstreamUrl = undefined) {
  const site = findSite({ originUrl, upstreamUrl, env });
  if (!site?.ok) throw new Error(site?.problem.message ?? "This is no GitLab.");
  return site.value;
}

const CI_API = { CI_API_V4_URL: "https://ci.example/api/v4" };

test.each([
  ["https://gitlab-ci-token:t@GitLab.com/g/sub/shop.git/", {}, "https://gitlab.com"],
  ["ssh://git@altssh.gitlab.com:443/g/sub/shop.git", {}, "https://gitlab.com"],
  ["git@gitlab.com-work:g/sub/shop", {}, "https://gitlab.com"],
  ["ssh://git@gitlab.corp.example:2222/g/sub/shop", {}, "https://gitlab.corp.example"],
  ["https://mygitlab.example:8443/g/sub/shop", {}, "https://mygitlab.example:8443"],
  ["git@code.example:g/sub/shop", { GITLAB_HOST: "Code.example:8443" }, "https://code.example:8443"],
  ["https://code.example:8443/g/sub/shop", { GITLAB_HOST: "code.example" }, "https://code.example:8443"],
  [
    "http://code.example/git/g/sub/shop",
    { GITLAB_HOST: "http://code.example/git/" },
    "http://code.example/git",
  ],
  ["git@other:g/sub/shop", CI_API, "https://ci.example"],
  [
    "git@other:g/sub/shop",
    { ...CI_API, GITLAB_API_URL: "https://u:p@a.example/api/v4/" },
    "https://a.example",
  ],
])("%s with %j is on %s", (url, env, root) => {
  expect(siteOf(url, env)).toMatchObject({ apiUrl: `${root}/api/v4`, target: "g/sub/shop" });
});

test.each([
  ["git@github.com:gitlab/gitlab", { GITLAB_HOST: "gitlab.com", GITLAB_TOKEN: "t" }],
  ["git@gitlab.com:g/shop", { GITHUB_API_URL: "https://api.example" }],
  ["git@ex-gitlab.example:g/shop", { GH_HOST: "ex-gitlab.example" }],
  ["https://gitlab.com@code.example/g/shop", {}],
  ["/srv/gitlab.com/g/shop.git", { GITLAB_HOST: "gitlab.com" }],
])("%s with %j is on no GitLab", (originUrl, env) => {
  expect(findSite({ originUrl, env })).toBeUndefined();
});

test.each([
  { GITLAB_API_URL: "user:secret@nowhere" },
  { VINAYA_REPO: "secret" },
  { GITLAB_PROJECT_ID: "../secret" },
])("%j is a fault that is not echoed", (env) => {
  const site = findSite({ originUrl: "git@gitlab.com:g/shop", env });
  expect(site).toMatchObject({ problem: { code: "forge-unreachable" } });
  expect(JSON.stringify(site)).not.toContain("secret");
});

test("the project is the first that is named, and a fork's merge requests are its parent's", () => {
  const [origin, upstream] = ["git@gitlab.com:ivo/team/shop", "https://gitlab.com/g/shop"];
  const env = {
    VINAYA_REPO: "a/named",
    GITLAB_PROJECT_ID: "42",
    CI_MERGE_REQUEST_PROJECT_PATH: "g/shop",
    CI_PROJECT_PATH: "bo/shop",
  };
  const found = [0, 1, 2, 3, 4].map((from) => {
    const rest = Object.fromEntries(Object.entries(env).slice(from));
    const { target, fork } = siteOf(
      origin,
      { ...rest, CI_MERGE_REQUEST_SOURCE_PROJECT_PATH: "bo/shop" },
      upstream,
    );
    return [target, fork];
  });
  expect(found).toEqual([
    ["a/named", undefined],
    ["42", undefined],
    ["g/shop", "bo/shop"],
    ["bo/shop", undefined],
    ["g/shop", "ivo/team/shop"],
  ]);
  expect(siteOf(origin, { GITHUB_REPOSITORY: "a/b" }, "git@code.example:g/shop").target).toBe(
    "ivo/team/shop",
  );
  expect(repositoryName({ originUrl: origin, env: { CI_PROJECT_PATH: "g/shop" } })).toBe("g/shop");
});

test.each([
  ["gitlab.com", {}, "GITLAB_TOKEN"],
  ["gitlab.com", { GITLAB_HOST: "gitlab.corp.example" }, undefined],
  ["gitlab.corp.example", {}, undefined],
  ["gitlab.corp.example", { GITLAB_HOST: "https://gitlab.corp.example" }, "GITLAB_TOKEN"],
  ["ci.example", CI_API, "GITLAB_TOKEN"],
  ["ci.example", { ...CI_API, GITLAB_TOKEN: " " }, "CI_JOB_TOKEN"],
  ["ci.example", { ...CI_API, GITLAB_TOKEN: "job" }, "CI_JOB_TOKEN"],
  ["ci.example", { ...CI_API, GITLAB_HOST: "gitlab.com" }, "CI_JOB_TOKEN"],
  ["ci.example", { ...CI_API, GITLAB_TOKEN: "", GITLAB_API_URL: "https://gitlab.com/api/v4" }, undefined],
])("the token for %s, given %j, is that of %s", (host, more, from) => {
  const env = { GITLAB_TOKEN: "own", CI_JOB_TOKEN: "job", GH_TOKEN: "other", ...more };
  expect(tokenInEnv(siteOf(`https://${host}/g/shop`, env), env)?.from).toBe(from);
});

test("no remote alone leads a token anywhere but to gitlab.com", () => {
  const piece = fc.constantFrom(
    "gitlab",
    "gitlab.com",
    ".",
    "-",
    "@",
    ":",
    "/",
    "8443",
    "www",
    "x",
    "#",
    "\\",
  );
  const remote = fc.tuple(fc.constantFrom("https://", "ssh://", "git@"), fc.array(piece, { maxLength: 6 }));
  const env = { GITLAB_TOKEN: "own", CI_JOB_TOKEN: "job" };
  fc.assert(
    fc.property(remote, ([scheme, pieces]) => {
      const site = findSite({
        originUrl: `${scheme}${pieces.join("")}${scheme === "git@" ? ":" : "/"}g/shop`,
        env,
      });
      return !site?.ok || !tokenInEnv(site.value, env) || site.value.apiUrl === "https://gitlab.com/api/v4";
    }),
    { ...SEEDED, numRuns: 3000 },
  );
});
