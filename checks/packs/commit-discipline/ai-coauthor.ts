import { trailerValues } from "../../formats/commit-message.js";
import { type BuiltinCheck, defineCheck, type Finding } from "../../kit/index.js";
import { switchFor, unlessAllowed, worded } from "./escapes.js";
import { aiCoauthorDomains } from "./options.js";
import { type Reading, readMessages } from "./reading.js";

const CURE = "Remove that Co-authored-by line, unless the person you work for asked for it.";

export const aiCoauthor: BuiltinCheck = defineCheck({
  name: "ai-coauthor",
  summary: "Refuses a message that credits an AI as a co-author.",
  why: "Agents add the line by habit, and the forge then lists the tool among the authors for good.",
  details: `Any line that starts with \`Co-authored-by:\` counts, among the trailers or not, and in any letter case. No message is exempt.

\`${switchFor("ai-coauthor")}=1\` lifts the rule for one run. A team that wants the credit switches the check off.`,
  codes: {
    "ai-coauthor": { meaning: "A co-author has an address at one of `aiCoauthorDomains`.", cure: CURE },
  },
  options: { aiCoauthorDomains },
  env: [switchFor("ai-coauthor")],
  validates: "message",
  async run(context) {
    const refused = new Set(context.options.aiCoauthorDomains.map((domain) => domain.toLowerCase()));
    return (await readMessages(context)).flatMap((reading) => {
      const domain = coauthorDomains(reading).find((one) => refused.has(one));
      if (domain === undefined) return [];
      const message = `A co-author has an address at ${domain}.`;
      const finding: Finding<"ai-coauthor"> = { code: "ai-coauthor", message, hint: CURE };
      return [worded(reading, unlessAllowed(context, "ai-coauthor", finding))];
    });
  },
});

function coauthorDomains(reading: Reading): string[] {
  // A folded trailer has its address on a line of its own.
  const credits = [
    ...reading.lines.filter((line) => /^co-authored-by:/i.test(line)),
    ...trailerValues(reading, "Co-authored-by"),
  ];
  return credits.flatMap((credit) =>
    Array.from(credit.toLowerCase().matchAll(/\S@([\w.-]+)/g), ([, domain = ""]) =>
      domain.replace(/\.$/, ""),
    ),
  );
}
