import { ok } from "../../../../../checks/kit/outcome.js";
import { Memo } from "../memo.js";
import type { ForgeClient, ForgeSource } from "../port.js";
import { Api } from "./api.js";
import { githubComments } from "./comments.js";
import { githubIssues } from "./issues.js";
import { githubReads } from "./reads.js";
import type { Site } from "./site.js";
import { tokenFromGh, tokenInEnv } from "./token.js";
import { githubWrites } from "./writes.js";

const TIME_LIMIT_MS = 10_000;

/** Finds the token, and contacts nothing. */
export async function connectGitHub(
  site: Site,
  { env, timeLimitMs = TIME_LIMIT_MS }: ForgeSource,
  closed: AbortSignal,
): Promise<Omit<ForgeClient, "close">> {
  const token = tokenInEnv(site, env) ?? (await tokenFromGh(site, env, closed));
  const api = new Api(site, token, { timeLimitMs, closed });
  const memo = new Memo();
  const reads = githubReads(api, memo);
  const { host, target, fork } = site;
  const repo = `${target.owner}/${target.repo}`;
  return {
    ...reads,
    ...githubWrites(api, reads, memo),
    ...githubIssues(api, reads, memo),
    ...githubComments(api, reads, memo),
    identity: async () =>
      ok({ kind: "github", host, repo, forkOwner: fork?.owner, hasToken: token !== undefined }),
  };
}
