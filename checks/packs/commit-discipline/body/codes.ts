import type { CodeHelp, Finding } from "../../../kit/index.js";

const TABLE = {
  "vsd-skip-removed": [
    "The message has a `# vsd-skip` comment, which excuses nothing.",
    "Remove the comment and write the body.",
  ],
  "missing-body": [
    "A commit that is not trivial has no body.",
    "After a blank line, say why the change was needed, and end with the trailers.",
  ],
  "review-pass-batch": [
    "The WHY lists several findings of a review.",
    "Make one commit for each finding, with its own reason.",
  ],
  "why-too-short": [
    "The WHY is missing, or too short.",
    "Between the subject and the trailers, say what was wrong or lacking before this commit.",
  ],
  "duplicate-why": [
    "A recent commit has the same WHY.",
    "Say why this commit was needed, or squash the two.",
  ],
  "missing-slice": [
    "There is no `Slice` trailer.",
    "Add a Slice trailer that names the layers touched, or is an opt-out token.",
  ],
  "slice-too-short": [
    "`Slice` is no token, and is shorter than `sliceMin`.",
    'Name the layers touched, as in "handler + service + spec", or use an opt-out token.',
  ],
  "missing-tests": [
    "`Tests` is absent or names no spec.",
    "Add a Tests trailer with the paths of the specs that cover the change, separated by commas.",
  ],
  "tests-path-not-found": [
    "An entry of `Tests` is neither in the parent nor in the commit.",
    "Give each path from the repository root, and stage any spec that is new.",
  ],
  "missing-red-then-green": [
    "`Red-then-green` is absent, or in none of its forms.",
    'Write Red-then-green as "<path>", "<path>:<line> # <test name>" or "n/a (<reason>)".',
  ],
  "red-then-green-bare-yes": [
    "`Red-then-green` is just `yes`.",
    'Name the spec that you saw fail, as "<path>" or "<path>:<line> # <test name>".',
  ],
  "red-then-green-path-not-in-staged": [
    "The commit does not touch the spec in `Red-then-green`.",
    'Put the spec in this commit, or write "n/a (<reason>)".',
  ],
  "red-then-green-line-out-of-range": [
    "The spec ends before the line in `Red-then-green`.",
    "Give the line that the test has in the file as it is committed.",
  ],
  "red-then-green-test-not-found": [
    "The spec declares no test of that name.",
    "Copy the whole name from the spec, letter for letter.",
  ],
  "missing-visual": [
    "A commit that touches UI has no `Visual`, or its n/a has too short a reason.",
    'Give Visual the path of a screenshot or a recording. Where no UI is touched, leave it out or write "n/a (<reason>)".',
  ],
  "visual-rationale-defers": [
    "The reason in `Visual` puts the picture off.",
    "Capture it now, and give Visual its path.",
  ],
  "visual-rationale-vague": [
    "The reason in `Visual` holds none of the `categories`.",
    "Say in the reason why there is nothing to see.",
  ],
  "visual-na-on-ui-touch": [
    "`Visual` is n/a, and the commit touches UI.",
    "Give Visual the path of a screenshot or a recording.",
  ],
  "visual-path-not-found": [
    "`Visual` names no file on disk.",
    "Save the picture, and give its path from the repository root or in full. It need not be tracked.",
  ],
  "missing-verified": [
    "`Verified` is absent, or in none of its forms.",
    'Write Verified as operator-confirmed, agent-confirmed, red-then-green, the path of a log or a picture, or "n/a (<reason>)".',
  ],
  "missing-verified-how": [
    "`Verified: agent-confirmed` has no `Verified-how`, or too short a one.",
    'Add "Verified-how: Due to <reason>, this was confirmed by <what was run and seen>".',
  ],
  "verified-red-then-green-mismatch": [
    "`Verified` rests on `Red-then-green`, which is n/a.",
    "Name the test that failed first, or say in Verified how else the change was seen to work.",
  ],
  "verified-build-only-removed": [
    "`Verified` is `build-only`, which proves no behaviour.",
    "Run the change, and say in Verified who or what saw it work.",
  ],
  "verified-rationale-vague": [
    "The reason in `Verified` holds none of the `categories`.",
    "Say in the reason why there is no behaviour to confirm.",
  ],
  "verified-path-not-found": [
    "`Verified` names no file on disk.",
    "Save the evidence, and give its path from the repository root or in full. It need not be tracked.",
  ],
} as const;

export type BodyCode = keyof typeof TABLE;
export type Fault = Finding<BodyCode | "too-large-to-read">;

export const BODY_CODES = Object.fromEntries(
  Object.entries(TABLE).map(([code, [meaning, cure]]): [string, CodeHelp] => [code, { meaning, cure }]),
) as Readonly<Record<BodyCode, CodeHelp>>;

/** `more` follows the code's cure in the hint. */
export function fault(code: BodyCode, message: string, more?: string): Fault {
  return { code, message, hint: [BODY_CODES[code].cure, more].filter(Boolean).join(" ") };
}
