import {
  commaList,
  failure,
  numberIn,
  type Outcome,
  ok,
  type PullRequest,
} from "../../../../checks/kit/index.js";
import { bodyToJudge, fileToJudge } from "../system/body-text.js";
import { once } from "../system/once.js";
import type { GateRequest } from "./request.js";

/** The pull request that a run is about. The forge is asked only for what the caller did not supply. */
export interface PullRequestSource {
  number?: number;
  details(): Promise<Outcome<Partial<PullRequest> | undefined>>;
  body(): Promise<Outcome<string | undefined>>;
  labels(): Promise<Outcome<string[] | undefined>>;
}

type Inputs = Pick<GateRequest, "env" | "forge" | "stage" | "pr">;

export function pullRequestSource({ env, forge, stage, pr }: Inputs): PullRequestSource {
  const number = numberIn(env.PR_NUMBER);

  const details = once(async (): Promise<Outcome<Partial<PullRequest> | undefined>> => {
    if (pr !== undefined || number === undefined) return ok(pr);
    const found = await forge.pullRequest(number);
    if (!found.ok) return found.problem.code === "forge-none" && stage !== "ci" ? ok(undefined) : found;
    if (found.value !== undefined) return found;
    return failure(
      "pr-missing",
      `PR_NUMBER is ${number}, and the forge has no such pull request.`,
      "Correct PR_NUMBER.",
    );
  });

  const body = once(async (): Promise<Outcome<string | undefined>> => {
    if (env.PR_BODY !== undefined) return bodyToJudge(env.PR_BODY);
    if (env.PR_BODY_FILE) return fileToJudge(env.PR_BODY_FILE, "PR_BODY_FILE");
    const found = await details();
    if (!found.ok) return found;
    return found.value?.body === undefined ? ok(undefined) : bodyToJudge(found.value.body);
  });

  async function labels(): Promise<Outcome<string[] | undefined>> {
    if (env.PR_LABELS !== undefined) return ok(commaList(env.PR_LABELS));
    const found = await details();
    return found.ok ? ok(found.value?.labels) : found;
  }

  return { number, details, body, labels };
}
