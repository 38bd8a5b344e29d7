import { spawn } from "node:child_process";
import type { Token } from "../failures.js";
import type { ForgeSource } from "../port.js";
import { CLOUD_TOKENS, ENTERPRISE_TOKENS, type Site } from "./site.js";

const GH_TIME_LIMIT_MS = 3000;

export function tokenInEnv(site: Site, env: ForgeSource["env"]): Token | undefined {
  const tokens = site.tokenVariables.map((from) => ({ from, secret: env[from]?.trim() ?? "" }));
  return tokens.find(({ secret }) => secret !== "");
}

/** The login that `gh` has stored for the host, if `gh` is on the `PATH` of `env` and answers in time. */
export async function tokenFromGh(
  { host }: Site,
  env: ForgeSource["env"],
  closed: AbortSignal,
): Promise<Token | undefined> {
  if (!Object.keys(env).some((name) => name.toUpperCase() === "PATH")) return undefined;
  // gh would echo these, and they were just found to be empty or meant for another host.
  const tokens = [...CLOUD_TOKENS, ...ENTERPRISE_TOKENS];
  const gh = spawn("gh", ["auth", "token", "--hostname", host], {
    env: Object.fromEntries(Object.entries(env).filter(([name]) => !tokens.includes(name))),
    stdio: ["ignore", "pipe", "ignore"],
    windowsHide: true,
    killSignal: "SIGKILL",
    signal: closed,
  });
  const timer = setTimeout(() => gh.kill("SIGKILL"), GH_TIME_LIMIT_MS);
  const chunks: Buffer[] = [];
  gh.stdout.on("data", (chunk: Buffer) => chunks.push(chunk));
  // A wrapper script that is killed can leave a child behind that holds the pipe open.
  gh.once("exit", (_code, signal) => signal !== null && gh.stdout.destroy());
  const code = await new Promise((resolve) => gh.on("error", resolve).on("close", resolve));
  clearTimeout(timer);
  const secret = code === 0 ? Buffer.concat(chunks).toString().trim() : "";
  return secret === "" ? undefined : { secret, from: "gh auth token" };
}
