import { aboutMessage } from "../../core/shared/messages.js";
import { type BuiltinCheck, defineCheck, type Finding } from "../../kit/index.js";
import { judgeWith, LIMITS } from "./judge.js";
import { options } from "./options.js";
import { ruleCodes } from "./rules.js";

export const conventionalCommitCheck: BuiltinCheck = defineCheck<typeof options, string>({
  name: "conventional-commit",
  summary: "Refuses a commit message that commitlint would refuse.",
  why: "Changelogs and version numbers are worked out from `type(scope): subject`, and a commit in another form drops out of them.",
  details: `It runs commitlint 20.5.3, which is part of Vinaya, with the rules, the parser and the ignored messages of \`@commitlint/config-conventional\`. A finding's code is the rule's name. At \`commit-msg\` it judges the message as git will store it, and at a push and in CI each commit of the change.

The header is the first line. The footer starts at the first later line that refers to an issue or opens with \`BREAKING CHANGE\`, and the body lies between them. A message may have ${LIMITS}.`,
  codes: {
    ...ruleCodes(),
    "message-past-limits": {
      meaning: `The message is larger than ${LIMITS}.`,
      cure: "Shorten or wrap it.",
    },
  },
  options,
  validates: "message",
  async run(context) {
    const messages = await context.messages();
    if (messages.length === 0) return [];
    const judge = await judgeWith(context.options);
    const findings: Finding[] = [];
    for (const message of messages) {
      for (const finding of await judge(message.text)) findings.push(aboutMessage(message, finding));
    }
    return findings;
  },
});
