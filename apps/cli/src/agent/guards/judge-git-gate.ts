import type { GateRequest } from "../../gate/request.js";
import { runGate } from "../../gate/run-gate.js";
import { formatPushedRefs } from "../../git/push.js";
import type { Repo } from "../../git/repo.js";
import { GitError } from "../../git/run.js";
import { tryGit, withOwnIndex } from "../rehearsal/clone.js";
import type { Step } from "../rehearsal/index.js";
import { rulingsOf } from "../rulings.js";
import type { Ruling, Scene } from "../types.js";

/** The message checks' and `conflict-markers`' findings on one step. */
export async function askGate(scene: Scene, step: Step): Promise<Ruling[]> {
  const { repo, place, kind } = step;
  const request: GateRequest = {
    repo,
    env: { ...scene.env, VINAYA_HOST: "agent" },
    forge: place.forge,
    select: { kind: "among", names: ["conflict-markers"], messages: kind !== "continue" },
    stage: kind === "push" ? "pre-push" : "commit-msg",
    local: true,
    escapes: escapesIn(scene.script.comments),
  };
  if (kind !== "push") {
    request.candidate = { kind: "index", head: step.head };
    request.message = ("message" in step && step.message) || { text: "", edited: false, amending: false };
  }
  if ("refs" in step) {
    request.hookArgs = [step.remote];
    request.env = {
      ...request.env,
      VINAYA_PUSH_REFS: formatPushedRefs(step.refs),
      VINAYA_PUSH_REFS_FILE: undefined,
    };
  }
  const report = await runGate(request);
  if (report.ok) return rulingsOf(report.value);
  // Git itself refuses to go on from there, and says why.
  if (report.problem.code === "unmerged-files") return [];
  throw new GitError(report.problem);
}

function escapesIn(comments: readonly string[]): string[] {
  const heads = comments
    .flatMap((comment) => comment.split("#"))
    .map((part) => part.trim().split(/[\s:,]/, 1)[0]);
  return ["allow-wip-push", "allow-conflict-markers"].filter((name) => heads.includes(name));
}

/** The repository with all its tracked files staged, if git sees a conflict marker in one on disk. */
export async function markersOnDisk({ repo, head, doubts }: Step): Promise<Repo | undefined> {
  if (doubts.files) return undefined;
  const args = ["diff-index", "--check", head ?? repo.emptyTree, "--"];
  const { stdout } = await repo.git.attempt(args, { env: { LC_ALL: "C" } });
  if (!stdout.includes(": leftover conflict marker\n")) return undefined;
  const staged = withOwnIndex(repo);
  return (await tryGit(staged, repo.root, ["add", "--update"])) === undefined ? undefined : staged;
}
