// `vinaya commit` from the request to its ending. Each step either ends the command or adds to what is known.
import { openTree } from "../git/tree.js";
import { loadCandidatePolicy } from "../policy/load.js";
import { contextFolderOf, runsIgnoring } from "../testing/context-files.js";
import { obtainConsent } from "./consent.js";
import { runBullet } from "./evidence.js";
import { passGate } from "./gate.js";
import { readHooks } from "./hooks.js";
import { changedSince, makeCommit } from "./make.js";
import { renderParts } from "./parts.js";
import { readPosition } from "./position.js";
import { prove } from "./proof.js";
import { type Attempt, editsOf, readAttempt, setDamagedAside } from "./record.js";
import type { BadConfig, CommitRequest, Sitting, Subject } from "./request.js";
import { type Ending, ending, ownFindings } from "./result.js";
import { repeatedFailure, resumable } from "./resume.js";
import { buildReview, replacedVersions, reviewId } from "./review.js";
import { commitSettings } from "./settings.js";
import { untestedWarning } from "./untested.js";

export async function runCommit(sitting: Sitting, asked: CommitRequest): Promise<Ending | BadConfig> {
  const { repo, known } = sitting;
  const position = await readPosition(repo);
  known.branch = position.branch;
  const stored = readAttempt(repo);
  let request = asked;
  if (asked.resume) {
    const found = await resumable(repo, stored, position, { ...asked, flags: repeatedFlags(asked) });
    if (!found.ok) return ending("refused", found.problem);
    const { attempt, landed } = found.value;
    if (landed !== undefined) {
      Object.assign(known, { reviewId: attempt.reviewId, paths: attempt.entries.map(({ path }) => path) });
      return prove(repo, attempt, landed, position, { keep: asked.dryRun });
    }
    request = {
      ...asked,
      draft: asked.draft ?? { text: attempt.message },
      paths: asked.paths.length > 0 ? asked.paths : attempt.listed,
      merge: attempt.merging.length > 0,
      snapshot: asked.snapshot || attempt.snapshot,
    };
  }

  const review = await buildReview(repo, position, request);
  if (!review.ok) return ending("refused", review.problem);
  known.paths = review.value.paths;
  const { loaded } = await loadCandidatePolicy(repo.root, openTree(repo, review.value.tree));
  if (!loaded.ok) return loaded;
  const { policy } = loaded;
  const runs = await runsIgnoring(repo, review.value.tree, review.value.base, contextFolderOf(policy));
  return reviewAndCommit(sitting, request, { review: review.value, policy, runs, stored });
}

async function reviewAndCommit(sitting: Sitting, request: CommitRequest, subject: Subject): Promise<Ending> {
  const { repo, screen, known } = sitting;
  const { review, policy, stored } = subject;
  const message = messageOf(request, subject);
  const id = reviewId(review, message);
  known.reviewId = id;
  const earlier = "attempt" in stored ? stored.attempt : undefined;
  const hooks = await readHooks(repo, policy);
  const stuck = request.resume && earlier ? repeatedFailure(repo, earlier, id, hooks) : undefined;
  if (stuck !== undefined) return ending("refused", stuck.problem);

  const refusal = await passGate(sitting, request, subject, message);
  if (refusal !== undefined) return refusal;
  screen.warn(ownFindings(replacedVersions(review, earlier ? editsOf(earlier) : [])));
  if (request.dryRun) {
    screen.warn(ownFindings(untestedWarning(repo.root, subject)));
    return ending("reviewed");
  }

  const consent = await obtainConsent(repo, {
    needed: commitSettings(policy).asks && !request.merge,
    yes: request.yes,
    id,
    showReview: () => screen.review(review, message, id),
  });
  if (!consent.ok) return ending("refused", consent.problem);
  known.consent = consent.value;
  const changed = await changedSince(repo, review);
  if (changed !== undefined) return ending("refused", changed);

  if (stored.state === "damaged") screen.warn(ownFindings([setDamagedAside(repo)]));
  const attempt: Attempt = {
    ...review.position,
    reviewId: id,
    message,
    tree: review.tree,
    entries: review.edits.map(({ path, after }) => ({ path, ...after })),
    listed: review.listed,
    snapshot: request.snapshot,
  };
  const previous = request.resume ? earlier?.failure : undefined;
  return makeCommit(
    repo,
    review,
    { attempt, hooks, previous, flags: repeatedFlags(request) },
    screen.gitOutput,
  );
}

function messageOf({ draft }: CommitRequest, { policy, runs }: Subject): string {
  if (draft === undefined) throw new Error("A commit was asked for with no message.");
  if ("text" in draft) return draft.text;
  const bullets = draft.parts.fromRuns ? runs.latest.map(runBullet) : [];
  return renderParts(draft.parts, bullets, commitSettings(policy).requiredCoAuthors);
}

/** Consent is for one review, so it is not stored with the attempt. */
function repeatedFlags({ yes }: CommitRequest): string[] {
  return yes ? ["--yes"] : [];
}
