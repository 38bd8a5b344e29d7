import type { Bypasses } from "./types.js";

/** What the count of bypasses lacks, so that nobody reads 0 as proof. */
export function unseenBypasses({ seesNoVerify }: Bypasses): string {
  if (seesNoVerify)
    return "Outside a work session, a push with --no-verify and hooks that are off are not counted.";
  const packs = "Only the commit-discipline and work-session packs log";
  return seesNoVerify === null
    ? `${packs} a commit with --no-verify, and CI's events hold none.`
    : `Today's policy cannot see git's --no-verify, so there may be more. ${packs} such commits.`;
}
