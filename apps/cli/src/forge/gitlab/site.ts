import { sameName } from "../../../../../checks/formats/names.js";
import { failure, type Outcome, ok } from "../../../../../checks/kit/outcome.js";
import { addressIn, isRepositoryName, parseRemote, pipelineProject, type Remote } from "../address.js";
import type { ForgeSource } from "../port.js";

type Env = ForgeSource["env"];

/** Where a repository's GitLab is. */
export interface Site {
  kind: "gitlab";
  host: string;
  apiUrl: string;
  /** The variables whose token may be sent there, best first. */
  tokenVariables: string[];
  /** The path, or the id, of the project that merge requests go to. */
  target: string;
  /** The path of the project that branches are pushed to, when that is a fork of the target. */
  fork?: string;
}

const EXAMPLE = "https://gitlab.com/api/v4";
const GITLAB_COM = /^((www|altssh)\.)?gitlab\.com$/;
/** `gitlab.com-work`. A bare `gitlab` may as well be a company's own server. */
const SSH_ALIAS = /^gitlab\.com[-_][\w-]+$/;

/** `undefined` when the forge is not a GitLab. Contacts nothing. */
export function findSite(source: ForgeSource): Outcome<Site> | undefined {
  const { env } = source;
  if (env.GITHUB_API_URL) return undefined;
  const [origin, upstream] = [parseRemote(source.originUrl), parseRemote(source.upstreamUrl)];
  const variable = ["GITLAB_API_URL", "CI_API_V4_URL"].find((name) => env[name]);
  const address = variable ? addressIn(variable, env[variable] ?? "", EXAMPLE) : origin && apiOf(origin, env);
  if (!address?.ok) return address;
  const api = new URL(address.value);

  const own = origin && projectOf(origin, api);
  const parent =
    origin && upstream && hostOf(origin) === hostOf(upstream) ? projectOf(upstream, api) : undefined;
  const target = env.VINAYA_REPO || env.GITLAB_PROJECT_ID || pipelineProject(source) || parent || own;
  const cure = "Set VINAYA_REPO to the project's path, such as group/subgroup/project.";
  if (!target) return failure("forge-none", "Nothing says which project on GitLab this is.", cure);
  if (!isRepositoryName(target) && !/^\d+$/.test(target)) {
    return failure("forge-unreachable", "The project's name is neither its path nor its id.", cure);
  }
  const pushedTo = sameName(target, env.CI_MERGE_REQUEST_PROJECT_PATH ?? "")
    ? env.CI_MERGE_REQUEST_SOURCE_PROJECT_PATH
    : sameName(target, parent ?? "") && own;
  return ok({
    kind: "gitlab",
    host: api.host,
    apiUrl: address.value,
    tokenVariables: tokenVariables(api, variable !== undefined, env),
    target,
    fork: pushedTo && !sameName(pushedTo, target) ? pushedTo : undefined,
  });
}

function apiOf(origin: Remote, env: Env): Outcome<string> | undefined {
  const named = namedServer(env);
  const host = hostOf(origin);
  if (
    named?.hostname === host &&
    (origin.httpsPort === undefined || named.port !== "" || host === "gitlab.com")
  ) {
    return ok(`${named.origin}${named.pathname.replace(/(\/api\/v4)?\/*$/, "")}/api/v4`);
  }
  const isGitHubs = host.endsWith(".ghe.com") || env.GH_HOST?.toLowerCase().replace(/:\d+$/, "") === host;
  if (named?.hostname !== host && (!host.includes("gitlab") || isGitHubs)) return undefined;
  const address = `https://${host}${origin.httpsPort === undefined ? "" : `:${origin.httpsPort}`}/api/v4`;
  // An SSH alias need not be a valid host.
  return URL.canParse(address) ? ok(address) : undefined;
}

/** As for `glab`, GITLAB_HOST is a host or a URL. */
function namedServer({ GITLAB_HOST: text = "" }: Env): URL | undefined {
  const address = /^https?:\/\//i.test(text.trim()) ? text : `https://${text.trim()}`;
  return URL.canParse(address) ? new URL(address) : undefined;
}

function hostOf({ hostname, ssh }: Remote): string {
  return GITLAB_COM.test(hostname) || (ssh && SSH_ALIAS.test(hostname)) ? "gitlab.com" : hostname;
}

/** A GitLab that is served below a path has that path in its HTTP remotes too. */
function projectOf({ path, ssh }: Remote, api: URL): string {
  const root = api.pathname.slice(1).replace(/api\/v4$/, "");
  return !ssh && path.startsWith(root) ? path.slice(root.length) : path;
}

/** Anyone can put "gitlab" in a host's name, so that alone earns no token. */
function tokenVariables(api: URL, isNamed: boolean, env: Env): string[] {
  const ownsToken = env.GITLAB_HOST
    ? namedServer(env)?.hostname === api.hostname
    : isNamed || api.host === "gitlab.com";
  const pipelineApi = env.CI_API_V4_URL ?? "";
  const ownsJob = URL.canParse(pipelineApi) && new URL(pipelineApi).origin === api.origin;
  return [...(ownsToken ? ["GITLAB_TOKEN"] : []), ...(ownsJob ? ["CI_JOB_TOKEN"] : [])];
}
