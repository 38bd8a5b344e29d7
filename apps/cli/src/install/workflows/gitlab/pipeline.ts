import type { Policy } from "../../../policy/types.js";
import type { Project } from "../../project.js";
import {
  byJobKey,
  commandFor,
  commentFlag,
  GATE,
  type Jobs,
  MEMORY_MERGED,
  SCHEDULED_AUDITS,
} from "../jobs.js";
import { GITLAB_PATH } from "../paths.js";
import { type Mapping, renderYaml } from "../render.js";
import { CACHE_FOLDER } from "../setup.js";
import { jobTemplate, REPORTS, TEMPLATE } from "./template.js";

const HEADING = [
  "GitLab runs this once .gitlab-ci.yml has:",
  `  include: [{ local: ${GITLAB_PATH} }]`,
  `To change the stage, image or tags of all of these jobs, set them there under the key ${TEMPLATE}.`,
];

const MERGE_REQUEST = { if: '$CI_PIPELINE_SOURCE == "merge_request_event"' };
const FORMATS = { junit: `${REPORTS}/junit.xml`, codequality: `${REPORTS}/codequality.json` };
const SHARDS = `${REPORTS}/shards`;
const ARTIFACTS = { when: "always", paths: [`${REPORTS}/`] };

export function gitlabPipeline(policy: Policy, project: Project, jobs: Jobs): string {
  const own = byJobKey([...jobs.bodyChecks, ...(jobs.review ? [jobs.review] : [])]).map(([key, check]) => [
    `vinaya-${key}`,
    { ...job([MERGE_REQUEST]), interruptible: true, script: [commandFor(check)] },
  ]);
  return renderYaml(HEADING, {
    [TEMPLATE]: jobTemplate(policy, project),
    ...(jobs.checks && checkJobs(policy)),
    ...Object.fromEntries(own),
    "vinaya-direct-push": jobs.directPush
      ? audit("push", 'vinaya audit direct-push --sha "$CI_COMMIT_SHA"')
      : undefined,
    "vinaya-memory-merged": jobs.memoryMerged
      ? audit("push", `BEFORE="$CI_COMMIT_BEFORE_SHA"; BRANCH="$CI_COMMIT_BRANCH" ${MEMORY_MERGED}`)
      : undefined,
    "vinaya-audits": jobs.scheduledAudits
      ? { ...audit("schedule", SCHEDULED_AUDITS), resource_group: "vinaya-audits" }
      : undefined,
  });
}

function job(rules: Mapping[]): Mapping {
  return { extends: TEMPLATE, rules };
}

function checkJobs(policy: Policy): Mapping {
  const { shards } = policy.ci;
  const cached = (share: string): Mapping => ({
    ...job([MERGE_REQUEST]),
    interruptible: true,
    cache: { key: `vinaya-$CI_MERGE_REQUEST_IID${share}`, paths: [`${CACHE_FOLDER}/`], when: "always" },
  });
  const flags = Object.entries(FORMATS).map(([format, file]) => ` --format ${format} --output ${file}`);
  const reporting = (command: string): Mapping => ({
    script: [command + flags.join("") + commentFlag(policy)],
    artifacts: { ...ARTIFACTS, reports: FORMATS },
  });
  if (shards === 1) return { "vinaya-checks": { ...cached(""), ...reporting(GATE) } };
  const share = `--shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --format json --output "${SHARDS}/$CI_NODE_INDEX.json"`;
  return {
    "vinaya-shard": {
      ...cached(`-$CI_NODE_INDEX-of-${shards}`),
      parallel: shards,
      script: [`${GATE} ${share}`],
      artifacts: ARTIFACTS,
    },
    "vinaya-checks": {
      ...job([{ ...MERGE_REQUEST, when: "always" }]),
      interruptible: true,
      needs: ["vinaya-shard"],
      ...reporting(`mkdir -p ${SHARDS} && vinaya verdict ${SHARDS}`),
    },
  };
}

/** `web` is a pipeline that someone started by hand. */
function audit(source: string, command: string): Mapping {
  const started = `($CI_PIPELINE_SOURCE == "${source}" || $CI_PIPELINE_SOURCE == "web")`;
  return {
    ...job([{ if: `$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && ${started}` }]),
    interruptible: false,
    script: [command],
  };
}
