// Whether the project's own pipeline takes in the generated one. Vinaya never edits it.
import { posix } from "node:path";
import { parseAllDocuments } from "yaml";
import { type Fields, isFields, stringsOf } from "../../../../../../checks/formats/json.js";
import { cleanText, globMatcher, type Problem } from "../../../../../../checks/kit/index.js";
import type { Repo } from "../../../git/repo.js";
import { readEditable } from "../../tree-files.js";
import { GITLAB_PATH } from "../paths.js";
import { STAGE, TEMPLATE } from "./template.js";

export const ROOT_PIPELINE = ".gitlab-ci.yml";
/** GitLab's own limit. */
const MOST_INCLUDES = 150;

interface Pipeline {
  path: string;
  data: Fields;
}

/** The file that includes Vinaya's. */
export function includerOf(repo: Repo): string | undefined {
  return pipelineFiles(repo).find(includesOurs)?.path;
}

export function inclusionFault(repo: Repo): Problem | undefined {
  const files = pipelineFiles(repo);
  if (!files.some(includesOurs)) {
    return {
      code: "pipeline-not-included",
      message: `${ROOT_PIPELINE} does not include ${GITLAB_PATH}, so GitLab runs none of Vinaya's jobs.`,
      hint: `Put this in ${ROOT_PIPELINE}, or add the entry to its include:\ninclude:\n  - local: ${GITLAB_PATH}`,
    };
  }
  const first = (of: (data: Fields) => unknown): unknown =>
    files.map(({ data }) => of(data)).find((value) => value !== undefined);
  const stages = stringsOf(first((data) => data.stages));
  const stage = String(first(({ [TEMPLATE]: own }) => (isFields(own) ? own.stage : undefined)) ?? STAGE);
  if (stages === undefined || [...stages, ".pre", ".post"].includes(stage)) return undefined;
  return {
    code: "pipeline-stage-missing",
    message: `Vinaya's jobs are in the stage ${stage}, which the pipeline's stages lack, so GitLab refuses the pipeline.`,
    hint: `Add ${stage} to stages, or name another stage in ${ROOT_PIPELINE}:\n${TEMPLATE}:\n  stage: ${stages[0] ?? "<stage>"}`,
  };
}

function includesOurs({ data }: Pipeline): boolean {
  return localIncludes(data).some((path) =>
    globMatcher([`/${path.replace(/\*\*(?=[^/])/g, "**/*")}`])(GITLAB_PATH),
  );
}

/** The root file and those that it names, nearest first. */
function pipelineFiles(repo: Repo): Pipeline[] {
  const paths = new Set([ROOT_PIPELINE]);
  const files: Pipeline[] = [];
  for (const path of paths) {
    const text = readEditable(repo, path);
    if (!text.ok || text.value === undefined || path === GITLAB_PATH) continue;
    const data = settingsIn(cleanText(text.value));
    files.push({ path, data });
    for (const next of localIncludes(data)) if (paths.size <= MOST_INCLUDES) paths.add(next);
  }
  return files;
}

/** A `spec:` header may come first, as a document of its own. GitLab allows a key twice, and tags of its own. */
function settingsIn(text: string): Fields {
  try {
    const data = parseAllDocuments(text, { uniqueKeys: false, logLevel: "silent" })
      .at(-1)
      ?.toJS({ maxAliasCount: -1 });
    return isFields(data) ? data : {};
  } catch {
    return {};
  }
}

function localIncludes({ include }: Fields): string[] {
  return [include].flat().flatMap((entry) => {
    const path = isFields(entry) ? entry.local : entry;
    return typeof path === "string" && !path.includes("://") ? posix.normalize(`/${path}`).slice(1) : [];
  });
}
