import { posix } from "node:path";
import { adviceFor, gitOn, pathWord } from "../../../core/shared/advice.js";
import { UNKNOWN_CHANGES_CODES, unknownChanges } from "../../../core/shared/unknown-changes.js";
import { type Fields, parseJsonObject } from "../../../formats/json.js";
import type { PackageManager } from "../../../formats/lockfiles.js";
import {
  type BuiltinCheck,
  type Candidate,
  type Change,
  type CheckContext,
  cleanText,
  defineCheck,
  type Finding,
  isRegularFile,
  shortList,
} from "../../../kit/index.js";
import { ENV, hasNewContent, TIMEOUT_MS } from "../files.js";
import { type Lockfile, rootFinder } from "./governing.js";
import { changesDependencies, type Demand, demandOf, type Edit } from "./recorded.js";

type Code = "lockfile-stale" | "lockfile-unjudged";

const INSTALL: Readonly<Record<PackageManager, string>> = {
  npm: "npm install",
  pnpm: "pnpm install",
  yarn: "yarn install",
  "yarn-classic": "yarn install",
  bun: "bun install",
};

export const lockfileSync: BuiltinCheck = defineCheck({
  name: "lockfile-sync",
  summary: "Refuses a change to the dependencies in a `package.json` that leaves its lockfile as it was.",
  why: "A frozen install then fails in CI, and everyone else gets a changed lockfile at their next install.",
  details: `It compares \`dependencies\`, \`devDependencies\`, \`optionalDependencies\` and \`peerDependencies\` with the base. Their order does not count, and neither do overrides.

A \`package.json\` is governed by the tracked lockfile of npm, pnpm, Yarn or Bun in its own folder, or in a folder above whose \`workspaces\` or \`pnpm-workspace.yaml\` names it. Any other, such as a fixture's, is left alone. Where a folder has several lockfiles, \`packageManager\` picks one, or else a change to any will do.

It asks only for what the lockfile records. Yarn does not record a move to \`devDependencies\`, nor pnpm the range of a peer that is also installed. Yarn 1 records neither peers nor the workspace's own packages, and each range only once.

It sees that the lockfile changed, and not that it is right: keep a frozen install in CI. It needs a change to compare, so \`--all-files\` adds nothing.`,
  codes: {
    "lockfile-stale": {
      meaning: "The dependencies of a package changed, and the lockfile that governs it did not.",
      cure: "Install with the project's package manager, and stage the lockfile.",
    },
    "lockfile-unjudged": {
      meaning:
        "A warning: a `package.json` or `pnpm-workspace.yaml` does not parse, so nothing was compared.",
      cure: "Correct its syntax.",
    },
    ...UNKNOWN_CHANGES_CODES,
  },
  env: ENV,
  timeoutMs: TIMEOUT_MS,
  async run(context) {
    if (context.changed === undefined) return [unknownChanges];
    const manifests = context.changed.filter(
      (change) => isManifest(change.path) && hasNewContent(change) && context.selects(change.path),
    );
    const edits = await Promise.all(manifests.map((change) => editOf(context, change)));
    const open = edits.filter((edit) => !("after" in edit) || changesDependencies(edit));
    return open.length === 0 ? [] : judge(context, open);
  },
});

function isManifest(path: string): boolean {
  return posix.basename(path) === "package.json";
}

/** Gives only the path when one side does not parse. */
async function editOf(candidate: Candidate, change: Change): Promise<Edit | { path: string }> {
  const { path, oldPath = path, mode, oldMode = "", blob, oldBlob } = change;
  const read = async (id: string | undefined, counts: boolean): Promise<Fields | undefined> => {
    if (id === undefined || !counts) return {};
    const parsed = parseJsonObject(cleanText(await candidate.blob(id)), path, "lockfile-unjudged");
    return parsed.ok ? parsed.value : undefined;
  };
  const [before, after] = await Promise.all([
    read(oldBlob, isManifest(oldPath) && isRegularFile({ mode: oldMode })),
    read(blob, isRegularFile({ mode })),
  ]);
  return before && after ? { path, before, after } : { path };
}

async function judge(
  context: CheckContext<unknown>,
  edits: readonly (Edit | { path: string })[],
): Promise<Finding<Code>[]> {
  const rootsOf = await rootFinder(context);
  const rewritten = new Set(context.whole.changed?.filter(hasNewContent).map(({ path }) => path));
  const demands = new Map<Lockfile, Promise<Demand>>();

  const findings = edits.map(async (edit): Promise<Finding<Code>[]> => {
    const roots = await rootsOf(edit.path);
    if (!roots.ok) return [unjudged(edit.path)];
    const [root] = roots.value;
    const lockfiles = roots.value.flatMap((each) => each.lockfiles);
    const [lockfile] = lockfiles;
    if (!root || !lockfile || lockfiles.some(({ path }) => rewritten.has(path))) return [];
    if (!("after" in edit)) return [unjudged(edit.path)];

    const demand = demands.get(lockfile) ?? demandOf(context, root, lockfile);
    demands.set(lockfile, demand);
    const names = (await demand)(edit);
    if (names.length === 0) return [];
    const install = INSTALL[lockfile.manager];
    const steps = [
      root.dir === "." ? install : `(cd ${pathWord(root.dir)} && ${install})`,
      gitOn("add", lockfile.path),
    ];
    return [
      {
        code: "lockfile-stale",
        message: `${edit.path} changes ${shortList(names)}, but ${lockfile.path} did not change.`,
        hint: `If an install leaves the lockfile as it is, add this file to checks.lockfile-sync.exclude in the config. To update the lockfile, ${adviceFor(context).run(steps)}`,
        file: edit.path,
      },
    ];
  });
  return (await Promise.all(findings)).flat();
}

/** The parser's own words are left out, since they quote the file. */
function unjudged(path: string): Finding<Code> {
  return {
    code: "lockfile-unjudged",
    severity: "warning",
    message: `${path} was not compared with its lockfile: it does not parse, here or in the base, or a workspace's file above it does not.`,
    hint: "Correct the syntax, and install once to be sure of the lockfile. To find the line, run: vinaya check json-syntax yaml-syntax --worktree --all-files",
    file: path,
  };
}
