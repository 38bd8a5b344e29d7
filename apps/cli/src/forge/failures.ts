// How a request that failed is told, whichever forge it went to. No message holds a secret.
import { type Failure, failure, type Outcome } from "../../../../checks/kit/outcome.js";
import { counted } from "../../../../checks/kit/text.js";
import type { Unanswered } from "./transport.js";

/** `status` is that of the forge's refusal, where there was one. */
export type ApiFailure = Failure & { status?: number };
export type Answer<T> = Extract<Outcome<T>, { ok: true }> | ApiFailure;

export interface Token {
  secret: string;
  /** A variable's name, or the command that gave it. */
  from: string;
}

/** Who asked whom. */
export interface Speaker {
  /** As its makers write it, such as GitHub. */
  product: string;
  host: string;
  apiUrl: string;
  token?: Token;
  loginCure: string;
}

interface Refusal {
  status: number;
  isWrite: boolean;
  /** In the forge's words. */
  reasons: readonly string[];
  repo: string;
  /** What the token lacks, as the words that finish "Give the token …". */
  needs?: string;
  /** Takes the place of the usual cure. */
  cure?: string;
}

export const MOST_PAGES = 100;

function couldNot(code: string, doing: string, why: string, hint: string, { token }: Speaker): Failure {
  const masked = token === undefined ? why : why.replaceAll(token.secret, "***");
  return failure(code, `Could not ${doing}: ${masked.replace(/\/\/[^\s/]*@/g, "//")}.`, hint);
}

export function unanswered(doing: string, { message, waitMs }: Unanswered, speaker: Speaker): Failure {
  const { host, apiUrl, token, loginCure } = speaker;
  if (waitMs === undefined) {
    const hint = `Check the connection to ${apiUrl}, then try again.`;
    return couldNot("forge-unreachable", doing, `${host} did not answer (${message})`, hint, speaker);
  }
  const seconds = Math.max(1, Math.ceil(waitMs / 1000));
  const wait = seconds > 90 ? counted(Math.ceil(seconds / 60), "minute") : counted(seconds, "second");
  const hint = `Try again in ${wait}.${token === undefined ? ` A token raises the limit. ${loginCure}` : ""}`;
  return couldNot("forge-rate-limited", doing, `the rate limit of ${host} is used up`, hint, speaker);
}

export function refused(doing: string, speaker: Speaker, refusal: Refusal): ApiFailure {
  const { status, isWrite, reasons, cure } = refusal;
  const { host, product } = speaker;
  const said = `${host} answered ${status}${reasons.length > 0 ? ` (${reasons.join("; ")})` : ""}`;
  const fail = (code: string, hint: string) => ({
    ...couldNot(code, doing, said, cure ?? hint, speaker),
    status,
  });
  if (status === 401 || status === 403 || status === 404)
    return fail("forge-denied", accessCure(refusal, speaker));
  if (status < 500 && isWrite)
    return fail("forge-rejected", `Correct what ${product} objects to, then try again.`);
  return fail("forge-unreachable", `Try again once ${host} is working.`);
}

function accessCure({ status, repo, needs }: Refusal, { token, loginCure }: Speaker): string {
  if (token === undefined) return `No token was sent. ${loginCure}`;
  const isVariable = !token.from.includes(" ");
  if (status === 401)
    return `The token from ${token.from} is wrong or has expired. ${isVariable ? "Replace it." : loginCure}`;
  if (needs !== undefined) return `For ${repo}, give the token from ${token.from} ${needs}.`;
  return `Check that ${repo} is the right repository, and that the token from ${token.from} has access to it.`;
}

export function notTheApi(doing: string, speaker: Speaker): Failure {
  const { host, product, apiUrl } = speaker;
  const why = `the reply from ${host} is not what ${product}'s API sends`;
  const hint = `Check that ${apiUrl} is the API's address, and that no proxy or sign-in page stands before it.`;
  return couldNot("forge-unreachable", doing, why, hint, speaker);
}

export function tooLong(doing: string, why: string, speaker: Speaker): Failure {
  return couldNot(
    "forge-truncated",
    doing,
    why,
    `Look at the whole list on ${speaker.product} or in git.`,
    speaker,
  );
}

export function neverEnds(doing: string, speaker: Speaker): Failure {
  return tooLong(doing, `the list goes on beyond ${MOST_PAGES} pages`, speaker);
}

/** The forge reported success, and left out what the token may not set. */
export function ignored(doing: string, speaker: Speaker, hint: string): Failure {
  return couldNot("forge-rejected", doing, `${speaker.product} ignored the request`, hint, speaker);
}

export function noSuchIssue(name: string, repo: string): Failure {
  return failure("forge-rejected", `${name} is no Issue of ${repo}.`, "Check the number.");
}
