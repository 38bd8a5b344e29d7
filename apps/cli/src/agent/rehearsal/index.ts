// Follows a command's calls on a stand-in for each repository, to learn what its commits and pushes would be.

import { existsSync, realpathSync } from "node:fs";
import type { GateRequest } from "../../gate/request.js";
import { storedMessage } from "../../git/message.js";
import { readOptions } from "../../git/options.js";
import type { Repo } from "../../git/repo.js";
import { GitError } from "../../git/run.js";
import { isReadOnly } from "../git-effects.js";
import type { Call, GitCall } from "../shell/types.js";
import type { Scene, Workplace } from "../types.js";
import { type Clone, cloneOf, doubt } from "./clone.js";
import { isRetry, standIn } from "./commit.js";
import { noteGit, noteProgram } from "./effects.js";
import { type Draft, draftOf, writingOf } from "./message.js";
import { type Sending, sendingOf } from "./push.js";
import { indexToCommit, replayStaging } from "./staging.js";

/** `repo` is as the call would find it. `doubts.index` says why its files may turn out otherwise. */
export type Step = { git: GitCall; place: Workplace } & Pick<
  Clone,
  "repo" | "head" | "doubts" | "hasCommitted"
> &
  (
    | { kind: "commit"; draft: Draft; message?: GateRequest["message"]; amends: boolean }
    | { kind: "continue" }
    | ({ kind: "push" } & Sending)
  );

interface Rehearsal {
  steps: Step[];
  /** The commits and pushes whose repository is not known. */
  elsewhere: GitCall[];
}

export interface PlannedCommit {
  git: GitCall;
  place: Workplace;
  /** As git would store it. Absent when the command does not tell. */
  message?: string;
  amends: boolean;
}

const rehearsals = new WeakMap<Scene["script"], Promise<Rehearsal>>();

export function rehearse(scene: Scene): Promise<Rehearsal> {
  const rehearsal = rehearsals.get(scene.script) ?? follow(scene);
  rehearsals.set(scene.script, rehearsal);
  return rehearsal;
}

/** The commits that the command would make, in order. */
export async function plannedCommits(scene: Scene): Promise<PlannedCommit[]> {
  return (await rehearse(scene)).steps.flatMap((step) => {
    if (step.kind !== "commit") return [];
    const { git, place, repo, message, amends } = step;
    return [{ git, place, amends, message: message && storedMessage(repo, message.text, message).text }];
  });
}

function kindOf(git: GitCall): Step["kind"] | undefined {
  const { subcommand } = git;
  if (subcommand === "commit" || subcommand === "push") return isReadOnly(git) ? undefined : subcommand;
  if (!/^(merge|rebase|cherry-pick|revert|am)$/.test(subcommand)) return undefined;
  return ["continue", "resolved"].some(readOptions(git).has) ? "continue" : undefined;
}

async function follow(scene: Scene): Promise<Rehearsal> {
  const { calls, gitCalls } = scene.script;
  const rehearsal: Rehearsal = { steps: [], elsewhere: [] };
  const last = gitCalls.findLast(kindOf);
  if (last === undefined) return rehearsal;
  const gitCallOf = new Map(gitCalls.map((git) => [git.call, git]));
  const clones = new Map<string, Clone>();
  const earlier: Call[] = [];
  let lost: string | undefined;
  const made = new Set<string | undefined>();

  for (const call of calls.slice(0, calls.indexOf(last.call) + 1)) {
    const git = gitCallOf.get(call);
    if (git && !isReadOnly(git)) {
      if (git.subcommand === "init") made.add(git.cwd);
      const isThere = git.cwd !== undefined && !git.isRedirected && !made.has(git.cwd) && existsSync(git.cwd);
      const cwd = isThere && git.cwd ? realpathSync(git.cwd) : undefined;
      const found = cwd === undefined ? undefined : await scene.at(git.cwd ?? cwd);
      if (found?.ok === false) throw new GitError(found.problem);
      if (found === undefined) {
        if (kindOf(git)) rehearsal.elsewhere.push(git);
        if (git.cwd === undefined || git.isRedirected) lost ??= `git ${git.subcommand}`;
      } else if (found.value && cwd) {
        const place = found.value;
        const isNew = !clones.has(place.repo.root);
        const clone = clones.get(place.repo.root) ?? (await cloneOf(place.repo));
        clones.set(place.repo.root, clone);
        if (isNew) for (const each of earlier) noteProgram(clone, each);
        if (lost) doubt(clone, lost, "files", "index", "head");
        const step = await take(clone, { git, place, cwd, earlier }, git === last);
        if (step) rehearsal.steps.push(step);
      }
    }
    for (const clone of clones.values()) noteProgram(clone, call);
    earlier.push(call);
  }
  return rehearsal;
}

async function take(
  clone: Clone,
  { git, place, cwd, earlier }: { git: GitCall; place: Workplace; cwd: string; earlier: readonly Call[] },
  isLast: boolean,
): Promise<Step | undefined> {
  const given = readOptions(git);
  const kind = kindOf(git);
  const repo = withSettings(kind === "commit" ? await indexToCommit(clone, cwd, given) : clone.repo, git);
  const seen = {
    git,
    place,
    repo,
    head: clone.head,
    hasCommitted: clone.hasCommitted,
    doubts: { ...clone.doubts },
  };
  if (kind === "push") return { ...seen, kind, ...(await sendingOf(clone, repo, given)) };
  if (kind === "commit") {
    const amends = given.has("amend");
    const draft = await draftOf({ clone, repo, git, cwd, given, earlier });
    const message =
      draft.kind === "text" ? { ...writingOf(given), text: draft.text, amending: amends } : undefined;
    if (!amends && !given.has("allow-empty") && (await isRetry(clone, repo))) {
      seen.doubts.index ??= "whether the earlier git commit succeeds";
    } else if (!isLast) await standIn(clone, repo, message);
    return { ...seen, kind, draft, message, amends };
  }
  if (/^(add|rm|mv)$/.test(git.subcommand)) await replayStaging(clone, git.subcommand, cwd, given);
  else noteGit(clone, git);
  return kind && { ...seen, kind };
}

function withSettings(repo: Repo, { settings }: GitCall): Repo {
  const own = Object.entries(settings).flatMap(([key, { text, known }]) =>
    known ? [[key, text] as const] : [],
  );
  return own.length === 0 ? repo : { ...repo, config: new Map([...repo.config, ...own]) };
}
