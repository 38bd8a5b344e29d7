import { adviceFor, gitOn } from "../../core/shared/advice.js";
import { UNKNOWN_CHANGES_CODES, unknownChanges } from "../../core/shared/unknown-changes.js";
import { ignoreTest } from "../../formats/gitignore.js";
import { type BuiltinCheck, type Change, defineCheck, type Finding } from "../../kit/index.js";
import { ENV, TIMEOUT_MS } from "./files.js";

const SYMLINK = "120000";

type Code = "symlink-broken" | "symlink-target-removed" | "symlink-outside";

export const brokenSymlinks: BuiltinCheck = defineCheck({
  name: "broken-symlinks",
  summary: "Refuses a symlink that leads nowhere, and a change that takes away a symlink's target.",
  why: "A link to a file that only its author has, or to one that was moved, breaks in every other clone.",
  details: `Links are followed through what git tracks, and never on the disk.

| The target | Result |
|---|---|
| Is tracked, or is a folder that holds a tracked file | passes |
| Is ignored by a tracked \`.gitignore\`, as build output is | passes |
| Lies in a submodule | passes, unseen |
| Is absolute, or outside the work tree | a warning when the link is new or changed |
| Is anything else, or the links run in a circle | refused |

A link that was already broken in the base, and is left alone, stops nobody.`,
  codes: {
    "symlink-broken": {
      meaning: "A new or changed symlink leads to nothing that is tracked or ignored.",
      cure: "Add its target, point it elsewhere, or remove it.",
    },
    "symlink-target-removed": {
      meaning: "The change deletes or moves what a symlink led to.",
      cure: "Point the link at the new place, or remove it too.",
    },
    "symlink-outside": {
      meaning: "A warning: a symlink leads out of the work tree, where other machines may have nothing.",
      cure: "Make it a relative link to a tracked file, or add it to the check's `exclude`.",
    },
    ...UNKNOWN_CHANGES_CODES,
  },
  env: ENV,
  timeoutMs: TIMEOUT_MS,
  async run(context) {
    const { allFiles, whole } = context;
    if (!allFiles && whole.changed === undefined) return [unknownChanges];
    const touched = (whole.changed ?? []).filter(({ mode }) => mode === SYMLINK);
    const links = allFiles || whole.changed?.some(mayBreakLinks) ? await context.entries(SYMLINK) : touched;
    const own = new Set((allFiles ? links : touched).map(({ path }) => path));
    const isIgnored = ignoreTest(context);
    const advice = adviceFor(context);

    async function judge(path: string): Promise<Finding<Code>[]> {
      const place = await context.locate(path);
      const target = place.kind === "missing" ? place.path : undefined;
      if (place.kind === "outside" || target?.split("/")[0] === ".git")
        return own.has(path) ? [outside(path)] : [];
      if (place.kind !== "missing" || (target !== undefined && (await isIgnored(target)))) return [];
      if (!own.has(path) && (await context.locateInBase(path)).kind === "missing") return [];
      const fault = own.has(path) ? "git does not track" : "this change takes away";
      return [
        {
          code: own.has(path) ? "symlink-broken" : "symlink-target-removed",
          message:
            target === undefined
              ? `${path} is a symlink that runs in a circle, or through a file.`
              : `${path} is a symlink to ${target}, which ${fault}.`,
          hint: `Point it at a tracked path, or add its target; name a target that is build output in .gitignore. To remove the link, ${advice.run([gitOn("rm -f", path)])}`,
          file: path,
        },
      ];
    }
    const paths = links.map(({ path }) => path).filter((path) => context.selects(path));
    return (await Promise.all(paths.map(judge))).flat();
  },
});

/** Adding a file, or editing one, breaks no link that was sound. */
function mayBreakLinks({ status, mode, oldMode }: Change): boolean {
  return status !== "added" && (status !== "modified" || mode === SYMLINK || mode !== oldMode);
}

function outside(path: string): Finding<Code> {
  return {
    code: "symlink-outside",
    severity: "warning",
    message: `${path} is a symlink to a place outside the work tree, which other machines may lack.`,
    hint: "Make it a relative link to a tracked file. If it is meant, add it to checks.broken-symlinks.exclude in the config.",
    file: path,
  };
}
