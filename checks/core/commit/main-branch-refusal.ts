import {
  type BuiltinCheck,
  defineCheck,
  type Facts,
  type Finding,
  nameMatcher,
  type PushedRef,
  shellWord,
} from "../../kit/index.js";
import { branchOf } from "../shared/advice.js";
import { freshName, protectedBranchesOption } from "../shared/branches.js";

type IsProtected = (branch: string | undefined) => branch is string;

export const mainBranchRefusal: BuiltinCheck = defineCheck({
  name: "main-branch-refusal",
  summary: "Refuses a commit on a protected branch, and a push to or from one.",
  why: "Work reaches a shared branch through a pull request. Hearing so before the first commit saves moving commits afterwards.",
  details: `The default branch, which is the target of \`origin/HEAD\`, is protected. \`protectedBranches\` replaces that with a list of names or globs. Each must match the whole name: \`release/*\` covers \`release/4\` and not \`old/release/4\`.

In a push, only the refs that are sent count, whichever branch is checked out. Updating or deleting a protected branch is refused, and so is pushing one under another name. Tags and all other branches pass.

Outside a push the checked-out branch is judged, so a detached \`HEAD\` passes. So does a repository with no \`origin\` and no \`protectedBranches\`.

The check uses no network, and \`--no-verify\` skips it, so turn on the forge's own branch protection too.`,
  codes: {
    "on-protected-branch": {
      meaning: "A protected branch is checked out.",
      cure: "Switch to a new branch, which keeps your uncommitted work, and commit there.",
    },
    "protected-branch-pushed": {
      meaning: "A push has a protected branch as its source or its destination.",
      cure: "Push the commits as a branch of their own, and open a pull request.",
    },
    "protected-branch-deleted": {
      meaning: "A push would delete a protected branch.",
      cure: "Leave the branch out of the push.",
    },
    "default-branch-unknown": {
      meaning: "A warning: `origin/HEAD` is not set, so no branch is protected.",
      cure: "Run `git remote set-head origin -a`, or set `protectedBranches`.",
    },
  },
  options: { protectedBranches: protectedBranchesOption },
  env: ["VINAYA_PUSH_REFS"],
  needs: "branch",
  run(context) {
    const { defaultBranch, checkedOutBranch, pushed } = context;
    const patterns = context.options.protectedBranches;
    if (patterns === undefined && defaultBranch === undefined) {
      const mayMatter = context.hasOrigin && (pushed !== undefined || checkedOutBranch !== undefined);
      return mayMatter ? [defaultUnknown] : [];
    }
    const isListed = nameMatcher(patterns ?? []);
    const isProtected: IsProtected = (branch): branch is string =>
      branch !== undefined && (patterns === undefined ? branch === defaultBranch : isListed(branch));

    if (pushed !== undefined) return pushed.flatMap((ref) => judgePush(ref, isProtected, context) ?? []);
    if (!isProtected(checkedOutBranch)) return [];
    return [
      {
        code: "on-protected-branch" as const,
        message: `${checkedOutBranch} is checked out, and it changes only by pull request.`,
        hint: `Work on a branch of your own and open a pull request from it. To take your changes there, run: git switch -c ${freshName(context.head)}`,
      },
    ];
  },
});

const defaultUnknown: Finding<"default-branch-unknown"> = {
  code: "default-branch-unknown",
  severity: "warning",
  message: "This clone does not know the default branch of origin, so no branch is protected.",
  hint: "Once origin has a branch, run: git remote set-head origin -a",
};

function judgePush(
  ref: PushedRef,
  isProtected: IsProtected,
  facts: Facts,
): Finding<"protected-branch-pushed" | "protected-branch-deleted"> | undefined {
  const target = branchOf(ref.remoteRef);
  if (/^0+$/.test(ref.localSha)) {
    if (!isProtected(target)) return undefined;
    return {
      code: "protected-branch-deleted",
      message: `This push would delete ${target}, which is protected.`,
      hint: `Push again without deleting ${target}. If it really has to go, delete it on the forge.`,
    };
  }
  const source = branchOf(ref.localRef);
  const [fromProtected, toProtected] = [source, target].map(isProtected);
  if (!fromProtected && !toProtected) return undefined;

  const name = shellWord(fromProtected || source === undefined ? freshName(ref.localSha) : source);
  const steps = [`git push -u origin ${name}`];
  if (source === undefined) steps.unshift(`git branch ${name} ${ref.localSha}`);
  else if (fromProtected) {
    const isCheckedOut = source === facts.checkedOutBranch;
    steps.unshift(isCheckedOut ? `git switch -c ${name}` : `git branch ${name} ${ref.localSha}`);
    // The commits are safe on the new branch by then, so the protected one can go back to the remote's.
    if (source === target && !/^0+$/.test(ref.remoteSha)) {
      steps.push(`git branch -f ${shellWord(source)} ${shellWord(`origin/${source}`)}`);
    }
  }
  return {
    code: "protected-branch-pushed",
    message: toProtected
      ? `This push would update ${target}, which changes only by pull request.`
      : `This push sends commits straight from ${source}, which is protected.`,
    hint: `Send the commits as a branch of their own, and open a pull request from it. To do so, run: ${steps.join(" && ")}`,
  };
}
