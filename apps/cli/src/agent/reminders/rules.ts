import type { Policy } from "../../policy/types.js";

export interface ReminderRule {
  number: number;
  password: string;
  text: string;
}

interface ReminderOptions {
  reminders: boolean;
  reminderRules: Record<string, string[]>;
  activityVerbs: string[];
  sessionTtlDays: number;
  skipPrefixes: string[];
}

/** The rules below this one come up only when a subject breaks them. */
export const FIRST_IN_ROTATION = 4;

const RULES: readonly (readonly [number: number, password: string, text: string])[] = [
  [
    1,
    "gedrag",
    "Let the subject say what the software can do now. Another verb for editing it is no better.",
  ],
  [2, "effect", "Let the subject say what came of the change, and leave out what prompted it."],
  [4, "essentie", "Where the change needs a motive, give it in two to four sentences."],
  [5, "dubbelop", "The diff lists the files and classes, so the message does not."],
  [6, "proza", "Write sentences that follow from each other: no heap of bullets, and no story of the work."],
  [7, "atoom", "Keep a commit to one concern, with the tests for it."],
  [8, "inferno", "Commit code that works now, and promise no later repair."],
  [9, "solist", "Name an AI as co-author only when the person asks for it."],
  [10, "incognito", "Leave out footers that advertise a tool."],
  [11, "loep", "Read the staged diff yourself before you commit it."],
  [12, "bewijsstuk", "Claim only what you have run and seen."],
  [13, "kralen", "Merge so that the single commits survive."],
  [14, "voorwaarts", "Amend only what is not pushed yet, even when a gate demands the repair."],
  [15, "steiger", "Keep the jargon of your own workflow, such as phases and subagents, out of the message."],
];

export function reminderOptions(policy?: Policy): Partial<ReminderOptions> {
  return policy?.packOptions["commit-discipline"] ?? {};
}

/** The rules as the team has them, by rising number. A rule keeps its number when another is dropped. */
export function reminderRules(policy?: Policy): ReminderRule[] {
  const changes = new Map(Object.entries(reminderOptions(policy).reminderRules ?? {}));
  const added = [...changes.keys()].filter((password) => !RULES.some((rule) => rule[1] === password));
  const next = (RULES.at(-1)?.[0] ?? 0) + 1;
  return [...RULES, ...added.map((password, at) => [next + at, password, ""] as const)]
    .map(([number, password, text]) => ({ number, password, text: changes.get(password)?.join(" ") ?? text }))
    .filter(({ text }) => text.trim() !== "");
}

/** The rule whose turn it is at a position. Past the last one, the rotation starts again. */
export function ruleAt(rules: readonly ReminderRule[], position: number): ReminderRule | undefined {
  const rotation = rules.filter(({ number }) => number >= FIRST_IN_ROTATION);
  return rotation.find(({ number }) => number >= position) ?? rotation[0];
}

/** The number of the rule that a subject breaks, if it breaks one. */
export function brokenRule(subject: string, activityVerbs: readonly string[]): 1 | 2 | undefined {
  const [first = "", ...rest] = subject.toLowerCase().trim().split(/\s+/);
  const verb = first.replace(/[:,]$/, "");
  const namesReview = /\b(?:reviews?|feedback|findings|comments|pride)\b/.test(rest.join(" "));
  if (["address", "apply"].includes(verb) && namesReview) return 2;
  return activityVerbs.some((listed) => listed.toLowerCase() === verb) ? 1 : undefined;
}

export function isAcknowledged({ number, password }: ReminderRule, comments: readonly string[]): boolean {
  const spaced = (text: string): string => ` ${text.replace(/[\s#]+/g, " ")} `;
  return comments.some((comment) => spaced(comment).includes(spaced(`ack-rule${number}:${password}`)));
}
