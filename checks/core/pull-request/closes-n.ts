import {
  BODY_LIMIT_CODES,
  type Body,
  closedIn,
  closingReferences,
  parseBody,
  qualifiedReferences,
} from "../../formats/body/index.js";
import { type Task, taskOf, trancheTaskOf } from "../../formats/task-branch.js";
import {
  type BuiltinCheck,
  type CheckContext,
  defineCheck,
  type Finding,
  type Forge,
  type Issue,
  shellWord,
  shortList,
} from "../../kit/index.js";
import { missingClosingReference } from "../shared/closing-reference.js";
import { NO_PULL_REQUEST_CODES, withoutPullRequest } from "../shared/no-pull-request.js";
import { headBranch, LOOKUP_CODES, lookupFailed, TASK_CODES, taskIssue } from "./lookups.js";

const REQUESTS_AT_ONCE = 8;

/** Each costs a request to the forge, and anyone who opens a pull request chooses how many there are. */
export const MOST_CLOSED = 200;

const CODES = {
  "task-not-closed": {
    meaning: "The body of a task branch's pull request does not close that task's Issue.",
    cure: "Add `Closes #<n>` to the body, outside any code.",
  },
  "task-closed-elsewhere": {
    meaning: "The body closes a tranche task, and the pull request does not come from that task's branch.",
    cure: "Mention the Issue without a closing keyword, or open the pull request from the task's branch.",
  },
  "too-many-closed": {
    meaning: `The body closes over ${MOST_CLOSED} Issues, so not all were read.`,
    cure: "Mention some of them without a closing keyword, and close those after the merge.",
  },
  ...TASK_CODES,
  ...LOOKUP_CODES,
  ...NO_PULL_REQUEST_CODES,
  ...BODY_LIMIT_CODES,
} as const;

type Fault = Finding<keyof typeof CODES>;

export const closesN: BuiltinCheck = defineCheck({
  name: "closes-n",
  summary: "Refuses a pull request whose branch and closing reference name different tasks.",
  why: "The merge is what closes a task's Issue. With the wrong number, finished work stays open and unfinished work looks done.",
  details: [
    "From a task branch, which is `task/issue-<n>` or `task/<tranche>/<id>`, the body must close the task's Issue: `close`, `fix` or `resolve`, in any tense, then `#<n>`. Code does not count. Where the body has a pair of `CLOSES` markers, the reference goes between them.",
    "From any branch, the body may close a tranche task only if the branch is that task's own. A tranche task is an Issue labelled `vinaya/tranche:<tranche>` and titled `[<tranche>] <id> — <summary>`. The forge acts on every reference, so this rule reads the whole body, and `owner/repo#<n>` and URLs too.",
    "Ordinary Issues, and those of other repositories, can be closed freely. To tell them from tasks the check reads each Issue that the body closes, so its token needs to read Issues.",
  ].join("\n\n"),
  codes: CODES,
  env: ["BRANCH", "PR_BODY"],
  usesForge: true,
  requiresOpenPr: true,

  async run(context) {
    const text = await context.body();
    const task = taskOf(await headBranch(context));
    if (text === undefined) return task === undefined ? [] : withoutPullRequest(context);
    const body = parseBody(text);
    const own = task === undefined ? [] : await ownTaskFaults(body, task, context.forge);
    if (own.some(({ code }) => code === "forge-lookup-failed")) return own;
    return [...own, ...(await otherTaskFaults(await closedHere(body, context), task, context.forge))];
  },
});

async function ownTaskFaults(body: Body, task: Task, forge: Forge): Promise<Fault[]> {
  const issue = await taskIssue(forge, task);
  if ("code" in issue) return [issue];
  const closed = [...new Set(closingReferences(body))];
  if (closed.includes(issue.number)) return [];
  const { message, hint } = missingClosingReference(body, "pull request body", issue.number);
  const others = shortList(closed.map((number) => `#${number}`));
  const mismatch = `This branch's task is Issue #${issue.number}, but the body closes only ${others}.`;
  return [{ code: "task-not-closed", message: closed.length === 0 ? message : mismatch, hint }];
}

/** Every Issue of this repository that the merge would close. */
async function closedHere(body: Body, context: Pick<CheckContext, "pullRequest">): Promise<number[]> {
  const qualified = qualifiedReferences(body);
  const url = qualified.length === 0 ? undefined : (await context.pullRequest())?.url;
  const home = url?.toLowerCase().replace(/^https?:\/\/|\/(?:pull|-\/merge_requests)\/\d+$/g, "");
  const names = [home, home?.slice(home.indexOf("/") + 1)];
  const here = qualified.filter(({ repository }) => names.includes(repository.toLowerCase()));
  const bare = body.lines.flatMap(({ plain }) => closedIn(plain));
  return [...new Set([...bare, ...here.map(({ number }) => number)])];
}

async function otherTaskFaults(numbers: number[], own: Task | undefined, forge: Forge): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (let at = 0; at < numbers.length; at += REQUESTS_AT_ONCE) {
    const batch = numbers.slice(at, at + REQUESTS_AT_ONCE);
    for (const [index, issue] of (await Promise.all(batch.map((number) => forge.issue(number)))).entries()) {
      if (issue.ok) faults.push(...(issue.value === undefined ? [] : closedElsewhere(issue.value, own)));
      // A repository with no forge has no tasks.
      else if (issue.problem.code === "forge-none") return [];
      else return [...faults, lookupFailed(`Issue #${batch[index]}, which the body closes`, issue.problem)];
    }
    // Only after the first answers, which show that there is a forge.
    if (numbers.length > MOST_CLOSED) return [...faults, tooMany(numbers.length)];
  }
  return faults;
}

function tooMany(count: number): Fault {
  const message = `The body closes ${count} Issues, and at most ${MOST_CLOSED} are read.`;
  return { code: "too-many-closed", message, hint: CODES["too-many-closed"].cure };
}

function closedElsewhere(issue: Issue, own: Task | undefined): Fault[] {
  const task = trancheTaskOf(issue);
  if (task === undefined) return [];
  const sameTranche = own?.kind === "tranche" && own.tranche.toLowerCase() === task.tranche.toLowerCase();
  if (sameTranche && own.id === task.id) return [];
  const branch = shellWord(`task/${task.tranche}/${task.id}`);
  return [
    {
      code: "task-closed-elsewhere",
      message: `The body closes #${issue.number}, a task that belongs to the branch ${branch}.`,
      hint: `Write "Refs #${issue.number}" in place of the closing reference, or open the pull request from ${branch}.`,
    },
  ];
}
