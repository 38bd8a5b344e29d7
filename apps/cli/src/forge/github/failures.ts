import * as v from "valibot";
import { type Failure, failure } from "../../../../../checks/kit/outcome.js";
import { counted } from "../../../../../checks/kit/text.js";
import type { Site } from "./site.js";
import type { Token } from "./token.js";
import { Unanswered } from "./transport.js";

/** `status` is that of GitHub's refusal, where there was one. */
export type ApiFailure = Failure & { status?: number };

/** Who asked whom. */
export interface Speaker {
  site: Site;
  token?: Token;
}

const text = v.optional(v.string());
const errorReply = v.object({
  message: v.string(),
  errors: v.optional(
    v.array(v.union([v.string(), v.object({ message: text, field: text, code: text })])),
    [],
  ),
});

interface RequestError {
  cause?: unknown;
  request?: { method: string };
  response?: { status: number; headers: Record<string, string | undefined>; data: unknown };
}

/** What Octokit threw, as a cause and a cure that hold no secret. */
export function explain(error: unknown, doing: string, speaker: Speaker): ApiFailure {
  const { cause, request, response } = error as RequestError;
  const { site, token } = speaker;
  const fail = (code: string, why: string, hint: string): ApiFailure => ({
    ...failure(code, `Could not ${doing}: ${withoutSecrets(why, token)}.`, hint),
    status: response?.status,
  });

  if (cause instanceof Unanswered && cause.waitMs !== undefined) {
    const seconds = Math.max(1, Math.ceil(cause.waitMs / 1000));
    const wait = seconds > 90 ? counted(Math.ceil(seconds / 60), "minute") : counted(seconds, "second");
    const raise = token === undefined ? ` A token raises the limit. ${loginCure(site)}` : "";
    return fail(
      "forge-rate-limited",
      `the rate limit of ${site.host} is used up`,
      `Try again in ${wait}.${raise}`,
    );
  }
  if (cause instanceof Unanswered) {
    const hint = `Check the connection to ${site.apiUrl}, then try again.`;
    return fail("forge-unreachable", `${site.host} did not answer (${cause.message})`, hint);
  }
  if (response === undefined) return notGitHub(doing, speaker);

  const { status, headers, data } = response;
  const said = `${site.host} answered ${status}${reasonIn(data)}`;
  if (status === 401 || status === 403 || status === 404) {
    return fail("forge-denied", said, accessCure(status, headers["x-accepted-github-permissions"], speaker));
  }
  if (status < 500 && request?.method !== "GET") {
    return fail("forge-rejected", said, "Correct what GitHub objects to, then try again.");
  }
  return fail("forge-unreachable", said, `Try again once ${site.host} is working.`);
}

export function notGitHub(doing: string, { site }: Speaker): ApiFailure {
  return failure(
    "forge-unreachable",
    `Could not ${doing}: the reply from ${site.host} is not what GitHub's API sends.`,
    `Check that ${site.apiUrl} is the API's address, and that no proxy or sign-in page stands before it.`,
  );
}

export function tooLong(doing: string, why: string): ApiFailure {
  return failure(
    "forge-truncated",
    `Could not ${doing}: ${why}.`,
    "Look at the whole list on GitHub or in git.",
  );
}

function loginCure({ host, tokenVariables: [variable] }: Site): string {
  return `${variable === undefined ? "Run" : `Set ${variable}, or run`} \`gh auth login --hostname ${host}\`.`;
}

function accessCure(status: number, permissions: string | undefined, { site, token }: Speaker): string {
  const repo = `${site.target.owner}/${site.target.repo}`;
  if (token === undefined) return `No token was sent. ${loginCure(site)}`;
  if (status === 401)
    return `The token from ${token.from} is wrong or has expired. ${site.tokenVariables.includes(token.from) ? "Replace it." : loginCure(site)}`;
  if (permissions) return `Give the token from ${token.from} this permission on ${repo}: ${permissions}.`;
  return `Check that ${repo} is the right repository, and that the token from ${token.from} has access to it.`;
}

function reasonIn(data: unknown): string {
  const reply = v.safeParse(errorReply, data);
  if (!reply.success) return "";
  const details = reply.output.errors.map((error) =>
    typeof error === "string"
      ? error
      : (error.message ?? [error.field, error.code].filter(Boolean).join(" ")),
  );
  return ` (${[reply.output.message, ...details].join("; ")})`;
}

function withoutSecrets(message: string, token: Token | undefined): string {
  const masked = token === undefined ? message : message.replaceAll(token.secret, "***");
  return masked.replace(/\/\/[^\s/]*@/g, "//");
}
