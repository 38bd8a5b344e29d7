import {
  CHANGESETS_CONFIG,
  CHANGESETS_CONFIG_PATH,
  changesetMembers,
  changesetsConfigIn,
  isChangeset,
  isMisnamedChangeset,
  type Member,
  shipperAmong,
} from "../../formats/changesets.js";
import { readSmallFile } from "../../formats/small-file.js";
import { globFault } from "../../kit/glob.js";
import {
  type BuiltinCheck,
  defineCheck,
  type Facts,
  type Finding,
  shortList,
  touchedPaths,
} from "../../kit/index.js";
import { adviceFor, gitOn } from "../shared/advice.js";
import { releaseBranchOption } from "../shared/branches.js";
import { UNKNOWN_CHANGES_CODES, unknownChanges } from "../shared/unknown-changes.js";
import { isReleased } from "./released.js";

export const changesetCoverage: BuiltinCheck = defineCheck({
  name: "changeset-coverage",
  summary: "Refuses a change to what a package ships that comes without a changeset.",
  why: "Changesets releases only what a changeset mentions. Without one, the change gets neither a version nor a line in the changelog.",
  details: `The check applies to a repository that has \`${CHANGESETS_CONFIG_PATH}\`. It guards the packages that the \`fixed\` groups there name, by name or by glob; \`changesets.members: all\` adds every package that is not private. Packages are found through \`pnpm-workspace.yaml\` or the \`workspaces\` of \`package.json\`. With neither, the root package is the only one.

A package ships the paths that the \`files\` of its \`package.json\` cover, less the \`!\` entries. With no \`files\` it ships nothing. Where \`files\` names only build output, which git does not track, list the sources under \`changesets.shipped\`.

Adding or editing any \`.changeset/*.md\` but the README satisfies the check. The file is not read, so an empty changeset says that no release is needed. A package that is neither new nor moved needs none if the branch changes both its version and its \`CHANGELOG.md\`, as \`changeset version\` does.

The default branch (\`main\` or \`master\` when \`origin/HEAD\` is not set) and \`releaseBranch\` are exempt. A pull request from a fork's default branch is not.`,
  codes: {
    "changeset-missing": {
      meaning: "A shipped file changed, and the branch adds or edits no changeset.",
      cure: "Add a changeset, or an empty one if nothing needs releasing.",
    },
    "changesets-config-invalid": {
      meaning: `\`${CHANGESETS_CONFIG_PATH}\` is over 1 MiB or not a JSON object, or its \`fixed\` is not a list of lists of names.`,
      cure: "Correct the file.",
    },
    "manifest-invalid": {
      meaning: "A `package.json` or `pnpm-workspace.yaml` does not parse, so the packages are unknown.",
      cure: "Correct the file that the finding names.",
    },
    ...UNKNOWN_CHANGES_CODES,
  },
  options: {
    releaseBranch: releaseBranchOption,
    shipped: {
      key: "changesets.shipped",
      type: "strings",
      default: [],
      description: "Globs, from each package's folder, of paths that count as shipped besides its `files`.",
      fault: globFault,
    },
    members: {
      key: "changesets.members",
      type: "choice",
      choices: ["fixed", "all"],
      default: "fixed",
      description: "Which packages need changesets: those in a `fixed` group, or all public ones as well.",
    },
  },
  env: ["BASE_SHA", "VINAYA_PUSH_REFS", "BRANCH"],
  async run(context) {
    const { changed, options } = context;
    if (isExempt(context, options.releaseBranch) || changed?.length === 0) return [];
    if (changed === undefined) return [unknownChanges];
    const config = changesetsConfigIn(await readSmallFile(context, CHANGESETS_CONFIG));
    if (!config.ok) {
      return [
        { ...config.problem, code: "changesets-config-invalid" as const, file: CHANGESETS_CONFIG_PATH },
      ];
    }
    if (config.value === undefined) return [];
    // Leaving `.changeset/` out with `include` or `exclude` must not hide the changeset.
    if (context.whole.changed?.some(({ path, status }) => status !== "deleted" && isChangeset(path)))
      return [];

    const members = await changesetMembers(context, config.value, options);
    if (!members.ok) return [{ ...members.problem, code: "manifest-invalid" as const }];
    const shipperOf = shipperAmong(members.value);
    const paths = touchedPaths(changed);
    const unreleased = new Set<Member | undefined>();
    for (const member of new Set(paths.flatMap((path) => shipperOf(path) ?? []))) {
      if (!(await isReleased(context, member))) unreleased.add(member);
    }
    const shipped = paths.filter((path) => unreleased.has(shipperOf(path)));
    const packages = new Set(shipped.map(shipperOf).flatMap((member) => member?.name ?? member?.dir ?? []));
    if (shipped.length === 0) return [];
    const misnamed = context.whole.changed?.find(({ path, blob }) => blob && isMisnamedChangeset(path))?.path;
    if (misnamed === undefined) return [missing(shipped, [...packages], context)];
    const message = `${misnamed} is no changeset: Changesets reads only .changeset/<name>.md, in that letter case.`;
    const hint = `Rename it, and ${adviceFor(context).record}.`;
    return [{ code: "changeset-missing" as const, message, hint, file: misnamed }];
  },
});

function isExempt(facts: Facts, releaseBranch: string): boolean {
  const namesItsBranch = facts.stage === "pre-push" || facts.stage === "write";
  const branch = namesItsBranch ? facts.branch : (facts.checkedOutBranch ?? facts.branch);
  if (branch === undefined) return false;
  if (branch === releaseBranch) return true;
  // A pull request from a branch called main comes from a fork.
  if (facts.prNumber !== undefined) return false;
  return (facts.defaultBranch === undefined ? ["main", "master"] : [facts.defaultBranch]).includes(branch);
}

function missing(paths: string[], packages: string[], facts: Facts): Finding<"changeset-missing"> {
  const advice = adviceFor(facts);
  const empty = `.changeset/no-release-${facts.head?.slice(0, 7) ?? "yet"}.md`;
  const steps = [`printf '%s\\n' --- --- > ${empty}`, gitOn("add", empty)];
  return {
    code: "changeset-missing",
    message: `There is no changeset, but files that ship in ${shortList(packages)} changed: ${shortList(paths, 10)}.`,
    hint: `Write a changeset with your project's "changeset add" and ${advice.record}. If nothing needs releasing, ${advice.run(steps)}`,
    file: paths[0],
  };
}
