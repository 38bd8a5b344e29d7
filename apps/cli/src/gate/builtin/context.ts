import {
  type Candidate,
  CannotJudge,
  type CheckContext,
  cleanText,
  type Disk,
  type Facts,
  type Forge,
  type History,
  type Memory,
  type Message,
  type Outcome,
  type Privacy,
  type PullRequest,
  type SessionView,
  type Tests,
} from "../../../../../checks/kit/index.js";

import { selectChanges, selector } from "../plan/files.js";

/** What a check's context asks of the world. Arguments and answers are plain data, so they can cross processes. */
export interface Ports extends Omit<Candidate, "read">, History, Tests, Disk, Privacy, Memory {
  pullRequest(): Promise<Outcome<Partial<PullRequest> | undefined>>;
  messages(): Promise<Outcome<Message[]>>;
  session(): Promise<Outcome<SessionView | undefined>>;
  body(): Promise<Outcome<string | undefined>>;
  draft(): Promise<Outcome<string | undefined>>;
  forge(question: keyof Forge, ...args: unknown[]): Promise<unknown>;
}

/** What sets one check's context apart from another's. */
export interface Grant {
  include: string[];
  exclude: string[];
  allFiles?: boolean;
  env: Record<string, string | undefined>;
  options: Record<string, unknown>;
  configured: string[];
  packs?: string[];
}

const FORGE_QUESTIONS = [
  "pullRequest",
  "openPullRequestFor",
  "openPullRequests",
  "pullRequestFiles",
  "newestPullRequestFor",
  "pullRequestComments",
  "issuesLabelled",
  "issue",
  "issueComments",
  "labelActor",
  "principals",
] as const satisfies readonly (keyof Forge)[];

/** The one context that built-in checks and users' checks both get. */
export function createContext(facts: Facts, grant: Grant, ports: Ports): CheckContext<never> {
  const { changed, committed } = facts;
  const selects = selector(grant);
  const forge = FORGE_QUESTIONS.map((name) => [name, (...args: unknown[]) => ports.forge(name, ...args)]);
  return {
    ...facts,
    ...ports,
    changed: changed && selectChanges(changed, selects),
    committed: committed && selectChanges(committed, selects),
    whole: { changed, committed },
    selects,
    allFiles: grant.allFiles ?? false,
    env: grant.env,
    options: grant.options as never,
    configured: grant.configured,
    packs: grant.packs ?? [],
    forge: Object.fromEntries(forge) as Forge,
    async read(path) {
      const location = await ports.locate(path);
      return location.kind === "file" ? cleanText(await ports.blob(location.entry.blob)) : undefined;
    },
    messages: () => ports.messages().then(orCannotJudge),
    session: () => ports.session().then(orCannotJudge),
    body: () => ports.body().then(orCannotJudge),
    draft: () => ports.draft().then(orCannotJudge),
    pullRequest: () => ports.pullRequest().then(orCannotJudge),
  };
}

function orCannotJudge<T>(answer: Outcome<T>): T {
  if (!answer.ok) throw new CannotJudge(answer.problem);
  return answer.value;
}
