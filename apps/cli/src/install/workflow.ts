import { posix } from "node:path";
import { stringify } from "yaml";
import { type Problem, shellWord } from "../../../../checks/kit/index.js";
import template from "../../../../config/templates/checks-workflow.tpl";
import { indent } from "../output/text.js";
import type { Policy } from "../policy/types.js";
import { RUFF, VENV_RUFF } from "./detect/ruff.js";
import type { PackageManager, Project } from "./project.js";
import { fill } from "./template.js";

export const WORKFLOW_PATH = ".github/workflows/vinaya-checks.yml";

const GATE = "vinaya check --all --diff-only";

type Step = Record<string, unknown>;

/** The commands that install a project, and the flag that holds each to its lockfile. */
const INSTALL: Readonly<Record<PackageManager, { locked: string; unlocked: string }>> = {
  npm: { locked: "npm ci", unlocked: "npm install" },
  pnpm: { locked: "pnpm install --frozen-lockfile", unlocked: "pnpm install" },
  "yarn-classic": { locked: "yarn install --frozen-lockfile", unlocked: "yarn install" },
  // Plug'n'Play would leave no node_modules/.bin.
  yarn: {
    locked: "YARN_NODE_LINKER=node-modules yarn install --immutable",
    unlocked: "YARN_NODE_LINKER=node-modules yarn install --no-immutable",
  },
  bun: { locked: "bun install --frozen-lockfile", unlocked: "bun install" },
};

/** `yarn run` looks for the kind of install that its settings name. */
const KEEP_LINKER = 'echo YARN_NODE_LINKER=node-modules >> "$GITHUB_ENV"';

const LINK_RUFF: Step = {
  name: "Put Ruff where the checks look for it",
  run: `mkdir -p ${posix.dirname(VENV_RUFF)}\ntest -e ${VENV_RUFF} || ln -s "$(command -v ruff)" ${VENV_RUFF}\n`,
};

const NO_SETUP: Problem = {
  code: "ci-setup-missing",
  message: "The CI job has no way to install Vinaya, so it fails.",
  hint: "Set ci.setup in the config to commands that install it, or add it to package.json from its git URL or tarball. Then run: vinaya upgrade",
};

export function wantsWorkflow(policy: Policy): boolean {
  return policy.ci.workflows.includes("checks");
}

export function setupFault(policy: Policy, project: Project): Problem | undefined {
  return wantsWorkflow(policy) && policy.ci.setup === undefined && !project.dependsOnVinaya
    ? NO_SETUP
    : undefined;
}

export function workflowBody(policy: Policy, project: Project): string {
  const { runOnPush } = policy.ci;
  const types = [
    "opened",
    "reopened",
    "edited",
    ...(runOnPush ? ["synchronize", "labeled", "unlabeled"] : []),
  ];
  const triggers = [
    "pull_request:",
    `  types: [${types.join(", ")}]`,
    ...(runOnPush ? ["merge_group:"] : []),
  ];
  const filled = fill(template, {
    GATE,
    TRIGGERS: indent(triggers.join("\n"), "  "),
    SETUP: asYaml(setupSteps(policy, project)),
    UPLOAD: asYaml(uploadSteps(policy.logs)),
  });
  return `${filled.trimEnd()}\n`;
}

function asYaml(steps: Step[]): string {
  return steps.length === 0 ? "" : indent(stringify(steps, { lineWidth: 0 }).trimEnd(), "      ");
}

/** GitHub evaluates `${{` wherever it stands, so in a user's text it becomes an expression for itself. */
function literal(text: string): string {
  return text.replaceAll("${{", () => "${{ '${{' }}");
}

function setupSteps(policy: Policy, project: Project): Step[] {
  const { nodeVersionFile, packageManager } = project;
  const version = nodeVersionFile ? { "node-version-file": nodeVersionFile } : { "node-version": 22 };
  const programs = policy.checks
    .filter(({ stages }) => stages.includes("ci"))
    .map(({ work }) => (work.kind === "command" ? work.words[0] : undefined));
  const needsRuff =
    (programs.includes(RUFF.program) || programs.includes(VENV_RUFF)) &&
    !/\bruff\b/.test(policy.ci.setup ?? "");
  return [
    { uses: "actions/setup-node@v6", with: { ...version, "package-manager-cache": false } },
    ...(packageManager === "bun" ? [{ uses: "oven-sh/setup-bun@v2" }] : []),
    ...(needsRuff ? [{ uses: "astral-sh/ruff-action@v3", with: { args: "--version" } }] : []),
    { name: "Install Vinaya and the checks' tools", run: `${setupScript(policy, project).trim()}\n` },
    ...(needsRuff && programs.includes(VENV_RUFF) ? [LINK_RUFF] : []),
    {
      name: "Put the project's tools on PATH",
      run: 'echo "$GITHUB_WORKSPACE/node_modules/.bin" >> "$GITHUB_PATH"',
    },
    {
      name: "Remember what has passed",
      uses: "actions/cache@v5",
      // An entry is never rewritten, so each run saves its own and starts from the newest.
      with: {
        path: ".git/vinaya/cache",
        key: "vinaya-${{ github.run_id }}-${{ github.run_attempt }}",
        "restore-keys": "vinaya-",
      },
    },
  ];
}

function setupScript(policy: Policy, { dependsOnVinaya, packageManager, lockfile }: Project): string {
  if (policy.ci.setup !== undefined) return literal(policy.ci.setup);
  if (!dependsOnVinaya) return `echo ${shellWord(`::error::${NO_SETUP.message} ${NO_SETUP.hint}`)}\nexit 1`;
  const install = INSTALL[packageManager][lockfile === undefined ? "unlocked" : "locked"];
  if (packageManager === "npm" || packageManager === "bun") return install;
  return ["corepack enable", install, ...(packageManager === "yarn" ? [KEEP_LINKER] : [])].join("\n");
}

function uploadSteps(logs: Policy["logs"]): Step[] {
  if (logs === false) return [];
  const folder = posix.normalize(`${logs.folder ?? ".git/vinaya/events"}/`);
  // The action takes one pattern a line, and none that climbs out of the workspace.
  if (/^\.\.\/|[\r\n]/.test(folder)) return [];
  const pattern = literal(folder.replace(/^\.\//, "").replace(/[*?[]/g, "[$&]"));
  const inputs = {
    name: "vinaya-events-${{ github.run_attempt }}",
    path: `${posix.isAbsolute(folder) ? "" : "${{ github.workspace }}/"}${pattern}*.ndjson`,
    "include-hidden-files": true,
    "if-no-files-found": "ignore",
  };
  return [{ name: "Keep the events", if: "always()", uses: "actions/upload-artifact@v6", with: inputs }];
}
