import { resolve } from "node:path";
import { type GitOptions, readOptions } from "../../git/options.js";
import { statIfExists } from "../../system/files.js";
import { isReadOnly } from "../git-effects.js";
import type { GitCall } from "../shell/types.js";
import type { Ruling, Scene } from "../types.js";
import { denial } from "./denial.js";

export async function historyRewrite({ script, here }: Scene): Promise<Ruling[]> {
  const answer = here.policy.packOptions["commit-template"]?.rewrite === "deny" ? "deny" : "ask";
  const hint =
    answer === "deny"
      ? "Make a new commit instead, or ask the person to run this command."
      : "The person decides on this one command. Otherwise make a new commit instead.";
  const calls = script.gitCalls.filter((git) => !isReadOnly(git)).flatMap((git) => rewriteBy(git) ?? []);
  const direct = script.calls.flatMap(({ program }) => (program === "git-filter-repo" ? program : []));
  return [...calls, ...direct].map((what) => ({
    ...denial("history-rewrite", `${what} rewrites history.`, hint),
    answer,
  }));
}

/** How the call rewrites history, if it does. */
function rewriteBy(git: GitCall): string | undefined {
  const options = readOptions(git);
  const named = `git ${git.subcommand}`;
  const withFlag = (...flags: string[]): string | undefined => {
    const flag = flags.find(options.has);
    return flag && `${named} --${flag}`;
  };
  switch (git.subcommand) {
    case "commit":
      return withFlag("amend", "fixup", "squash");
    case "merge":
      return withFlag("squash");
    case "rebase":
      return withFlag("abort", "continue", "quit", "show-current-patch") ? undefined : named;
    case "reset":
      return onlyUnstages(options, git.cwd) ? undefined : named;
    case "filter-branch":
    case "filter-repo":
      return named;
    case "push": {
      const hasPlus = options.operands.some(({ text }) => text.startsWith("+"));
      return withFlag("force", "force-with-lease", "mirror") ?? (hasPlus ? `${named} of a +ref` : undefined);
    }
    default:
      return undefined;
  }
}

function onlyUnstages({ has, operands, dashesAt }: GitOptions, cwd: string | undefined): boolean {
  if (["soft", "hard", "merge", "keep"].some(has)) return false;
  const [first] = operands;
  if (first === undefined || operands.length > (dashesAt ?? 1) || has("patch") || has("pathspec-from-file"))
    return true;
  if (["HEAD", "@"].includes(first.text)) return true;
  if (dashesAt !== undefined || first.text.includes("$")) return false;
  // Git takes a lone word for a path only if that is on disk or is a pattern.
  const isOnDisk = cwd !== undefined && statIfExists(resolve(cwd, first.text)) !== undefined;
  return isOnDisk || /^[^{:]*[*?[]/.test(first.text);
}
