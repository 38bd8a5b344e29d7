import type { Outcome } from "../../../../checks/kit/outcome.js";
import type { ForgeClient, ForgeSource } from "./port.js";

type Connected = Omit<ForgeClient, "close">;

/** Costs nothing until the first question: the client library is loaded then. */
export function openForge(source: ForgeSource): ForgeClient {
  let closer: AbortController | undefined;
  let connecting: Promise<Outcome<Connected>> | undefined;

  async function ask<T>(question: (client: Connected) => Promise<Outcome<T>>): Promise<Outcome<T>> {
    closer ??= new AbortController();
    connecting ??= connect(source, closer.signal);
    const client = await connecting;
    return client.ok ? question(client.value) : client;
  }

  return {
    identity: () => ask((client) => client.identity()),
    viewer: () => ask((client) => client.viewer()),
    defaultBranch: () => ask((client) => client.defaultBranch()),
    branchTip: (branch) => ask((client) => client.branchTip(branch)),
    pullRequest: (number) => ask((client) => client.pullRequest(number)),
    freshPullRequest: (number) => ask((client) => client.freshPullRequest(number)),
    openPullRequestFor: (branch) => ask((client) => client.openPullRequestFor(branch)),
    openPullRequests: () => ask((client) => client.openPullRequests()),
    pullRequestFiles: (number) => ask((client) => client.pullRequestFiles(number)),
    issue: (number) => ask((client) => client.issue(number)),
    issueComments: (number) => ask((client) => client.issueComments(number)),
    labelActor: (number, label) => ask((client) => client.labelActor(number, label)),
    principals: () => ask((client) => client.principals()),
    createPullRequest: (request) => ask((client) => client.createPullRequest(request)),
    updatePullRequest: (number, edit) => ask((client) => client.updatePullRequest(number, edit)),
    attach: (number, attachments) => ask((client) => client.attach(number, attachments)),
    ensureLabel: (label) => ask((client) => client.ensureLabel(label)),
    close: () => closer?.abort(),
  };
}

async function connect(source: ForgeSource, closed: AbortSignal): Promise<Outcome<Connected>> {
  const { findSite } = await import("./github/site.js");
  const site = findSite(source);
  if (!site.ok) return site;
  const { connectGitHub } = await import("./github/client.js");
  return { ok: true, value: await connectGitHub(site.value, source, closed) };
}
