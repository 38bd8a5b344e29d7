import { ok } from "../../../../../checks/kit/outcome.js";
import { Memo } from "../memo.js";
import type { Connected, ForgeSource } from "../port.js";
import { Api } from "./api.js";
import { githubComments } from "./comments.js";
import { githubIssues } from "./issues.js";
import { githubReads } from "./reads.js";
import type { Site } from "./site.js";
import { tokenFromGh, tokenInEnv } from "./token.js";
import { githubWitness } from "./witness.js";
import { githubWrites } from "./writes.js";

/** Finds the token, and contacts nothing. */
export async function connectGitHub(
  site: Site,
  { env, timeLimitMs }: ForgeSource,
  closed: AbortSignal,
): Promise<Connected> {
  const token = tokenInEnv(site, env) ?? (await tokenFromGh(site, env, closed));
  const api = new Api(site, token, { timeLimitMs, closed });
  const memo = new Memo();
  const reads = githubReads(api, memo);
  const witness = githubWitness(api, reads);
  const { loginCure } = api.speaker;
  const { host, target, fork } = site;
  const repo = `${target.owner}/${target.repo}`;
  return {
    ...reads,
    ...githubWrites(api, reads, memo),
    ...githubIssues(api, reads, memo, witness),
    ...githubComments(api, reads, memo, witness),
    identity: async () =>
      ok({ kind: "github", host, repo, forkOwner: fork?.owner, hasToken: token !== undefined, loginCure }),
  };
}
