import { aboutMessage } from "../../core/shared/messages.js";
import { BODY_LIMIT_CODES } from "../../formats/body/index.js";
import { messageParts } from "../../formats/memory/entries.js";
import { type BuiltinCheck, defineCheck, type Finding } from "../../kit/index.js";
import { type FormCode, formFindings, LINE_LIMITS } from "./trailers-form.js";
import { danglingLinks } from "./trailers-links.js";

/** Each link may cost a request to the forge. */
export const MOST_TRAILERS = 1000;

const TOO_MANY: Finding<FormCode | "too-many-trailers"> = {
  code: "too-many-trailers",
  message: `The message has over ${MOST_TRAILERS} memory trailers, so none was judged.`,
  hint: "Keep those that a later reader needs.",
};

export const memoryTrailers: BuiltinCheck = defineCheck({
  name: "memory-trailers",
  summary: "Refuses memory trailers that are malformed, misplaced or point at nothing.",
  why: "A trailer that recall cannot read is lost without a word, and a wrong `Supersedes` leaves an outdated decision standing.",
  details: `It judges how a message writes \`Decision\`, \`Learning\`, \`Gotcha\`, \`Related\` and \`Supersedes\`, and asks for none of them. They go in the last paragraph, above any co-authors. A line that starts with a space continues the one above, and lines in a closed code fence are not read.

A link is \`PR #12\`, \`#12\` or \`MR !12\`. \`Supersedes\` also takes a hash of 7 to 64 hex digits. What it names must be an ancestor with a memory key or \`Related\`, or a merged pull request with memory. The forge is asked only about a number that the history does not have.

A squash or merge that a forge wrote may have its trailers anywhere. It is known by \`(#12)\` at the end of its subject, by \`Merge pull request #12\` or by \`See merge request\`.`,
  codes: {
    "empty-value": { meaning: "A key has no value.", cure: "Fill it in, or remove the line." },
    misplaced: {
      meaning: "A trailer is not in the message's last paragraph.",
      cure: "Move it there, above any co-authors.",
    },
    "bad-key": {
      meaning: "A key is in bold, starts with `X-`, has a space before its colon or is `MEMORY:`.",
      cure: "Write a plain `Decision:`, `Learning:` or `Gotcha:`.",
    },
    "key-case": {
      meaning: "A warning: a key is in other letter case.",
      cure: "Write it with one capital, as in `Decision:`.",
    },
    "too-long": {
      meaning: `A trailer's line has over ${LINE_LIMITS.error} characters. Over ${LINE_LIMITS.warning} is a warning.`,
      cure: "Fold the value: go on in a line that starts with a space.",
    },
    "bad-link": {
      meaning: "A `Related` or `Supersedes` is malformed, or a `Related` names a hash.",
      cure: "Write one link on each line, as in `Related: PR #12`.",
    },
    "dangling-supersedes": {
      meaning:
        "A `Supersedes` names no ancestor record and no merged pull request with memory. It is a warning where a shallow clone or a missing forge leaves that open.",
      cure: "Correct it or remove it. `vinaya memory recall --history` lists the records.",
    },
    "hash-link": {
      meaning: "A warning: a `Supersedes` names a hash, which a squash or a rebase changes.",
      cure: "Name the pull request, if there was one.",
    },
    mermaid: {
      meaning: "A warning: the message holds a Mermaid diagram, which git cannot show.",
      cure: "Move it to the pull request, under `### Architecture`.",
    },
    "too-many-trailers": { meaning: `A message has over ${MOST_TRAILERS} of them.`, cure: TOO_MANY.hint },
    ...BODY_LIMIT_CODES,
  },
  validates: "message",
  stages: ["commit-msg", "ci"],
  usesForge: "optional",
  // A link that names nothing takes a walk through the whole history.
  timeoutMs: 60_000,
  needs: "nothing",
  async run(context) {
    const read = (await context.messages()).map((message) => ({
      message,
      parts: messageParts(message.text),
    }));
    const isReadable = ({ parts }: (typeof read)[number]): boolean => parts.keyed.length <= MOST_TRAILERS;
    const dangling = await danglingLinks(context, read.filter(isReadable));
    return [
      ...read.flatMap((one) =>
        (isReadable(one) ? formFindings(one.message.text, one.parts) : [TOO_MANY]).map((finding) =>
          aboutMessage(one.message, finding),
        ),
      ),
      ...dangling.map(({ message, finding }) => aboutMessage(message, finding)),
    ];
  },
});
