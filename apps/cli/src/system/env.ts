export type Env = Readonly<Record<string, string | undefined>>;

export const TOKEN_VARIABLES: readonly string[] = [
  "GH_TOKEN",
  "GITHUB_TOKEN",
  "GH_ENTERPRISE_TOKEN",
  "GITHUB_ENTERPRISE_TOKEN",
  "GITLAB_TOKEN",
  "CI_JOB_TOKEN",
];

export const PROXY_VARIABLES: readonly string[] = [
  ...["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "ALL_PROXY"],
  ...["http_proxy", "https_proxy", "no_proxy", "all_proxy"],
];

/** The variables that tie git to one repository, from `git rev-parse --local-env-vars`. */
export const GIT_LOCATION_VARIABLES: readonly string[] = [
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_COMMON_DIR",
  "GIT_CONFIG",
  "GIT_CONFIG_COUNT",
  "GIT_CONFIG_PARAMETERS",
  "GIT_DIR",
  "GIT_GRAFT_FILE",
  "GIT_IMPLICIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_INTERNAL_SUPER_PREFIX",
  "GIT_NO_REPLACE_OBJECTS",
  "GIT_OBJECT_DIRECTORY",
  "GIT_PREFIX",
  "GIT_REPLACE_REF_BASE",
  "GIT_SHALLOW_FILE",
  "GIT_WORK_TREE",
];

export function pickEnv(env: Env, names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.flatMap((name) => (env[name] === undefined ? [] : [[name, env[name]]])));
}

export function omitEnv(env: Env, names: readonly string[]): Record<string, string> {
  const kept = Object.keys(env).filter((name) => !names.includes(name));
  return pickEnv(env, kept);
}

export function onGitHubActions(env: Env): boolean {
  return env.GITHUB_ACTIONS === "true";
}

export function onGitLabCi(env: Env): boolean {
  return env.GITLAB_CI === "true";
}

export function onForgeCi(env: Env): boolean {
  return onGitHubActions(env) || onGitLabCi(env);
}

/** Nearly every CI service sets `CI`. */
export function onCi(env: Env): boolean {
  return onForgeCi(env) || ["true", "1"].includes(env.CI?.toLowerCase() ?? "");
}

/** Blanks out the forge tokens and proxy passwords of this environment, should a check print one that it was given. */
export function hideTokens(text: string, env: Env): string {
  const tokens = Object.values(pickEnv(env, TOKEN_VARIABLES)).filter((token) => token.length >= 6);
  const rest = tokens.reduce((hidden, token) => hidden.replaceAll(token, "***"), text);
  return rest.includes("@") ? Object.values(pickEnv(env, PROXY_VARIABLES)).reduce(hideLogin, rest) : rest;
}

/** A password may be a common word, so it is only known as part of the address. */
function hideLogin(text: string, address: string): string {
  const [login, user] = /([^\s:/]*):(?!\/\/).+@/.exec(address) ?? [];
  return login === undefined ? text : text.split(login).join(`${user}:***@`);
}
