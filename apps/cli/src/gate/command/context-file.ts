import { type Facts, type Outcome, ok } from "../../../../../checks/kit/index.js";
import { ADDRESS_VARIABLES } from "../../forge/address.js";
import type { ResolvedCheck } from "../../policy/types.js";
import { pickEnv } from "../../system/env.js";
import { cacheInUse } from "../cache/store.js";
import { wantsAllFiles } from "../plan/check.js";
import type { Prepared } from "../plan/prepare.js";

/** The document that `VINAYA_CONTEXT` names. Where something is unknown, `null` says so. */
export interface ContextFile {
  schema: 1;
  stage: string;
  root: string;
  branch: string | null;
  base: string | null;
  head: string | null;
  /** The id of the tree being judged. */
  tree: string;
  changed: Facts["changed"] | null;
  pr?: {
    number: number | null;
    title: string | null;
    body: string;
    author: string | null;
    baseRef: string | null;
    labels: string[];
    draft: boolean;
  };
  /** For `vinaya/check` alone, and free to change with it. */
  kit: {
    repository: string;
    cache?: string;
    facts: Omit<Facts, "changed">;
    include: string[];
    exclude: string[];
    allFiles: boolean;
    forgeEnv: Record<string, string>;
  };
}

export async function contextDocument(check: ResolvedCheck, run: Prepared): Promise<Outcome<ContextFile>> {
  const { request, pullRequest, snapshot } = run;
  const [details, body] = await Promise.all([pullRequest.details(), pullRequest.body()]);
  if (!details.ok) return details;
  if (!body.ok) return body;
  const labels = await pullRequest.labels();
  if (!labels.ok) return labels;

  const { changed, ...facts } = run.facts;
  const document: ContextFile = {
    schema: 1,
    stage: facts.stage,
    root: request.repo.root,
    branch: facts.branch ?? null,
    base: facts.base?.id ?? null,
    head: facts.head ?? null,
    tree: snapshot.tree,
    changed: changed ?? null,
    kit: {
      repository: request.repo.root,
      cache: cacheInUse(request),
      facts,
      include: check.include,
      exclude: check.exclude,
      allFiles: wantsAllFiles(check, request),
      forgeEnv: pickEnv(request.env, ADDRESS_VARIABLES),
    },
  };
  if (details.value !== undefined || body.value !== undefined) {
    const { title = null, author = null, baseRef = null, draft = false } = details.value ?? {};
    const number = pullRequest.number ?? null;
    document.pr = {
      number,
      title,
      body: body.value ?? "",
      author,
      baseRef,
      labels: labels.value ?? [],
      draft,
    };
  }
  return ok(document);
}
