import type { Policy } from "../../../policy/types.js";
import type { Project } from "../../project.js";
import { commentFlag, GATE, gateChecks } from "../jobs.js";
import { type Mapping, script } from "../render.js";
import { CACHE_FOLDER } from "../setup.js";
import {
  checkout,
  keepEvents,
  newestOnly,
  PULL_REQUEST,
  READ_ONLY,
  RUNNER,
  renderWorkflow,
  setupSteps,
  UPLOAD,
} from "./steps.js";

const ENV: Mapping = {
  ...PULL_REQUEST,
  BASE_SHA: "${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}",
};
const SHARD = "${{ matrix.shard }}";

const WHY_ALWAYS =
  "The last job runs whatever became of the shards, since GitHub counts a skipped job as passed.";

export function checksWorkflow(policy: Policy, project: Project): string {
  const { runOnPush, shards, comment } = policy.ci;
  const types = [
    "opened",
    "reopened",
    "edited",
    ...(runOnPush ? ["synchronize", "labeled", "unlabeled"] : []),
  ];
  // Branch protection knows a job by its name, so that is the same with shards and without.
  const required = {
    name: GATE,
    "runs-on": RUNNER,
    permissions: comment ? { ...READ_ONLY, "pull-requests": "write" } : undefined,
  };
  const jobs =
    shards === 1
      ? { checks: { ...required, steps: wholeSteps(policy, project) } }
      : {
          shards: shardJob(policy, project),
          checks: { ...required, needs: "shards", if: "always()", steps: verdictSteps(policy, project) },
        };
  return renderWorkflow(shards === 1 ? [] : [WHY_ALWAYS], {
    name: "Vinaya",
    on: { pull_request: { types }, merge_group: null },
    permissions: READ_ONLY,
    concurrency: newestOnly("checks"),
    jobs,
  });
}

function firstSteps(policy: Policy, project: Project, cacheKey: string): Mapping[] {
  return [
    checkout({ "fetch-depth": 0 }),
    ...setupSteps(policy, project, gateChecks(policy)),
    {
      name: "Remember what has passed",
      uses: "actions/cache@v5",
      // An entry is never rewritten, so each run saves its own and starts from the newest.
      with: {
        path: CACHE_FOLDER,
        key: `${cacheKey}\${{ github.run_id }}-\${{ github.run_attempt }}`,
        "restore-keys": cacheKey,
      },
    },
  ];
}

function wholeSteps(policy: Policy, project: Project): Mapping[] {
  return [
    ...firstSteps(policy, project, "vinaya-"),
    { name: "Run the checks", run: GATE + commentFlag(policy), env: ENV },
    ...keepEvents(policy),
  ];
}

function shardJob(policy: Policy, project: Project): Mapping {
  const { shards } = policy.ci;
  return {
    name: `shard ${SHARD} of ${shards}`,
    "runs-on": RUNNER,
    strategy: { "fail-fast": false, matrix: { shard: Array.from({ length: shards }, (_, at) => at + 1) } },
    steps: [
      ...firstSteps(policy, project, `vinaya-${SHARD}-of-${shards}-`),
      {
        name: "Run this shard's checks",
        // Outside the work tree, where a pull request can plant no result.
        run: `${GATE} --shard "$SHARD/${shards}" --format json --output "$RUNNER_TEMP/vinaya-shard-$SHARD.json"`,
        env: { ...ENV, SHARD },
      },
      {
        name: "Hand over the result",
        if: "always()",
        uses: UPLOAD,
        // The name holds no attempt, since a re-run of the failed shards has to find the others' results.
        with: {
          name: `vinaya-shard-${SHARD}`,
          path: `\${{ runner.temp }}/vinaya-shard-${SHARD}.json`,
          overwrite: true,
        },
      },
      ...keepEvents(policy, `shard-${SHARD}`),
    ],
  };
}

function verdictSteps(policy: Policy, project: Project): Mapping[] {
  return [
    checkout(),
    ...setupSteps(policy, project),
    {
      name: "Fetch the shards' results",
      uses: "actions/download-artifact@v7",
      with: { pattern: "vinaya-shard-*", path: "${{ runner.temp }}/vinaya-shards", "merge-multiple": true },
    },
    {
      name: "Give the verdict",
      run: script(
        'mkdir -p "$RUNNER_TEMP/vinaya-shards"',
        `vinaya verdict "$RUNNER_TEMP/vinaya-shards"${commentFlag(policy)}`,
      ),
      env: PULL_REQUEST,
    },
    {
      // A shard that broke down in a re-run leaves the result of its earlier attempt behind.
      name: "Refuse a shard that did not finish",
      if: "needs.shards.result != 'success'",
      run: script(
        'echo "::error::A shard failed or was cancelled. See its log, and run it again."',
        "exit 1",
      ),
    },
  ];
}
