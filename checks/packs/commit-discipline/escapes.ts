// The ways past a rule, and the wording that all findings about a message share.
import { aboutMessage } from "../../core/shared/messages.js";
import { trailerValues } from "../../formats/commit-message.js";
import type { CheckContext, CodeHelp, Finding } from "../../kit/index.js";
import { isStored, type Reading } from "./reading.js";

type EscapeKind = "conjunction" | "ai-coauthor" | "conflict-markers" | "wip-push";

/** `GIT_DISCIPLINE_ALLOW_WIP_PUSH` for `wip-push`. */
export function switchFor(kind: EscapeKind): string {
  return `GIT_DISCIPLINE_ALLOW_${kind.toUpperCase().replaceAll("-", "_")}`;
}

/** The finding as it is, or as a warning if a switch or a comment lifts its rule. */
export function unlessAllowed<F extends Finding>(
  { env, escapes }: Pick<CheckContext<unknown>, "env" | "escapes">,
  kind: EscapeKind,
  finding: F,
  byDirective = false,
): F {
  const byComment = byDirective || escapes?.includes(`allow-${kind}`);
  if (!byComment && env[switchFor(kind)] !== "1") return finding;
  const means = byComment ? `The comment allow-${kind}` : `${switchFor(kind)}=1`;
  return {
    ...finding,
    severity: "warning",
    hint: `${means} let it through, and that is logged.`,
    bypass: { kind, mechanism: byComment ? "comment" : "env" },
  };
}

export const SKIP_CODES: Readonly<Record<"discipline-skip", CodeHelp>> = {
  "discipline-skip": {
    meaning: "A warning: the trailer `Discipline: skip` let a message through that would have failed.",
    cure: "Keep the trailer for old commits that a rebase rewrote; reword any other.",
  },
};

export function isError({ severity }: Finding): boolean {
  return severity !== "warning";
}

export function hasSkipTrailer(reading: Reading): boolean {
  return trailerValues(reading, "Discipline").some((value) => value.startsWith("skip"));
}

/** What remains of a message's findings once its skip trailer, if it has one, is heard. */
export function unlessSkipped<Code extends string>(
  reading: Reading,
  findings: Finding<Code>[],
): Finding<Code | "discipline-skip">[] {
  if (!hasSkipTrailer(reading)) return findings;
  const codes = [...new Set(findings.filter(isError).map(({ code }) => code))];
  if (codes.length === 0) return [];
  return [
    {
      code: "discipline-skip",
      severity: "warning",
      message: `The skip trailer excused ${codes.join(", ")}.`,
      hint: "The trailer is meant for old commits that a rebase rewrote, and its use is logged.",
      bypass: { kind: "discipline-skip", mechanism: "trailer" },
    },
  ];
}

/** Names the commit, and ends an error's hint with the way on. */
export function worded<F extends Finding>(reading: Reading, finding: F, { skippable = false } = {}): F {
  const about = aboutMessage(reading.message, finding);
  if (!isError(finding)) return finding.bypass ? { ...about, hint: finding.hint } : about;
  const next = isStored(reading)
    ? skippable &&
      'An old commit that a rebase rewrote may take the trailer "Discipline: skip due to rebase".'
    : "Then run the same command again. It made no commit, so do not add --amend.";
  return next ? { ...about, hint: `${about.hint}\n${next}` } : about;
}
