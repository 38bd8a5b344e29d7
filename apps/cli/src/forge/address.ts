import type { ForgeSource } from "./port.js";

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

export function isRepositoryName(text: string): boolean {
  return /^[\w.-]+(\/[\w.-]+)+$/.test(text) && !text.split("/").some((part) => /^\.\.?$/.test(part));
}

/** `owner/name`, from `GITHUB_REPOSITORY`, `VINAYA_REPO` or the URL of `origin`. Contacts nothing. */
export function repositoryName(source: ForgeSource): string | undefined {
  const name = namedRepository(source) ?? parseRemote(source.originUrl)?.path;
  return name !== undefined && isRepositoryName(name) ? name : undefined;
}
