import { type BuiltinCheck, defineCheck, type Finding, touchedPaths } from "../../../kit/index.js";
import { TIMEOUT_MS, TOO_LARGE_CODES } from "../../hygiene/files.js";
import { isError, SKIP_CODES, unlessSkipped, worded } from "../escapes.js";
import { BODY_OPTIONS, type BodyOptions } from "../options.js";
import { isExempt, isStored, isWip, type Reading, readMessages, trailer } from "../reading.js";
import { skeletonLines } from "../skeleton.js";
import { GENERATED } from "../ui.js";
import { BODY_CODES, fault } from "./codes.js";
import { bodyFaults, withDeltas } from "./judge.js";
import type { Entry } from "./terms.js";

const hasVsdSkip = ({ comments }: Reading): boolean =>
  comments.some((line) => /^vsd-skip(?![\w-])/.test(line));

export const commitBody: BuiltinCheck = defineCheck({
  name: "commit-body",
  summary: "Refuses a commit that does not say why it was made, which tests cover it and who saw it work.",
  why: "The diff shows what changed. The reason and the proof are lost unless the message keeps them.",
  details: `A trivial commit, by default one file and at most five inserted lines, needs only a subject. Any other needs a WHY and trailers, and once a message has a body every rule applies. The WHY is the text between the subject and the trailers, which stand together in the last paragraph.

| Trailer | Value |
|---|---|
| \`Slice\` | The layers touched, in your own words, or a token. \`docs-only\`, \`config-only\`, \`migration-only\`, \`spec-only\` and \`chore-deps\` lift the next three trailers. \`revert\`, \`merge\` and \`wip\` lift \`Tests\` and \`Verified\`. |
| \`Tests\` | Paths from the repository root, separated by commas, each with an optional \`#anchor\`. All must be in the commit or its parent, and one must be a spec. |
| \`Red-then-green\` | The spec that failed before the change, which the commit must touch: \`<path>\`, \`<path>:<line> # <test name>\` or \`n/a (<reason>)\`. No test is run. |
| \`Verified\` | \`operator-confirmed\` (a person saw it work), \`agent-confirmed\` with a \`Verified-how\` trailer, \`red-then-green\`, the path of a log or a picture, or \`n/a (<reason>)\`. |
| \`Visual\` | The path of a screenshot or a recording, when the commit touches UI. Otherwise leave it out, or write \`n/a (<reason>)\`. |

Keys may be in any letter case and order, and the first of a repeated key counts. Other trailers are not looked at. The reason for an n/a in \`Verified\` or \`Visual\` must hold one of the \`categories\`, where a hyphen may also be a space or left out.

A picture or a log must be on disk when you commit, tracked or not. A push and CI do not look for it.

A file with the git attribute \`${GENERATED}\` is never UI; use that for fixtures, mail templates and generated styles. A push and CI take the attributes from the newest commit.

In \`testPatterns\`, \`{quoted}\` stands for an optional \`(\` and the name in any quotes, and \`{name}\` for the bare name, which must end the line if it ends the pattern. Rust's would be \`fn {name}(\`.`,
  codes: { ...BODY_CODES, ...SKIP_CODES, ...TOO_LARGE_CODES },
  options: BODY_OPTIONS,
  validates: "message",
  timeoutMs: TIMEOUT_MS,
  async run(context) {
    const { options } = context;
    const readings = (await readMessages(context)).filter(
      (reading) =>
        !(isStored(reading) && isWip(reading)) &&
        (hasVsdSkip(reading) || !isExempt(reading, options.skipPrefixes)),
    );
    const entries = await withDeltas(context, readings);
    const faults = await bodyFaults(
      context,
      entries.filter((entry) => !hasVsdSkip(entry)),
    );
    let guided = false;
    return entries.flatMap((entry) => {
      const skippable = !hasVsdSkip(entry);
      const found = skippable
        ? unlessSkipped(entry, faults.get(entry) ?? [])
        : [fault("vsd-skip-removed", "The comment vsd-skip excuses nothing.")];
      return found.map((one) => {
        const finding = worded(entry, one, { skippable });
        if (guided || !isError(finding)) return finding;
        guided = true;
        return withGuide(finding, entry, options);
      });
    });
  },
});

function withGuide<F extends Finding>(finding: F, entry: Entry, options: BodyOptions): F {
  const token = trailer(entry, "Slice") ?? "";
  const chosen = options.optOutTokens.includes(token)
    ? { token, redThenGreen: !options.redThenGreenExempt.includes(token) }
    : undefined;
  const skeleton = skeletonLines(
    { paths: touchedPaths(entry.changes), uiPaths: entry.uiPaths, chosen },
    options,
  );
  const guide = [
    `The opt-out tokens for Slice are: ${options.optOutTokens.join(", ") || "none"}. A message for this commit:`,
    "",
    ...skeleton.map((line) => line && `  ${line}`),
  ];
  return { ...finding, hint: [finding.hint, ...guide].join("\n") };
}
