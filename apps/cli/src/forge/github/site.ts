import { failure, type Outcome, ok } from "../../../../../checks/kit/outcome.js";
import { addressIn, isRepositoryName, namedRepository, parseRemote, type Remote } from "../address.js";
import type { ForgeSource } from "../port.js";

type Env = ForgeSource["env"];

export interface RepositoryId {
  owner: string;
  repo: string;
}

/** Where a repository's GitHub is. */
export interface Site {
  kind: "github";
  /** As `gh` names it: `github.com`, not `api.github.com`. */
  host: string;
  apiUrl: string;
  /** The variables whose token may be sent there, best first. */
  tokenVariables: string[];
  /** The repository that pull requests go to. */
  target: RepositoryId;
  /** `origin`, when that is a fork of the target. */
  fork?: RepositoryId;
}

type Server = Pick<Site, "host" | "apiUrl">;

export const CLOUD_TOKENS = ["GH_TOKEN", "GITHUB_TOKEN"];
export const ENTERPRISE_TOKENS = ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];

const GITHUB_COM = /^((www|ssh)\.)?github\.com$/;
/** `github-work`, `work_github`, `github.com-work`, `work.github.com`. */
const SSH_ALIAS = /^(([\w-]+[-_])?github(\.com)?([-_][\w-]+)?|[\w-]+\.github\.com)$/;
const OTHER_FORGE =
  /(^|[.-])(gitlab|bitbucket|gitea|forgejo|codeberg|gitee)([.-]|$)|(^|\.)(sr\.ht|azure\.com|visualstudio\.com|googlesource\.com)$/;

/** Contacts nothing. */
export function findSite(source: ForgeSource): Outcome<Site> {
  const { env } = source;
  const origin = parseRemote(source.originUrl);
  const server = env.GITHUB_API_URL ? serverAt(env.GITHUB_API_URL) : serverOf(origin, env);
  if (!server.ok) return server;

  const upstream = parseRemote(source.upstreamUrl);
  const parent =
    origin && upstream && hostOf(origin, env) === hostOf(upstream, env) ? upstream.path : undefined;
  const name = namedRepository(source) ?? parent ?? origin?.path;
  const cure =
    "Set VINAYA_REPO to the repository's owner/name, and GITHUB_REPOSITORY to the same or to nothing.";
  if (name === undefined)
    return failure("forge-none", "Nothing says which repository on GitHub this is.", cure);
  const target = repositoryId(name);
  if (target === undefined) {
    return failure("forge-unreachable", "The repository's name is not of the form owner/name.", cure);
  }
  const isFork =
    parent?.toLowerCase() === name.toLowerCase() && origin?.path.toLowerCase() !== name.toLowerCase();
  const fork = isFork && origin ? repositoryId(origin.path) : undefined;
  return ok({
    kind: "github",
    ...server.value,
    tokenVariables: tokenVariables(server.value.host, env),
    target,
    fork,
  });
}

function repositoryId(name: string): RepositoryId | undefined {
  const [owner, repo, ...deeper] = name.split("/");
  return owner && repo && deeper.length === 0 && isRepositoryName(name) ? { owner, repo } : undefined;
}

function serverAt(address: string): Outcome<Server> {
  const apiUrl = addressIn("GITHUB_API_URL", address, "https://api.github.com");
  if (!apiUrl.ok) return apiUrl;
  const { host } = new URL(apiUrl.value);
  const cloudHost = host.replace(/^api\./, "");
  return ok({ host: isCloud(cloudHost) ? cloudHost : host, apiUrl: apiUrl.value });
}

function serverOf(origin: Remote | undefined, env: Env): Outcome<Server> {
  if (origin === undefined) {
    return failure(
      "forge-none",
      "This repository has no forge: origin is missing, or is not on a server.",
      "Point origin at the forge, or set VINAYA_REPO and either GITHUB_API_URL or GITLAB_API_URL.",
    );
  }
  const host = hostOf(origin, env);
  if (isCloud(host)) return ok({ host, apiUrl: `https://api.${host}` });
  const hasEnterpriseToken = tokenVariables(host, env).some((name) => env[name]);
  const looksLikeGitHub = hasEnterpriseToken || origin.hostname.split(".").includes("github");
  if (isNamedHost(host, env) || (looksLikeGitHub && !OTHER_FORGE.test(origin.hostname))) {
    return ok({ host, apiUrl: `https://${host}/api/v3` });
  }
  return failure(
    "forge-none",
    `This repository has no forge: origin is on ${host}, which is not known to be a GitHub or a GitLab.`,
    `If it is a GitHub Enterprise Server, set GH_HOST=${host}. If it is a GitLab, set GITLAB_HOST=${host}.`,
  );
}

function hostOf({ hostname, httpsPort, ssh }: Remote, env: Env): string {
  if (GITHUB_COM.test(hostname)) return "github.com";
  // GH_HOST may know the port of the API, which an SSH remote does not.
  const named = env.GH_HOST?.toLowerCase();
  if (httpsPort === undefined && named?.replace(/:\d+$/, "") === hostname) return named;
  if (ssh && SSH_ALIAS.test(hostname)) return "github.com";
  return httpsPort === undefined ? hostname : `${hostname}:${httpsPort}`;
}

function isCloud(host: string): boolean {
  return host === "github.com" || host.endsWith(".ghe.com");
}

function isNamedHost(host: string, env: Env): boolean {
  const named = env.GH_HOST?.toLowerCase();
  return named === host || named === host.replace(/:\d+$/, "");
}

function tokenVariables(host: string, env: Env): string[] {
  if (isCloud(host)) return CLOUD_TOKENS;
  // An Enterprise token belongs to the host that GH_HOST names, when it names one.
  const enterprise = !env.GH_HOST || isNamedHost(host, env) ? ENTERPRISE_TOKENS : [];
  return env.GITHUB_API_URL ? [...enterprise, ...CLOUD_TOKENS] : enterprise;
}
