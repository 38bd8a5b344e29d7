import { hasSkipTrailer } from "../../../../../checks/packs/commit-discipline/escapes.js";
import { isExempt, readMessage } from "../../../../../checks/packs/commit-discipline/reading.js";
import { type PlannedCommit, plannedCommits } from "../rehearsal/index.js";
import {
  brokenRule,
  isAcknowledged,
  type ReminderRule,
  reminderOptions,
  reminderRules,
  ruleAt,
} from "../reminders/rules.js";
import { headNow, readState, settleState, writeState } from "../reminders/state.js";
import type { Ruling, Scene, Workplace } from "../types.js";

const NAME = "reminders";

/** Every answer follows from the state and `HEAD` alone, so a hook that fires twice says the same twice. */
export async function reminders(scene: Scene): Promise<Ruling[]> {
  const { script, here, sessionId } = scene;
  // The last commit is counted before a switch or a reset can take HEAD back to where it was.
  if (script.gitCalls.length > 0) await settleState(here.repo, sessionId);
  if (!script.gitCalls.some(({ subcommand }) => subcommand === "commit")) return [];
  const commits = await plannedCommits(scene);
  const rulings: Ruling[] = [];
  for (const place of new Set(commits.map((commit) => commit.place))) {
    if (!place.policy.guards.includes(NAME) || !reminderOptions(place.policy).reminders) continue;
    rulings.push(
      ...(await remind(
        scene,
        place,
        commits.filter((commit) => commit.place === place),
      )),
    );
  }
  return rulings;
}

async function remind(
  { script, sessionId }: Scene,
  { repo, policy }: Workplace,
  commits: readonly PlannedCommit[],
): Promise<Ruling[]> {
  const { activityVerbs = [], sessionTtlDays = Infinity, skipPrefixes = [] } = reminderOptions(policy);
  const rules = reminderRules(policy);
  const numbered = (wanted?: number): ReminderRule | undefined =>
    rules.find(({ number }) => number === wanted);
  const [broken] = commits
    .map(({ message = "" }) => readMessage({ text: message, comments: [], commentMark: "#" }))
    .filter((reading) => !isExempt(reading, skipPrefixes) && !hasSkipTrailer(reading))
    .flatMap(({ subject }) => numbered(brokenRule(subject, activityVerbs)) ?? []);

  const { position, violation } = await readState(repo, sessionId);
  const violated = broken ?? numbered(violation);
  const rule = violated ?? ruleAt(rules, position);
  if (rule === undefined) return [];
  const passes = broken === undefined && isAcknowledged(rule, script.comments);
  const pending = violated ? { violation: rule.number } : { reminder: rule.number };
  const acked = passes ? await headNow(repo) : undefined;
  writeState(repo, sessionId, { position, ...pending, acked }, sessionTtlDays);
  if (passes) return [];

  const first = broken ? "Rewrite the subject" : "Hold the commit against this rule";
  return [
    {
      check: NAME,
      answer: "deny",
      code: "reminder",
      message: `Rule ${rule.number}: ${rule.text}`,
      hint: `${first}, then run the command again with the shell comment \`# ack-rule${rule.number}:<password>\`, outside quotes and heredocs. For the password, run: vinaya discipline rules`,
    },
  ];
}
