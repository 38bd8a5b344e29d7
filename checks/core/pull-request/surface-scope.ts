import {
  BODY_LIMIT_CODES,
  covers,
  parseBody,
  parseSurface,
  recordedPaths,
  recordOf,
  type Surface,
} from "../../formats/body/index.js";
import { composed } from "../../formats/composed.js";
import { taskOf } from "../../formats/task-branch.js";
import {
  type BuiltinCheck,
  type Change,
  type CheckContext,
  defineCheck,
  type Finding,
  type Issue,
  isRegularFile,
  touchedPaths,
} from "../../kit/index.js";
import { UNKNOWN_CHANGES_CODES } from "../shared/unknown-changes.js";
import { headBranch, LOOKUP_CODES, TASK_CODES, taskIssue } from "./lookups.js";

const PROTECTED = /(?:^|\/)vinaya\.config\.[^/]*$|^\.(?:vinaya|github)(?:\/|$)|^\.gitlab-ci\.yml$/;
const [START, END] = ["START", "END"].map((side) => `<!-- VINAYA:BEYOND-SURFACE:${side} -->`);
const FETCH_BASE = UNKNOWN_CHANGES_CODES["changes-unknown"].cure;

const CODES = {
  "surface-exceeded": {
    meaning: "A changed path lies beyond the task's Surface, and the body does not record it.",
    cure: "Undo the change, or record the path between the `BEYOND-SURFACE` markers.",
  },
  "surface-protected": {
    meaning: "A protected path lies beyond the task's Surface.",
    cure: "Undo the change, or have the Issue's Surface take the path in.",
  },
  "surface-unusable": {
    meaning: "The task's Issue has no Surface, or one that does not parse.",
    cure: "Give the Issue a `## Surface` section with an `in:` and an `out:` line.",
  },
  "surface-changes-unknown": {
    meaning: "No base shares history with the branch, so nothing could be held against the Surface.",
    cure: FETCH_BASE,
  },
  ...TASK_CODES,
  ...LOOKUP_CODES,
  ...BODY_LIMIT_CODES,
} as const;

type Fault = Finding<keyof typeof CODES>;

export const surfaceScope: BuiltinCheck = defineCheck({
  name: "surface-scope",
  summary: "Refuses a task's change that leaves the folders its Issue allows, unless the body records that.",
  why: "Work that strays collides with other tasks, and lands where no reviewer expected to look.",
  details: [
    "Only task branches are judged. The task's Issue lists folders under `## Surface`, on an `in:` line and an `out:` line. A path is beyond the Surface if an `out:` entry covers it, or no `in:` entry does. Deletions count, and so do both names of a rename. A file whose mode alone changed does not, unless it is protected.",
    "To keep such a change, give each path a bullet in the pull request's body. Before there is one, the branch's draft is read.",
    ["```markdown", START, "- `scripts/seed.ts` builds the rows that the new test needs", END, "```"].join(
      "\n",
    ),
    "`vinaya.config.*`, `.vinaya/`, `.github/` and `.gitlab-ci.yml` are protected. They decide how the change is judged, so no record excuses them: the Surface itself must take them in.",
  ].join("\n\n"),
  codes: CODES,
  env: ["BASE_SHA", "BRANCH", "PR_BODY", "PR_BODY_FILE"],
  usesForge: true,
  requiresOpenPr: true,

  async run(context): Promise<Fault[]> {
    const task = taskOf(await headBranch(context));
    if (task === undefined) return [];
    const { committed, whole } = context;
    if (committed === undefined || whole.committed === undefined) {
      const message = "No base was found, so the changed files cannot be held against the task's Surface.";
      return [{ code: "surface-changes-unknown", message, hint: FETCH_BASE }];
    }
    const issue = await taskIssue(context.forge, task);
    if ("code" in issue) return [issue];
    const surface = surfaceOf(issue);
    if ("code" in surface) return [surface];

    const recorded = new Set(
      recordedPaths(parseBody(await recordingText(context))).map((path) => composed(path)),
    );
    const paths = new Set([
      ...touchedPaths(committed.filter(changesContent)).filter((path) => !recorded.has(composed(path))),
      ...touchedPaths(whole.committed).filter((path) => PROTECTED.test(path)),
    ]);
    return [...paths].flatMap((path) => faultsOf(path, surface, issue));
  },
});

/** A run by hand names no pull request, though the branch may have one. */
async function recordingText(
  context: Pick<CheckContext, "body" | "branch" | "draft" | "forge">,
): Promise<string> {
  const body = await context.body();
  if (body !== undefined) return body;
  const open =
    context.branch === undefined ? undefined : await context.forge.openPullRequestFor(context.branch);
  return (open?.ok ? open.value?.body : undefined) ?? (await context.draft()) ?? "";
}

function surfaceOf({ number, body }: Issue): Surface | Fault {
  const surface = parseSurface(parseBody(body));
  if (surface?.ok) return surface.value;
  const { message, hint } = surface?.problem ?? {
    message: "It has no Surface section.",
    hint: "Add `## Surface`, and below it lines such as `in: src/billing, docs` and `out: none`.",
  };
  return {
    code: "surface-unusable",
    message: `Issue #${number} does not say which folders the task may change. ${message}`,
    hint: `Edit Issue #${number}, then run the check again. ${hint}`,
  };
}

function changesContent({ status, blob, oldBlob, mode, oldMode = "" }: Change): boolean {
  return (
    status !== "modified" || blob !== oldBlob || !isRegularFile({ mode }) || !isRegularFile({ mode: oldMode })
  );
}

function faultsOf(path: string, surface: Surface, { number }: Issue): Fault[] {
  const barred = surface.out.find((entry) => covers(entry, path));
  if (barred === undefined && surface.in.some((entry) => covers(entry, path))) return [];
  const cause = barred === undefined ? "no `in:` entry covers it" : `\`out:\` lists ${barred}`;
  const message = `${path} is beyond the Surface of Issue #${number}: ${cause}.`;
  if (PROTECTED.test(path)) {
    const entry = path.includes("/") ? path.slice(0, path.lastIndexOf("/") + 1) : "*";
    const widen =
      barred === undefined ? `add \`${entry}\` to the \`in:\` line` : `take ${barred} off the \`out:\` line`;
    const hint = `No record excuses a protected path. Undo the change, or have the task's owner ${widen} of Issue #${number}.`;
    return [{ code: "surface-protected", message, hint, file: path }];
  }
  const hint = `Undo the change, or record it in the pull request's body, which needs these markers only once:\n${START}\n${recordOf(path)} <why it had to change>\n${END}`;
  return [{ code: "surface-exceeded", message, hint, file: path }];
}
