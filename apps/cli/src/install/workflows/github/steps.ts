// What the workflows for GitHub Actions share.
import { posix } from "node:path";
import { shellWord } from "../../../../../../checks/kit/index.js";
import type { Policy, ResolvedCheck } from "../../../policy/types.js";
import type { Project } from "../../project.js";
import { type Mapping, type Remark, renderYaml, script } from "../render.js";
import { DEFAULT_NODE, EVENTS_FOLDER, installCommands, NO_SETUP, needsRuff, YARN_LINKER } from "../setup.js";

export const RUNNER = "ubuntu-latest";
export const UPLOAD = "actions/upload-artifact@v6";
export const READ_ONLY: Mapping = { contents: "read", "pull-requests": "read", issues: "read" };
export const TOKEN: Mapping = { GH_TOKEN: "${{ github.token }}" };

/** No body and no labels: a re-run replays the old event, so Vinaya fetches them. */
export const PULL_REQUEST: Mapping = {
  ...TOKEN,
  PR_NUMBER: "${{ github.event.pull_request.number }}",
  BRANCH: "${{ github.head_ref || github.event.merge_group.head_ref }}",
};

const TAGS = [
  "Actions are named by their major tag, so they get fixes without a new Vinaya (unpinned-uses).",
  "To pin them to commits, delete the two marker lines, which makes this file yours.",
];

const ESCAPED = "${{ '${{' }}";
const WHY_ESCAPED =
  "What would start an expression in the config's text is escaped, to stay text (obfuscation).";

/** `waived` names the audit of zizmor, the workflow linter, that a line is an exception to. The heading says why. */
export function renderWorkflow(heading: readonly string[], workflow: Mapping, waived?: Remark): string {
  const escapes = JSON.stringify(workflow).includes(ESCAPED) ? [WHY_ESCAPED] : [];
  return renderYaml([...heading, ...escapes, ...TAGS], workflow, (key, text) => {
    const audits = [
      key === "uses" && "unpinned-uses",
      text.includes(ESCAPED) && "obfuscation",
      waived?.(key, text),
    ].filter(Boolean);
    return audits.length > 0 ? `zizmor: ignore[${audits.join(",")}]` : undefined;
  });
}

/** GitHub evaluates `${{` wherever it stands, so in a user's text it becomes an expression for itself. */
export function literal(text: string): string {
  return text.replaceAll("${{", () => ESCAPED);
}

/** A newer run for the same pull request, or the same entry of a merge queue, cancels the older one. */
export function newestOnly(workflow: string): Mapping {
  return {
    group: `vinaya-${workflow}-\${{ github.event.pull_request.number || github.ref }}`,
    "cancel-in-progress": true,
  };
}

export function checkout(inputs: Mapping = {}): Mapping {
  return { uses: "actions/checkout@v6", with: { ...inputs, "persist-credentials": false } };
}

/** Installs Vinaya, and the tools of the checks that the job runs. It restores no cache. */
export function setupSteps(
  policy: Policy,
  project: Project,
  checks: readonly ResolvedCheck[] = [],
): Mapping[] {
  const { nodeVersionFile, packageManager } = project;
  const version = nodeVersionFile
    ? { "node-version-file": nodeVersionFile }
    : { "node-version": DEFAULT_NODE };
  return [
    { uses: "actions/setup-node@v6", with: { ...version, "package-manager-cache": false } },
    ...(packageManager === "bun" ? [{ uses: "oven-sh/setup-bun@v2", with: { "no-cache": true } }] : []),
    ...(needsRuff(policy, checks) ? [{ uses: "astral-sh/ruff-action@v3", with: { args: "--version" } }] : []),
    { name: "Install Vinaya and the checks' tools", run: script(...setupLines(policy, project)) },
    {
      name: "Put the project's tools on PATH",
      run: 'echo "$GITHUB_WORKSPACE/node_modules/.bin" >> "$GITHUB_PATH"',
    },
  ];
}

function setupLines({ ci }: Policy, project: Project): string[] {
  if (ci.setup !== undefined) return [literal(ci.setup)];
  if (!project.dependsOnVinaya)
    return [`echo ${shellWord(`::error::${NO_SETUP.message} ${NO_SETUP.hint}`)}`, "exit 1"];
  const linker = project.packageManager === "yarn" ? [`echo ${YARN_LINKER} >> "$GITHUB_ENV"`] : [];
  return [...installCommands(project), ...linker];
}

/** `job` tells apart the artifacts of a workflow that has several jobs. */
export function keepEvents({ logs }: Policy, job?: string): Mapping[] {
  if (logs === false) return [];
  const folder = posix.normalize(`${logs.folder ?? EVENTS_FOLDER}/`);
  // The action takes one pattern a line, and none that climbs out of the workspace.
  if (/^\.\.\/|[\r\n]/.test(folder)) return [];
  const pattern = literal(folder.replace(/^\.\//, "").replace(/[*?[]/g, "[$&]"));
  const inputs = {
    name: `vinaya-events-${job === undefined ? "" : `${job}-`}\${{ github.run_attempt }}`,
    path: `${posix.isAbsolute(folder) ? "" : "${{ github.workspace }}/"}${pattern}*.ndjson`,
    "include-hidden-files": true,
    "if-no-files-found": "ignore",
  };
  return [{ name: "Keep the events", if: "always()", uses: UPLOAD, with: inputs }];
}
