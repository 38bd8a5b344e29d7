import { withLf } from "../../../../checks/formats/body/line-ends.js";
import {
  briefComment,
  isInForce,
  nextVersion,
  postedBriefs,
} from "../../../../checks/formats/frozen-brief.js";
import { failure, type Issue, type Outcome, ok } from "../../../../checks/kit/index.js";
import type { ForgeClient } from "../forge/port.js";
import { type BodyFlags, givenBody, sendable } from "../write/body.js";
import { type Clone, openClone } from "../write/clone.js";
import { findIssue } from "../write/find.js";
import { validateBrief } from "../write/issue/judge.js";
import { mayGoOn, printResult, type WriteResult } from "../write/result.js";
import { inRepo } from "./in-repo.js";

interface BriefFlags extends BodyFlags {
  validateOnly?: boolean;
  json?: boolean;
}

export function issueBrief(number: number, flags: BriefFlags): Promise<number> {
  return inRepo(flags.json === true, async (repo, forge) =>
    printResult(await freeze(await openClone(repo, forge), number, flags), flags.json),
  );
}

async function freeze(clone: Clone, number: number, flags: BriefFlags): Promise<WriteResult> {
  const brief = await readBrief(clone, flags);
  if (!brief.ok) return brief;
  const issue = await findIssue(clone, number);
  if (!issue.ok) return issue;
  // Anyone may check a brief that a principal is to freeze.
  if (flags.validateOnly) return validateBrief(clone, issue.value, brief.value);
  const principals = await principalsIfOne(clone.forge);
  if (!principals.ok) return principals;

  const judged = await validateBrief(clone, issue.value, brief.value);
  if (!mayGoOn(judged)) return judged;
  const sent = await post(clone.forge, issue.value, brief.value, principals.value);
  return { ...judged, ...sent, notes: [...(judged.notes ?? []), ...(sent.notes ?? [])] };
}

/** The text goes below a header, where a BOM would be a stray character. */
async function readBrief(clone: Clone, flags: BriefFlags): Promise<Outcome<string>> {
  const given = await givenBody(flags);
  if (!given.ok) return given;
  const brief = withLf(given.value ?? "");
  if (brief.trim() === "")
    return failure("usage", "There is no brief.", "Give it with --body-file or --body.");
  const hint = "That count includes the header of a frozen brief. Move bulk into a file, and link to it.";
  const fitting = await sendable(clone.forge, await briefComment(brief, 999), hint);
  return fitting.ok ? ok(brief) : fitting;
}

/** The principals, provided that the user is one of them. */
async function principalsIfOne(forge: ForgeClient): Promise<Outcome<string[]>> {
  const [principals, viewer] = await Promise.all([forge.principals(), forge.viewer()]);
  if (!principals.ok) return principals;
  if (principals.value.length === 0) {
    return failure(
      "brief-no-principals",
      "The config on the default branch names no principals, so nobody can freeze a brief.",
      "List the trusted logins under `principals` in vinaya.config.yaml, and merge that into the default branch.",
    );
  }
  if (!viewer.ok) return viewer;
  if (principals.value.includes(viewer.value.toLowerCase())) return principals;
  return failure(
    "brief-not-principal",
    `Only a principal can freeze a brief, and ${viewer.value} is none. The principals are: ${principals.value.join(", ")}.`,
    "Ask one of them to run this command. To check the brief without posting it, add --validate-only.",
  );
}

async function post(
  forge: ForgeClient,
  { number, url }: Issue,
  brief: string,
  principals: readonly string[],
): Promise<WriteResult> {
  const comments = await forge.issueComments(number);
  if (!comments.ok) return comments;
  const posted = postedBriefs(comments.value);
  if (await isInForce(brief, posted, principals))
    return { url, notes: ["This brief is already in force, so nothing was posted."] };
  const version = nextVersion(posted, principals);
  const sent = await forge.postComment({ on: "issue", number }, await briefComment(brief, version));
  return sent.ok ? { written: true, url, notes: [`Version ${version} of the brief is now in force.`] } : sent;
}
