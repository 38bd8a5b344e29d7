import { type Outcome, ok, type PushedRef } from "../../../../../checks/kit/index.js";
import { workingBranch } from "../../git/drafts.js";
import { isRebasing } from "../../git/history.js";
import { type Push, parsePushedRefs, sortPush } from "../../git/push.js";
import type { CandidateChoice } from "../../git/snapshot.js";
import { INDEX_STAGES, MOVE_STAGES } from "../../policy/stages.js";
import type { Env } from "../../system/env.js";
import { readNamedFile } from "../../system/files.js";
import type { GateRequest } from "../request.js";

/** What one run judges. */
export interface Subject {
  candidate: CandidateChoice;
  branch?: string;
  push?: Push;
  /** The ref lines that this run answers for. */
  pushed?: PushedRef[];
  /** Deletions and tags bring no content, so only the checks that read the ref lines have work. */
  refsOnly?: boolean;
  movedFrom?: string;
}

const HEAD: CandidateChoice = { kind: "commit", name: "HEAD" };

export function isPush(env: Env): boolean {
  return env.VINAYA_PUSH_REFS !== undefined || env.VINAYA_PUSH_REFS_FILE !== undefined;
}

export async function findSubjects(request: GateRequest): Promise<Outcome<Subject[]>> {
  const { repo, env, stage, candidate, hookArgs = [] } = request;
  if (candidate !== undefined && request.replay) return ok([{ candidate }]);
  const branch = env.BRANCH?.replace(/^refs\/heads\//, "") || workingBranch(repo);
  if (candidate !== undefined) return ok([{ candidate, branch }]);
  if (stage === "pre-push" && isPush(env)) return pushSubjects(request);
  if (INDEX_STAGES.includes(stage)) return ok([{ candidate: { kind: "index" }, branch }]);
  if (!MOVE_STAGES.includes(stage)) return ok([{ candidate: HEAD, branch }]);

  // Git reports a finished rebase before it clears the rebase's state away.
  const rebaseEnded = stage === "post-rewrite" && hookArgs[0] === "rebase";
  if (isRebasing(repo) && !rebaseEnded) return ok([]);
  const before =
    stage === "post-checkout" ? hookArgs[0] : rebaseEnded || stage === "post-merge" ? "ORIG_HEAD" : undefined;
  return ok([{ candidate: HEAD, branch, movedFrom: before ?? "HEAD@{1}" }]);
}

async function pushSubjects({ repo, env, hookArgs = [] }: GateRequest): Promise<Outcome<Subject[]>> {
  const file = env.VINAYA_PUSH_REFS_FILE;
  const text =
    file === undefined ? ok(env.VINAYA_PUSH_REFS ?? "") : readNamedFile(file, "VINAYA_PUSH_REFS_FILE");
  if (!text.ok) return text;
  const refs = parsePushedRefs(text.value.toString(), repo.branch);
  if (!refs.ok) return refs;
  const sorted = await sortPush(repo, refs.value);
  if (!sorted.ok) return sorted;

  const { tips, others } = sorted.value;
  const subjects = tips.map(
    ({ ref, commit }): Subject => ({
      candidate: { kind: "commit", name: commit },
      branch: ref.remoteRef.replace(/^refs\/(heads\/)?/, ""),
      push: { ref, remote: hookArgs[0] ?? "origin" },
      pushed: [ref],
    }),
  );
  const head = others.length === 0 ? undefined : await repo.objects.commitId("HEAD");
  if (head !== undefined) subjects.push({ candidate: HEAD, pushed: others, refsOnly: true, movedFrom: head });
  return ok(subjects);
}
