import type { Token } from "../failures.js";
import type { ForgeSource } from "../port.js";
import type { Site } from "./site.js";

export const JOB_TOKEN = "CI_JOB_TOKEN";

export function tokenInEnv({ tokenVariables }: Site, env: ForgeSource["env"]): Token | undefined {
  const tokens = tokenVariables.map((from) => ({ from, secret: env[from]?.trim() ?? "" }));
  const [best, ...others] = tokens.filter(({ secret }) => secret !== "");
  // `GITLAB_TOKEN: $CI_JOB_TOKEN` is still a job's token.
  return others.find(({ secret }) => secret === best?.secret) ?? best;
}

export function credentialsOf(token: Token | undefined): Record<string, string> {
  if (token === undefined) return {};
  return token.from === JOB_TOKEN
    ? { "job-token": token.secret }
    : { authorization: `Bearer ${token.secret}` };
}

export function loginCure({ host, tokenVariables }: Site): string {
  const cure = "Set GITLAB_TOKEN to an access token with the scope api, or read_api if it only reads";
  if (!tokenVariables.includes("GITLAB_TOKEN"))
    return `${cure}, and GITLAB_HOST=${host} to say that it is for that host.`;
  return tokenVariables.includes(JOB_TOKEN)
    ? `${cure}, as a CI/CD variable that is masked and not protected.`
    : `${cure}.`;
}
