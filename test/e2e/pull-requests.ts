import { type GitHubOptions, startGitHub } from "../support/github/index.js";
import { type Repo, tempRepo } from "../support/repo.js";

export const RING_OFF = { rings: { ring1_forgeWriteInterception: false } };
export const URL_OF_FIRST = "https://github.example/acme/shop/pull/1";

export const pinned = (text: string): string => `Raises the rate.\n\nPremise:\n- tax.js contains: ${text}\n`;
export const TRUE_BODY = pinned("rate = 21");
export const FALSE_BODY = pinned("rate = 7");

interface Setup extends GitHubOptions {
  config?: unknown;
  files?: object;
  pushed?: boolean;
}

/** `feature` has one commit over `main`, and a loopback GitHub serves the repository that it is pushed to. */
export async function featureBranch({ config, files, pushed = true, ...options }: Setup = {}) {
  const repo = await tempRepo({ config, files: { "tax.js": "rate = 19\n", ...files } });
  await repo.commit({ "tax.js": "rate = 21\n" }, "Raise the rate\n\nThe law changed.");
  if (pushed) await repo.git("push", "-qu", "origin", "feature");
  const github = await startGitHub({ origin: repo.path("../origin.git"), ...options });
  Object.assign(repo.env, github.env);
  return { repo, github };
}

/** `vinaya pr … --json`. Parsing all of stdout proves that it is one document. */
export async function pr(repo: Repo, command: string, ...args: unknown[]) {
  const { exitCode, stdout, stderr } = await repo.vinaya("pr", command, "--json", ...args);
  const { schema, data } = JSON.parse(stdout);
  if (schema !== 1) throw new Error(`Not our document: ${stdout}`);
  return { exitCode, data, stderr, code: data.error?.code, flagged: data.checks?.map(({ name }) => name) };
}

/** Runs the command that a hint ends with. */
export async function follow(repo: Repo, hint: string): Promise<void> {
  const { exitCode, all } = await repo.sh(/run: (.*)$/i.exec(hint)?.[1] ?? "echo No command; false");
  if (exitCode !== 0) throw new Error(`${hint}\n${all}`);
}
