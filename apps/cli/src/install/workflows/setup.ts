// How a CI job gets Vinaya and the checks' tools.
import type { Problem } from "../../../../../checks/kit/index.js";
import type { Policy, ResolvedCheck } from "../../policy/types.js";
import { RUFF } from "../detect/ruff.js";
import type { PackageManager, Project } from "../project.js";

export const DEFAULT_NODE = 22;
export const CACHE_FOLDER = ".git/vinaya/cache";
export const EVENTS_FOLDER = ".git/vinaya/events";

/** Plug'n'Play would leave no node_modules/.bin. `yarn run` has to be told so too. */
export const YARN_LINKER = "YARN_NODE_LINKER=node-modules";

export const NO_SETUP: Problem = {
  code: "ci-setup-missing",
  message: "The CI job has no way to install Vinaya, so it fails.",
  hint: "Set ci.setup in the config to commands that install it, such as npm install --global --install-links <git URL or tarball>, or add it to package.json. Then run: vinaya upgrade",
};

/** The commands that install a project, and the flag that holds each to its lockfile. */
const INSTALL: Readonly<Record<PackageManager, { locked: string; unlocked: string }>> = {
  npm: { locked: "npm ci", unlocked: "npm install" },
  pnpm: { locked: "pnpm install --frozen-lockfile", unlocked: "pnpm install" },
  "yarn-classic": { locked: "yarn install --frozen-lockfile", unlocked: "yarn install" },
  yarn: {
    locked: `${YARN_LINKER} yarn install --immutable`,
    unlocked: `${YARN_LINKER} yarn install --no-immutable`,
  },
  bun: { locked: "bun install --frozen-lockfile", unlocked: "bun install" },
};

export function installCommands({ packageManager, lockfile }: Project): string[] {
  const install = INSTALL[packageManager][lockfile === undefined ? "unlocked" : "locked"];
  return packageManager === "npm" || packageManager === "bun" ? [install] : ["corepack enable", install];
}

/** Whether one of these checks starts Ruff, and `ci.setup` does not see to it. */
export function needsRuff({ ci }: Policy, checks: readonly ResolvedCheck[]): boolean {
  if (/\bruff\b/.test(ci.setup ?? "")) return false;
  return checks.some(({ work }) => work.kind === "command" && work.words[0] === RUFF.program);
}
