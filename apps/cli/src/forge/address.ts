import { failure, type Outcome, ok } from "../../../../checks/kit/outcome.js";
import type { ForgeSource } from "./port.js";

/** Every variable that says where the forge is. None holds a secret. */
export const ADDRESS_VARIABLES: readonly string[] = [
  ...["VINAYA_REPO", "GITHUB_API_URL", "GITHUB_REPOSITORY", "GH_HOST"],
  ...["GITLAB_API_URL", "GITLAB_HOST", "GITLAB_PROJECT_ID", "CI_API_V4_URL", "CI_PROJECT_PATH"],
  ...["CI_MERGE_REQUEST_PROJECT_PATH", "CI_MERGE_REQUEST_SOURCE_PROJECT_PATH"],
];

/** A git remote on another machine. Credentials in its URL are left behind. */
export interface Remote {
  /** In lower case. Over SSH it may be an alias that only the user's SSH config knows. */
  hostname: string;
  /** The port of an HTTPS remote, which its API shares. */
  httpsPort?: string;
  ssh: boolean;
  /** `owner/name`, with more levels where the forge has subgroups. */
  path: string;
}

/** `undefined` for a local path, and for anything else that names no repository on a host. */
export function parseRemote(url: string | undefined): Remote | undefined {
  if (url === undefined) return undefined;
  // Git reads `host:path` as SSH unless a slash comes first. A single letter is a Windows drive.
  const scp = url.includes("://") ? null : /^(?:[^/]*@)?([^/:@\\]{2,}):(?!:)(.+)$/.exec(url);
  const spelled = scp === null ? url : `ssh://${scp[1]}/${scp[2]}`;
  if (!URL.canParse(spelled)) return undefined;
  const { protocol, hostname, port, pathname } = new URL(spelled);
  const ssh = protocol.includes("ssh");
  const path = pathname.replace(/^\/+|(\.git)?\/*$/g, "");
  if (!(ssh || /^(https?|git):$/.test(protocol)) || hostname === "" || !path.includes("/")) return undefined;
  const httpsPort = protocol === "https:" && port !== "" ? port : undefined;
  return { hostname: hostname.toLowerCase(), httpsPort, ssh, path };
}

/** The repository that the environment names, which overrules any remote. */
export function namedRepository({ env }: ForgeSource): string | undefined {
  return env.GITHUB_REPOSITORY || env.VINAYA_REPO || undefined;
}

/** The project that a GitLab pipeline is about. In a fork's pipeline that is where the merge request goes. */
export function pipelineProject({ env }: ForgeSource): string | undefined {
  return env.CI_MERGE_REQUEST_PROJECT_PATH || env.CI_PROJECT_PATH || undefined;
}

/** The address that a variable holds, less any credentials, query and final slash. */
export function addressIn(variable: string, text: string, example: string): Outcome<string> {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url !== undefined && /^https?:$/.test(url.protocol))
    return ok(url.origin + url.pathname.replace(/\/+$/, ""));
  return failure(
    "forge-unreachable",
    `${variable} is not an http or https URL.`,
    `Set it to an address such as ${example}, or unset it.`,
  );
}

export function isRepositoryName(text: string): boolean {
  return /^[\w.-]+(\/[\w.-]+)+$/.test(text) && !text.split("/").some((part) => /^\.\.?$/.test(part));
}

/** `owner/name`, from the environment or the URL of `origin`. Contacts nothing. */
export function repositoryName(source: ForgeSource): string | undefined {
  const name = namedRepository(source) ?? pipelineProject(source) ?? parseRemote(source.originUrl)?.path;
  return name !== undefined && isRepositoryName(name) ? name : undefined;
}
