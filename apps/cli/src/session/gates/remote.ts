// Git's commands that reach the remote. Nobody is there to answer a prompt, so none may wait for one.
import { failure, type Outcome, ok } from "../../../../../checks/kit/index.js";
import { Capture } from "../../gate/command/capture.js";
import { type Launch, runProcess } from "../../gate/command/subprocess.js";
import { REVIEWED_COMMIT } from "../../gate/index-guard.js";
import type { Ending } from "../../gate/results.js";
import { GIT_LOCATION_VARIABLES, hideTokens, omitEnv } from "../../system/env.js";
import type { LocalScope } from "../scope.js";

/** What git and Vinaya set for the hooks of a commit. `GIT_CONFIG_COUNT` is only ever the user's own. */
const HOOK_VARIABLES = [
  ...GIT_LOCATION_VARIABLES.filter((name) => name !== "GIT_CONFIG_COUNT"),
  ...["GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_AUTHOR_DATE", "GIT_EDITOR", "GIT_REFLOG_ACTION"],
  ...["VINAYA_HOST", "VINAYA_HOOK_INPUT", REVIEWED_COMMIT],
];
const NO_PROMPTS = { GIT_TERMINAL_PROMPT: "0", GCM_INTERACTIVE: "never", SSH_ASKPASS_REQUIRE: "never" };
/** Well within a hook's own time, so that a silent remote is a finding and does not trip the breaker. */
const PATIENCE_MS = 30_000;
const MOST_FETCHED = 500;

export interface Exchange {
  ending: Ending;
  stdout: string;
  /** What git and the hooks said, fit to be shown. */
  said: string;
}

/** Keeps the answer whole, and apart from the complaints. */
class Answer extends Capture {
  whole = "";
  readonly complaints = new Capture();

  override stdout(text: string): void {
    this.whole += text;
  }

  override stderr(text: string): void {
    this.complaints.stdout(text);
  }
}

/** In a session of its own it has no terminal, which is where ssh would ask for a passphrase. */
export async function reachOut(
  { repo, env }: LocalScope,
  args: readonly string[],
  limits: Pick<Launch, "signal" | "timeoutMs">,
): Promise<Exchange> {
  const capture = new Answer();
  const start = {
    line: ["git", ...args],
    cwd: repo.root,
    env: { ...omitEnv(env, HOOK_VARIABLES), ...NO_PROMPTS },
  };
  const ending = await runProcess({ ...start, writes: false, capture, ...limits });
  const said = hideTokens(capture.complaints.output(), env).replace(/:\/\/[^/\s]*@/g, "://");
  return { ending, stdout: capture.whole, said: said.trim() };
}

export function succeeded({ ending }: Exchange): boolean {
  return ending.kind === "exited" && ending.code === 0;
}

/** The tips of the remote's branches. `suffice` tells whether the commits that this clone has settle the question. */
export async function remoteTips(
  scope: LocalScope,
  remote: string,
  suffice: (tips: readonly string[]) => Promise<boolean>,
  signal: AbortSignal,
): Promise<Outcome<string[]>> {
  const { repo } = scope;
  const from = repo.config.get(`remote.${remote}.pushurl`) ?? remote;
  const limits = { signal, timeoutMs: PATIENCE_MS };
  const listed = await reachOut(scope, ["ls-remote", "--heads", "--", from], limits);
  if (!succeeded(listed)) return silence(listed);
  const heads = [...listed.stdout.matchAll(/^(\w+)\t(refs\/heads\/\S+)$/gm)].map(
    ([, sha = "", ref = ""]) => ({ sha, ref }),
  );
  const tips = heads.map(({ sha }) => sha);
  if (await suffice(tips)) return ok(tips);

  // Someone may have built on our commits. Only the objects are fetched, so no ref of the user's moves.
  const here = await Promise.all(tips.map((sha) => repo.objects.commitId(sha)));
  const isOurs = ({ ref }: { ref: string }): number => Number(repo.refs.has(ref));
  const wanted = heads
    .filter((_, at) => here[at] === undefined)
    .sort((one, other) => isOurs(other) - isOurs(one));
  if (wanted.length === 0) return ok(tips);
  const flags = [
    "--quiet",
    "--refmap=",
    "--no-write-fetch-head",
    "--no-tags",
    "--no-prune",
    "--no-recurse-submodules",
  ];
  const refs = wanted.slice(0, MOST_FETCHED).map(({ ref }) => ref);
  const fetched = await reachOut(scope, ["fetch", ...flags, "--no-auto-gc", "--", from, ...refs], limits);
  return succeeded(fetched) ? ok(tips) : silence(fetched);
}

function silence({ ending, said }: Exchange): Outcome<never> {
  const cause = ending.kind === "exited" ? said.split("\n", 1)[0] : "it took too long";
  return failure("unpushed", cause || "git gave no reason", "");
}
