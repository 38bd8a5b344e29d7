import { NO_PULL_REQUEST_CODES, withoutPullRequest } from "../../core/shared/no-pull-request.js";
import { UNKNOWN_CHANGES_CODES, unknownChanges } from "../../core/shared/unknown-changes.js";
import { BODY_LIMIT_CODES, type Body, parseBody } from "../../formats/body/index.js";
import { subjectOf } from "../../formats/commit-message.js";
import { parseConventionalHeader } from "../../formats/conventional.js";
import { hasMemory, readEntries } from "../../formats/memory/entries.js";
import { gistOf, memoryFooter, memorySection } from "../../formats/memory/pr-memory.js";
import { liveEntries } from "../../formats/memory/supersession.js";
import {
  type BuiltinCheck,
  type CheckContext,
  type Commit,
  defineCheck,
  type Finding,
  globMatcher,
  type PullRequest,
  touchedPaths,
} from "../../kit/index.js";
import { options, type Settings } from "./options.js";
import { cureOf, mergeCure } from "./pr-hints.js";

type Context = CheckContext<Pick<Settings, "requirePaths" | "requireTypes">>;
type Code = "no-section" | "empty-section" | "no-footer" | "footer-not-last" | "lost-entry";

const REBUILD =
  "Give `--memory` to `vinaya pr create` or `pr edit`, or pass the body through `vinaya memory pr-body`.";

export const memoryPr: BuiltinCheck = defineCheck({
  name: "memory-pr",
  summary: "Refuses a pull request whose body, or whose squash message, would lose the memory of its change.",
  why: "A squash replaces the branch's commits with one message. What that message lacks is gone from history.",
  details: `It asks something only of a change that is worth remembering: a commit has a \`Decision\`, \`Learning\` or \`Gotcha\`, the body has a Memory section, a changed file matches \`requirePaths\`, or a commit or the title has one of \`requireTypes\`.

The body then needs two things. One is a \`## Memory\` section with text under \`### Decision\`, \`### Learnings\` or \`### Gotchas\`. The other is a footer: plain trailers as the very last paragraph, with every entry of the branch that a later commit has not superseded. Spacing and folding may differ.

A merge is judged when \`VINAYA_MERGE_METHOD\` is \`squash\`, \`merge\` or \`rebase\`, with the body of its message in \`VINAYA_MERGE_MESSAGE\`. The agent hook sets both. The message must have a memory key, unless the method keeps commits that have one.`,
  codes: {
    "no-section": { meaning: "The body has no `## Memory` section.", cure: REBUILD },
    "empty-section": {
      meaning: "The Memory section has no text under `### Decision`, `### Learnings` or `### Gotchas`.",
      cure: REBUILD,
    },
    "no-footer": { meaning: "The body has no paragraph of trailers with a memory key.", cure: REBUILD },
    "footer-not-last": {
      meaning: "Text follows the footer, so git would not take it for trailers.",
      cure: REBUILD,
    },
    "lost-entry": { meaning: "The footer lacks an entry that a commit of the branch has.", cure: REBUILD },
    "body-dropped": {
      meaning: "The merge would not bring the pull request's memory into history.",
      cure: "Give the pull request's body as the message of the merge.",
    },
    ...NO_PULL_REQUEST_CODES,
    ...UNKNOWN_CHANGES_CODES,
    ...BODY_LIMIT_CODES,
  },
  options: { requirePaths: options.requirePaths, requireTypes: options.requireTypes },
  env: ["PR_BODY", "VINAYA_MERGE_METHOD", "VINAYA_MERGE_MESSAGE"],
  validates: "body",
  stages: ["ci"],
  async run(context) {
    const [pull, given, commits] = await Promise.all([
      context.pullRequest(),
      context.body(),
      context.commits(),
    ]);
    const text = given ?? (pull && "");
    if (text === undefined)
      return context.branch === context.defaultBranch ? [] : withoutPullRequest(context);
    if (commits === undefined) return [unknownChanges];

    const body = parseBody(text);
    const live = liveEntries(commits);
    const reason = whyWorthy(context, commits, body, pull);
    if (reason === undefined) return [];
    const hint = cureOf(context, pull, hasMemory(live));
    const findings = faultsOf(body, live, reason).map((fault) => ({ ...fault, hint }));
    const method = context.env.VINAYA_MERGE_METHOD;
    const message = method === "rebase" ? "" : (context.env.VINAYA_MERGE_MESSAGE ?? "");
    const keepsCommits = (method === "merge" || method === "rebase") && hasMemory(live);
    if (!method || keepsCommits || hasMemory(readEntries(`subject\n${message}`))) return findings;
    const dropped =
      message === ""
        ? "The merge is given no message, so nothing shows that its memory reaches history."
        : "The message of the merge has no Decision, Learning or Gotcha.";
    return [...findings, { code: "body-dropped" as const, message: dropped, hint: mergeCure(pull, method) }];
  },
});

/** Starts a sentence. */
function whyWorthy(
  { options, whole }: Context,
  commits: readonly Commit[],
  body: Body,
  pull: Partial<PullRequest> | undefined,
): string | undefined {
  if (commits.some(({ message }) => hasMemory(readEntries(message)))) return "The commits carry memory";
  if (touchedPaths(whole.changed ?? []).some(globMatcher(options.requirePaths)))
    return "A changed file matches packs.memory.requirePaths";
  const types = [pull?.title ?? "", ...commits.map(({ message }) => subjectOf(message))].map((subject) =>
    parseConventionalHeader(subject)?.type.toLowerCase(),
  );
  const type = options.requireTypes.find((wanted) => types.includes(wanted.toLowerCase()));
  if (type !== undefined) return `The type ${type} is in packs.memory.requireTypes`;
  return memorySection(body) && "There is a Memory section";
}

/** No value is quoted, as it may be one that the privacy scan refuses. */
function faultsOf(
  body: Body,
  live: ReturnType<typeof liveEntries>,
  reason: string,
): Omit<Finding<Code>, "hint">[] {
  const faults: Omit<Finding<Code>, "hint">[] = [];
  const section = memorySection(body);
  if (section === undefined)
    faults.push({ code: "no-section", message: `${reason}, and the body has no section "## Memory".` });
  else if (!section.isFilled) {
    const message = "The Memory section has no text under ### Decision, ### Learnings or ### Gotchas.";
    faults.push({ code: "empty-section", message });
  }
  const footer = memoryFooter(body);
  if (footer === undefined) {
    const message = `${reason}, and the body does not end with a paragraph of Decision, Learning or Gotcha trailers.`;
    return [...faults, { code: "no-footer", message }];
  }
  if (!footer.isLast) {
    const message = `Text follows the footer, which ends on line ${footer.lines.at(-1)?.number} of the body.`;
    faults.push({ code: "footer-not-last", message });
  }
  const present = new Set(footer.entries.map(gistOf));
  const lost = live.filter((entry) => !present.has(gistOf(entry)));
  return faults.concat(
    lost.map(({ key, line, commit }) => ({
      code: "lost-entry",
      message: `The footer lacks the ${key} on line ${line} of commit ${commit.slice(0, 12)}.`,
    })),
  );
}
