import {
  CLAIM_TEXTS,
  type Claim,
  claimsInMarkdown,
  claimsInScript,
  withoutClaims,
} from "../../formats/claims.js";
import { SCRIPT_GLOB } from "../../formats/comments/script.js";
import { parsePin, testPin } from "../../formats/pin.js";
import { type BuiltinCheck, defineCheck, type Finding } from "../../kit/index.js";
import { onceEach } from "../../kit/once-each.js";
import { MARKDOWN_GLOB, scanTree, UNREADABLE_CODES, unreadableMarkdown } from "./scan.js";

const CODES = {
  "claim-false": {
    meaning: "The cited file no longer bears out the marker.",
    cure: "Bring the text below the marker up to date and the marker with it, or change the file back.",
  },
  "claim-no-file": {
    meaning: "The cited path is missing, a folder or a submodule.",
    cure: "Cite a tracked file by its path from the root, or remove the marker.",
  },
  "claim-outside": {
    meaning: "The cited path is absolute or leads out of the repository.",
    cure: "Cite a file inside the repository by its path from the root.",
  },
  "claim-invalid": {
    meaning: "What follows the marker is not a pin.",
    cure: "Write a path, then `contains:`, `absent:` or `sha256:`, then a value.",
  },
  "claim-not-read": {
    meaning: "A warning: a marker shares its line with other text, or runs over several lines.",
    cure: "Give the whole comment one line of its own.",
  },
  ...UNREADABLE_CODES,
} as const;

const CODE_OF = {
  "pin-false": "claim-false",
  "pin-no-file": "claim-no-file",
  "pin-outside": "claim-outside",
} as const;

export const docClaims: BuiltinCheck = defineCheck({
  name: "doc-claims",
  summary: "Refuses a change that makes a marked statement in a doc or a comment untrue.",
  why: "Prose that states a fact about the code goes stale without a sound. A marker ties the sentence to the fact, so that whoever changes one hears of the other.",
  details: `Put a marker on a line of its own, above the text that depends on it. In Markdown it is an HTML comment:

\`\`\`markdown
<!-- VINAYA:CLAIM: lib/upload.ts contains:MOST_MEGABYTES = 25 -->
An upload may be up to 25 MB.
\`\`\`

In JavaScript and TypeScript it is a comment line that starts with \`//\`, \`/*\` or \`*\`. The prefix \`AEG:\` is read as well as \`VINAYA:\`.

What follows the marker is a pin, as in \`pr-premise-reassert\`: a path from the repository root, then \`contains:\`, \`absent:\` or \`sha256:\`, then a value. For the first two, markers in the cited file are left out, so none can prove itself.

The whole tree is judged, apart from \`node_modules\` and the check's \`exclude\`. A marker in Markdown code, or in a script's string, is ignored.`,
  codes: CODES,
  scope: "full",
  timeoutMs: 30_000,

  async run(context) {
    const { items, unreadable } = await scanTree(context, {
      globs: [MARKDOWN_GLOB, SCRIPT_GLOB],
      texts: CLAIM_TEXTS,
      parse: (text, extension) =>
        /[jt]sx?$/.test(extension) ? claimsInScript(text) : claimsInMarkdown(text),
    });
    const cited = {
      locate: onceEach(context.locate),
      blob: onceEach((id) => context.blob(id)),
      read: onceEach(async (path) => withoutClaims((await context.read(path)) ?? "")),
    };

    async function faultOf(claim: Claim): Promise<Finding<keyof typeof CODES> | undefined> {
      if (claim.pin === undefined) {
        return {
          code: "claim-not-read",
          severity: "warning",
          message: "This claim marker does not have one line to itself, so it was not tested.",
          hint: CODES["claim-not-read"].cure,
        };
      }
      const pin = parsePin(claim.pin);
      if (!pin.ok) return { ...pin.problem, code: "claim-invalid" };
      const problem = await testPin(pin.value, cited);
      if (problem === undefined) return undefined;
      const code = CODE_OF[problem.code];
      return { code, message: `The claim does not hold: ${problem.message}`, hint: CODES[code].cure };
    }

    const faults = await Promise.all(items.map(faultOf));
    return [
      ...unreadable.map(unreadableMarkdown),
      ...items.flatMap(({ file, line }, at) => (faults[at] ? [{ ...faults[at], file, line }] : [])),
    ];
  },
});
