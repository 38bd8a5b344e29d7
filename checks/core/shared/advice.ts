import { type Facts, pathArgument, shellWord } from "../../kit/index.js";

/** Words a cure for the run at hand: staging clears a finding at commit, and elsewhere it takes a commit. */
export interface Advice {
  /** Ends a sentence about a file, as in "Edit it and …". */
  record: string;
  /** `run: …` with the steps, which must leave the cure staged. They never commit: other work may be staged too. */
  run(steps: readonly string[]): string;
}

export function adviceFor(facts: Facts): Advice {
  const staged = facts.candidate !== "commit";
  const elsewhere = branchElsewhere(facts);
  const goThere = elsewhere === undefined ? [] : [`git switch ${shellWord(elsewhere)}`];
  return {
    record: staged ? "stage it" : `commit it${elsewhere === undefined ? "" : ` on ${elsewhere}`}`,
    run: (steps) =>
      `${staged ? "from the repository root, run" : "commit what this stages. From the repository root, run"}: ${[...goThere, ...steps].join(" && ")}`,
  };
}

/** A git command that reads the path as a name, whatever characters it holds. */
export function gitOn(command: string, path: string): string {
  const literal = /^:|[*?[\\]/.test(path) ? " --literal-pathspecs" : "";
  return `git${literal} ${command} -- ${shellWord(path)}`;
}

export function pathWord(path: string): string {
  return shellWord(pathArgument(path));
}

/** The branch that a fix belongs on, unless it is checked out. A check needs `VINAYA_PUSH_REFS` for it. */
export function branchElsewhere({ pushed, branch, checkedOutBranch, stage }: Facts): string | undefined {
  const local = pushed?.map(({ localRef }) => branchOf(localRef)).find((name) => name !== undefined);
  const judged = local ?? (stage === "ci" || stage === "write" ? branch : undefined);
  return judged === checkedOutBranch ? undefined : judged;
}

/** The branch that a full ref name stands for, if it stands for one. */
export function branchOf(ref: string): string | undefined {
  return ref.startsWith("refs/heads/") ? ref.slice("refs/heads/".length) : undefined;
}
