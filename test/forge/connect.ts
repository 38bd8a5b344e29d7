import { onTestFinished } from "vitest";
import { openForge } from "../../apps/cli/src/forge/index.js";
import type { ForgeClient, ForgeSource } from "../../apps/cli/src/forge/port.js";
import type { Outcome, Problem } from "../../checks/kit/index.js";
import type { ForgeServer, Request, ServerOptions } from "../support/forge/server.js";
import { startGitHub } from "../support/github/index.js";
import { startGitLab } from "../support/gitlab/index.js";

/** The real client, aimed at `server` whatever else `source` says. */
export function clientOf(server: ForgeServer, source: Partial<ForgeSource> = {}): ForgeClient {
  const { GITHUB_API_URL, GITLAB_API_URL } = server.env;
  const forge = openForge({
    ...source,
    env: { ...server.env, ...source.env, GITHUB_API_URL, GITLAB_API_URL },
  });
  onTestFinished(() => forge.close());
  return forge;
}

function startedBy<Server extends ForgeServer>(start: (options?: ServerOptions) => Promise<Server>) {
  async function connect(options?: ServerOptions) {
    const server = await start(options);
    return { server, forge: clientOf(server) };
  }
  return { start, connect };
}

export const GITHUB = {
  ...startedBy(startGitHub),
  kind: "github",
  tokenVariable: "GH_TOKEN",
  repoVariable: "GITHUB_REPOSITORY",
  pullUrl: (number: number) => `https://github.example/acme/shop/pull/${number}`,
  issueUrl: (number: number) => `https://github.example/acme/shop/issues/${number}`,
  listUrl: ({ url }: ForgeServer) => `${url}/repos/acme/shop/pulls`,
  /** The text that a write carried. */
  sent: ({ body }: Request) => body?.body,
  /** What the forge keeps of a text. */
  stored: (text: string) => text,
};

export const GITLAB = {
  ...startedBy(startGitLab),
  kind: "gitlab",
  tokenVariable: "GITLAB_TOKEN",
  repoVariable: "VINAYA_REPO",
  pullUrl: (number: number) => `https://gitlab.example/acme/shop/-/merge_requests/${number}`,
  issueUrl: (number: number) => `https://gitlab.example/acme/shop/-/issues/${number}`,
  listUrl: ({ url }: ForgeServer) => `${url}/api/v4/projects/acme%2Fshop/merge_requests`,
  sent: ({ body }: Request) => body?.description ?? body?.body,
  stored: (text: string) => text.replaceAll("\r", "").trimEnd(),
};

/** The port's contract is tested on each of these. */
export const FORGES = [GITHUB, GITLAB];

export async function answer<T>(asked: Promise<Outcome<T>>): Promise<T> {
  const outcome = await asked;
  if (!outcome.ok) throw new Error(`Expected an answer: ${outcome.problem.message}`);
  return outcome.value;
}

export async function problem(asked: Promise<Outcome<unknown>>): Promise<Problem> {
  const outcome = await asked;
  if (outcome.ok) throw new Error(`Expected a failure: ${JSON.stringify(outcome.value)}`);
  return outcome.problem;
}
