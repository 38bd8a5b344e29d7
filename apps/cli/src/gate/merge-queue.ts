// A merge queue's event names no pull request. Only the name of its temporary branch does.
import type { Env } from "../system/env.js";
import type { GateRequest } from "./request.js";

export function inMergeQueue(env: Env): boolean {
  return env.GITHUB_EVENT_NAME === "merge_group";
}

/** The request as the queued pull request would have made it, so that its waivers and exemptions still hold. */
export async function asQueuedPullRequest(request: GateRequest): Promise<GateRequest> {
  const { env, forge } = request;
  const queued = /^(?:refs\/heads\/)?gh-readonly-queue\/.+\/pr-(\d{1,10})-[0-9a-f]+$/;
  const number = inMergeQueue(env) ? queued.exec(env.BRANCH || env.GITHUB_REF || "")?.[1] : undefined;
  if (number === undefined) return request;
  const pull = await forge.pullRequest(Number(number));
  const BRANCH = (pull.ok && pull.value?.headRef) || env.BRANCH;
  return { ...request, env: { ...env, PR_NUMBER: number, BRANCH } };
}
