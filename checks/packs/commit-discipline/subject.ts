import { parseConventionalHeader } from "../../formats/conventional.js";
import {
  type BuiltinCheck,
  type CheckContext,
  defineCheck,
  type Finding,
  type OptionValues,
  shortList,
} from "../../kit/index.js";
import { SKIP_CODES, switchFor, unlessAllowed, unlessSkipped, worded } from "./escapes.js";
import { SUBJECT_OPTIONS } from "./options.js";
import { isExempt, isStored, lengthOf, quoted, type Reading, readMessages } from "./reading.js";

const CODES = {
  "subject-too-long": {
    meaning: "The subject is longer than `subjectMax`.",
    cure: "Shorten the subject, and move the detail into the body.",
  },
  "subject-over-target": {
    meaning: "A warning: the subject is longer than `subjectTarget`.",
    cure: "Shorten the subject if that loses nothing.",
  },
  "subject-trailing-period": { meaning: "The subject ends in a period.", cure: "Remove the period." },
  "subject-not-imperative": {
    meaning: "A warning: the subject starts with a past or -ing form.",
    cure: 'Start with a verb that would follow "This commit will".',
  },
  "subject-conjunction": {
    meaning: "The subject joins two things. For a commit that exists, this is a warning.",
    cure: 'Make a commit for each, or name what they have in common. If they are one change, add the line "# allow-conjunction: <reason>" to the message.',
  },
  "missing-blank-line": {
    meaning: "The second line is not blank.",
    cure: "Leave a blank line after the subject.",
  },
  "body-line-too-long": {
    meaning: "A line of the WHY is longer than `bodyLineMax`.",
    cure: "Wrap the text. A long URL may have a line to itself.",
  },
};

type Code = keyof typeof CODES;
type Context = CheckContext<OptionValues<typeof SUBJECT_OPTIONS>>;

export const commitSubject: BuiltinCheck = defineCheck({
  name: "commit-subject",
  summary:
    "Refuses a subject that is too long, ends in a period or joins two changes, and an unwrapped body.",
  why: "Logs, blame and forges show the subject alone, and cut it short.",
  details: `Lengths count Unicode code points after NFC. A prefix such as \`fix:\` is optional, and counts. Trailers, and lines with no space in them, may be of any length.

\`${switchFor("conjunction")}=1\`, or the line \`# allow-conjunction: <reason>\` in the message, lifts the rule on conjunctions. The variable is not recorded, and git drops the line from a message that went through an editor, so at a push and in CI that rule only warns.`,
  codes: { ...CODES, ...SKIP_CODES },
  options: SUBJECT_OPTIONS,
  env: [switchFor("conjunction")],
  validates: "message",
  async run(context) {
    return (await readMessages(context))
      .filter((reading) => !isExempt(reading, context.options.skipPrefixes))
      .flatMap((reading) =>
        unlessSkipped(reading, [...ofLayout(reading, context), ...ofConjunction(reading, context)]).map(
          (one) => worded(reading, one, { skippable: true }),
        ),
      );
  },
});

function fault(code: Code, message: string, severity?: "warning"): Finding<Code> {
  return { code, severity, message, hint: CODES[code].cure };
}

function ofLayout({ subject, lines, body }: Reading, { options }: Context): Finding<Code>[] {
  const { subjectMax, subjectTarget, bodyLineMax, nonImperative } = options;
  const found: Finding<Code>[] = [];
  const length = lengthOf(subject);
  if (length > subjectMax)
    found.push(
      fault("subject-too-long", `The subject has ${length} characters; the limit is ${subjectMax}.`),
    );
  else if (length > subjectTarget)
    found.push(
      fault(
        "subject-over-target",
        `The subject has ${length} characters; the aim is ${subjectTarget}.`,
        "warning",
      ),
    );
  if (subject.endsWith(".")) found.push(fault("subject-trailing-period", "The subject ends in a period."));

  const [verb = ""] = /^[\p{L}-]+/u.exec(parseConventionalHeader(subject)?.subject ?? subject.trim()) ?? [];
  if (nonImperative.some((word) => word.toLowerCase() === verb.toLowerCase()))
    found.push(fault("subject-not-imperative", `${quoted(verb)} is not an imperative.`, "warning"));

  if (lines[1]) found.push(fault("missing-blank-line", "The body starts straight after the subject."));
  const long = body.filter((line) => lengthOf(line) > bodyLineMax && /\s/.test(line.trim()));
  if (long.length > 0) {
    const which = shortList(long.map(quoted), 2);
    found.push(
      fault(
        "body-line-too-long",
        `A line of the body may have ${bodyLineMax} characters. Too long: ${which}.`,
      ),
    );
  }
  return found;
}

function ofConjunction(reading: Reading, context: Context): Finding<Code>[] {
  const word = context.options.conjunctions.find((one) => reading.subject.includes(` ${one} `));
  if (word === undefined) return [];
  const message = `The subject joins two things with ${quoted(word)}.`;
  const excused = reading.comments.some((comment) => /^allow-conjunction:\s*\S/.test(comment));
  if (!isStored(reading))
    return [unlessAllowed(context, "conjunction", fault("subject-conjunction", message), excused)];
  if (excused || context.env[switchFor("conjunction")] === "1") return [];
  return [{ ...fault("subject-conjunction", message, "warning"), hint: "Name what the two have in common." }];
}
