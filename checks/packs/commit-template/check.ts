import { aboutMessage } from "../../core/shared/messages.js";
import { type Line, parseTemplate } from "../../formats/commit-template.js";
import { type BuiltinCheck, defineCheck } from "../../kit/index.js";
import { CODES, type Code, type Fault, fault, quoted } from "./codes.js";
import { headerFaults } from "./header.js";
import { options, type Settings } from "./options.js";
import { sectionFaults } from "./sections.js";
import { trailerFaults } from "./trailers.js";

/** First lines that git or a forge words. */
const READY_MADE = [
  /^Merge (?:(?:remote-tracking )?branch(?:es)?|tags?|commits?) '[^']+'/,
  /^Merge [^\s/:]*[/:]\S*(?: into \S+)?$/,
  /^Merge pull request #\d+ from \S+$/,
  /^Merge [0-9a-f]{40,64} into [0-9a-f]{40,64}$/,
  /^(?:Revert|Reapply) ".*"$/,
];
const MOST_OF_A_CODE = 10;

export const commitTemplateCheck: BuiltinCheck = defineCheck({
  name: "commit-template",
  summary:
    "Refuses a commit message that does not say what changed, who notices, what was run and what is left.",
  why: "A reader can then tell from the log alone what a commit does and how far it was proved.",
  details: `\`\`\`
fix(api): refuse an order with no items

Changes:
- POST /orders answers 422 when the basket is empty.

Impact:
- The warehouse no longer gets blank picking lists.

Verification:
- \`npm test\`: passed

Residual limits:
- None known

---

Co-authored-by: Mina Okafor <mina@example.com>
\`\`\`

A \`!\` may stand before the header's colon. Each bullet is one line, of any length, and may be indented. Trailers may be folded, and without any the \`---\` is optional. The backticked command that opens a Verification bullet is not searched for its result. Merges and reverts that git or a forge worded are passed over. Each code is reported at most ${MOST_OF_A_CODE} times for a message.`,
  codes: CODES,
  options,
  validates: "message",
  async run(context) {
    const messages = await context.messages();
    return messages.flatMap((message) =>
      faultsOf(message.text, context.options).map((finding) => aboutMessage(message, finding)),
    );
  },
});

function faultsOf(text: string, settings: Settings): Fault[] {
  const message = parseTemplate(text);
  const header = message.lines[0]?.text ?? "";
  if (READY_MADE.some((wording) => wording.test(header))) return [];
  const counts = new Map<Code, number>();
  return [
    ...headerFaults(message, settings),
    ...sectionFaults(message, settings),
    ...labelFaults(message.lines, settings),
    ...trailerFaults(message, settings),
  ].filter(({ code }) => {
    const earlier = counts.get(code) ?? 0;
    counts.set(code, earlier + 1);
    return earlier < MOST_OF_A_CODE;
  });
}

function labelFaults(lines: readonly Line[], { internalLabels }: Settings): Fault[] {
  const patterns = internalLabels.map((source) => new RegExp(source, "i"));
  return lines.flatMap(({ text, line }) => {
    const label = patterns.map((pattern) => pattern.exec(text)?.[0]).find(Boolean);
    return label ? [fault("internal-label", line, `${quoted(label)} is a label from a plan.`)] : [];
  });
}
