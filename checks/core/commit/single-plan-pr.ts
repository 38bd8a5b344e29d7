import {
  type BuiltinCheck,
  defineCheck,
  type Finding,
  type Forge,
  type Problem,
  shortList,
  touchedPaths,
} from "../../kit/index.js";
import { planDepth, tranchesOption } from "../shared/plans.js";
import { UNKNOWN_CHANGES_CODES, unknownChanges } from "../shared/unknown-changes.js";

const REQUESTS_AT_ONCE = 8;

export const singlePlanPr: BuiltinCheck = defineCheck({
  name: "single-plan-pr",
  summary: "Refuses a change to a plan file that another open pull request also changes.",
  why: "Two edits of one plan can merge without a conflict and still contradict each other, so they take turns.",
  details: `A plan file is a \`.md\` file right in the folder \`paths.tranches\`. The forge is asked only when the branch's commits add, change, rename or delete one.

The branch's own pull request is told from the others by \`PR_NUMBER\`, or else by the branch's name. If the forge does not answer, or cuts a list short, the check judges what it did see and warns about the rest.

\`no-disk-state\` refuses edits to plan files altogether. A team that keeps its plans in files switches that check off and relies on this one.`,
  codes: {
    "plan-contested": {
      meaning: "Another open pull request touches the same plan file.",
      cure: "Wait until the other one is merged or closed, or move your edit into it.",
    },
    "plan-lookup-failed": {
      meaning: "A warning: the open pull requests, or the files of one, could not all be read.",
      cure: "Remove the cause that the warning names, or compare the open pull requests yourself.",
    },
    ...UNKNOWN_CHANGES_CODES,
  },
  options: { tranches: tranchesOption },
  env: ["BASE_SHA", "PR_NUMBER"],
  usesForge: "optional",
  async run({ committed, head, options, forge, prNumber, branch }) {
    if (committed === undefined) return head === undefined ? [] : [unknownChanges];
    const plans = new Set(
      touchedPaths(committed).filter((path) => planDepth(options.tranches, path) === "direct"),
    );
    if (plans.size === 0) return [];

    const open = await forge.openPullRequests();
    if (!open.ok) return [lookupFailed("The open pull requests", open.problem)];
    const others = open.value
      .filter(({ number, headRef }) => (prNumber === undefined ? headRef !== branch : number !== prNumber))
      .map(({ number }) => number);
    const { rivals, unread } = await findRivals(forge, others, plans);

    const findings: Finding<"plan-contested" | "plan-lookup-failed">[] = [...plans].flatMap((plan) => {
      const numbers = rivals.get(plan);
      if (numbers === undefined) return [];
      return {
        code: "plan-contested",
        message: `${plan} is also changed by ${pullRequests(numbers)}.`,
        hint: `Wait for ${pullRequests(numbers)} to be merged or closed, or move your edit there and commit its removal here.`,
        file: plan,
      };
    });
    for (const { numbers, problem } of unread.values()) {
      findings.push(lookupFailed(`The files of ${pullRequests(numbers)}`, problem));
    }
    return findings;
  },
});

interface Survey {
  /** The pull requests that touch each plan. */
  rivals: Map<string, number[]>;
  /** Those whose files are unknown, by the code of the failure. */
  unread: Map<string, { numbers: number[]; problem: Problem }>;
}

async function findRivals(forge: Forge, numbers: number[], plans: ReadonlySet<string>): Promise<Survey> {
  const { rivals, unread }: Survey = { rivals: new Map(), unread: new Map() };
  const queue = numbers.values();
  let outage: Problem | undefined;
  const work = async (): Promise<void> => {
    for (const number of queue) {
      // Once the forge has stopped answering, asking on would only turn a warning into a timeout.
      const files = outage === undefined ? await forge.pullRequestFiles(number) : { problem: outage };
      if ("problem" in files) {
        const { problem } = files;
        if (problem.code !== "forge-truncated") outage = problem;
        unread.set(problem.code, {
          numbers: [...(unread.get(problem.code)?.numbers ?? []), number],
          problem,
        });
        continue;
      }
      for (const path of new Set(files.value)) {
        if (plans.has(path)) rivals.set(path, [...(rivals.get(path) ?? []), number]);
      }
    }
  };
  await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, work));
  return { rivals, unread };
}

function pullRequests(numbers: readonly number[]): string {
  const names = numbers.toSorted((a, b) => a - b).map((number) => `#${number}`);
  return `pull request${numbers.length === 1 ? "" : "s"} ${shortList(names, 10)}`;
}

function lookupFailed(subject: string, { message, hint }: Problem): Finding<"plan-lookup-failed"> {
  return {
    code: "plan-lookup-failed",
    severity: "warning",
    message: `${subject} could not be read in full, so another edit of the same plan may have been missed. ${message}`,
    hint,
  };
}
