import { BODY_LIMIT_CODES, parseBody, premiseBullets, strayPins } from "../../formats/body/index.js";
import { parsePin, testPin } from "../../formats/pin.js";
import { type BuiltinCheck, defineCheck, type Finding } from "../../kit/index.js";
import { onceEach } from "../../kit/once-each.js";

const DETAILS = `A pin states a fact about one file. List pins under a line that says only \`Premise\` or \`Premise:\`, which may be bold or a heading:

\`\`\`markdown
**Premise:**
- lib/queue.ts contains: export function drain(
- lib/queue.ts absent: setInterval
- proto/jobs.proto sha256: <64 hex digits>
\`\`\`

| Kind | Holds when |
|---|---|
| \`contains\` | The file has the text, in that letter case. |
| \`absent\` | The file exists and does not have the text. |
| \`sha256\` | The file's bytes, as git stores them, have that hash. |

The path starts at the repository root and has no spaces. The value is the rest of the line, trimmed; backticks in it are matched like any other character. The list ends at the first line that is blank or is no \`-\` or \`*\` bullet. A block inside code is ignored, and where the body has a \`PREMISE\` anchor, only what the anchor holds is read.

Pins are tested against the tree being judged, on every branch. Symlinks are followed as long as they stay inside the repository.`;

export const prPremiseReassert: BuiltinCheck = defineCheck({
  name: "pr-premise-reassert",
  summary: "Refuses a change when a fact that its pull request body pins about a file is not true.",
  why: "A plan rests on what the code looked like when it was written. Pins make those assumptions fail loudly once a rebase or a later commit breaks them.",
  details: DETAILS,
  codes: {
    "pin-false": {
      meaning: "The file does not bear out its pin.",
      cure: "Change the file back, or correct the pin if the change is intended.",
    },
    "pin-no-file": {
      meaning: "The pinned path is missing, a folder or a submodule.",
      cure: "Commit the file, correct the path, or remove the pin.",
    },
    "pin-outside": {
      meaning: "The pinned path is absolute or leads out of the repository.",
      cure: "Pin a file inside the repository by its path from the root.",
    },
    "pin-invalid": {
      meaning: "A bullet in the Premise block is not a pin.",
      cure: "Write it as a path, then `contains:`, `absent:` or `sha256:`, then a value.",
    },
    "pin-not-read": {
      meaning: "A warning: a line looks like a pin, but is no `-` or `*` bullet of a Premise block.",
      cure: "Put `Premise:` on a line of its own, and each pin below it as a bullet.",
    },
    ...BODY_LIMIT_CODES,
  },
  env: ["PR_BODY"],
  validates: "body",

  async run(context) {
    const body = parseBody((await context.body()) ?? "");
    const findings = strayPins(body).map(
      ({
        number,
      }): Finding<"pin-false" | "pin-no-file" | "pin-outside" | "pin-invalid" | "pin-not-read"> => ({
        code: "pin-not-read",
        severity: "warning",
        message: `Line ${number} of the body looks like a pin, but is not in a Premise block, so it was not tested.`,
        hint: 'Put "Premise:" on a line of its own, and each pin right below it on a line that starts with "- ".',
      }),
    );
    const files = { blob: context.blob, locate: onceEach(context.locate), read: onceEach(context.read) };
    for (const { line, text } of premiseBullets(body)) {
      const pin = parsePin(text);
      const problem = pin.ok
        ? await testPin(pin.value, files)
        : { ...pin.problem, code: "pin-invalid" as const };
      if (problem === undefined) continue;
      findings.push({
        ...problem,
        message: `Premise, line ${line.number} of the body: ${problem.message}`,
        file: pin.ok && problem.code === "pin-false" ? pin.value.path : undefined,
      });
    }
    return findings;
  },
});
