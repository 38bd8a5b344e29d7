import { globFault } from "../../kit/glob.js";
import {
  type BuiltinCheck,
  type Candidate,
  defineCheck,
  type Finding,
  globMatcher,
  shellWord,
  type TreeEntry,
} from "../../kit/index.js";
import { type Advice, adviceFor, gitOn, pathWord } from "../shared/advice.js";
import { UNKNOWN_CHANGES_CODES, unknownChanges } from "../shared/unknown-changes.js";

const PLAIN_FILE = "100644";
const SYMLINK = "120000";

export const execBits: BuiltinCheck = defineCheck({
  name: "exec-bits",
  summary: "Refuses a script that git does not record as executable.",
  why: "A script that runs for its author fails to start in every other clone when the mode in git is wrong, and a diff barely shows it.",
  details: `A changed file must have mode \`100755\` in git if it starts with \`#!\` or matches \`paths.checkBins\`. The mode on disk does not count, so the result is the same on Windows and with \`core.fileMode\` off.

A symlink has no executable bit of its own. It is refused if it matches \`paths.checkBins\`, or leads to a file in the repository that starts with \`#!\`.

Submodules, and Rust files that open with \`#![\`, are left alone.`,
  codes: {
    "not-executable": {
      meaning: "A script is recorded with mode 100644.",
      cure: "Run the command in the finding, which changes the mode and stages nothing else.",
    },
    "script-is-symlink": {
      meaning: "A symlink stands where an executable file is required.",
      cure: "Put a copy of its target, or a small script that calls the target, in its place.",
    },
    ...UNKNOWN_CHANGES_CODES,
  },
  options: {
    checkBins: {
      key: "paths.checkBins",
      type: "strings",
      default: ["**/checks/bin/**"],
      description: "Globs of the files that must be executable even without a shebang.",
      fault: globFault,
    },
  },
  env: ["BASE_SHA", "VINAYA_PUSH_REFS"],
  timeoutMs: 30_000,
  async run(context) {
    if (context.changed === undefined) return [unknownChanges];
    const isCheckBin = globMatcher(context.options.checkBins);
    const advice = adviceFor(context);
    const findings = context.changed
      .filter(({ mode }) => mode === PLAIN_FILE || mode === SYMLINK)
      .map(async (change) => {
        const isLink = change.mode === SYMLINK;
        const target = isLink ? await targetOf(context, change.path) : undefined;
        const listed = isCheckBin(change.path);
        if (!listed && !(await hasShebang(context, isLink ? target?.blob : change.blob))) return undefined;
        const reason = listed ? "matches paths.checkBins" : "is a script";
        return isLink
          ? symlinked(change.path, reason, target, advice)
          : notExecutable(change.path, reason, advice);
      });
    return (await Promise.all(findings)).filter((finding) => finding !== undefined);
  },
});

async function targetOf(candidate: Candidate, link: string): Promise<TreeEntry | undefined> {
  const place = await candidate.locate(link);
  return place.kind === "file" ? place.entry : undefined;
}

async function hasShebang(candidate: Candidate, blob: string | undefined): Promise<boolean> {
  return blob !== undefined && /^#!(?!\[)/.test(String.fromCharCode(...(await candidate.blob(blob, 3))));
}

function notExecutable(path: string, reason: string, advice: Advice): Finding<"not-executable"> {
  // Naming the blob that was judged would drop a version staged since, such as the cure of another finding.
  // This changes whatever is staged by then, and does nothing for a file that is not.
  const setMode = `${gitOn("ls-files -s", path)} | sed 's/^100644/100755/' | git update-index --index-info`;
  return {
    code: "not-executable",
    message: `${path} ${reason}, but git records it as not executable.`,
    hint: `To change its mode, ${advice.run([`chmod +x ${pathWord(path)}`, setMode])}`,
    file: path,
  };
}

function symlinked(
  path: string,
  reason: string,
  target: TreeEntry | undefined,
  advice: Advice,
): Finding<"script-is-symlink"> {
  const replace = [stageScript(path, target?.blob), `git checkout-index -f ${pathWord(path)}`];
  return {
    code: "script-is-symlink",
    message: `${path} ${reason}, but it is a symlink, which git cannot record as executable.`,
    hint:
      target === undefined
        ? `It leads to no file in the repository. To remove it, ${advice.run([gitOn("rm -f", path)])}`
        : `To put a copy of ${target.path} in its place, ${advice.run(replace)}`,
    file: path,
  };
}

/** Naming the blob keeps edits that are only on disk out of the index. */
function stageScript(path: string, blob: string | undefined): string {
  return `git update-index --add --cacheinfo ${shellWord(`100755,${blob},${path}`)}`;
}
