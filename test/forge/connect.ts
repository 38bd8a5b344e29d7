import { onTestFinished } from "vitest";
import { openForge } from "../../apps/cli/src/forge/index.js";
import type { ForgeClient, ForgeSource } from "../../apps/cli/src/forge/port.js";
import type { Outcome, Problem } from "../../checks/kit/index.js";
import { type GitHub, type GitHubOptions, startGitHub } from "../support/github/index.js";

/** The real client, aimed at `github` whatever else `source` says. */
export function clientOf(github: GitHub, source: Partial<ForgeSource> = {}): ForgeClient {
  const forge = openForge({ ...source, env: { ...github.env, ...source.env, GITHUB_API_URL: github.url } });
  onTestFinished(() => forge.close());
  return forge;
}

export async function connect(options?: GitHubOptions): Promise<{ github: GitHub; forge: ForgeClient }> {
  const github = await startGitHub(options);
  return { github, forge: clientOf(github) };
}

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
