// What the look back says. It quotes no finding and no commit subject, since either can hold a secret.
import { counted, shortList } from "../../../../../checks/kit/index.js";
import { builtinChecks } from "../../../../../checks/registry.js";
import { indent } from "../../output/text.js";
import type { Withheld } from "./offer.js";
import type { PastRefusals, Trial } from "./types.js";

function describeRule({ check, refused, commits, example }: PastRefusals): string {
  const { commit, code = "", file, line } = example;
  const place = file === undefined ? "" : `, ${file.replaceAll("\n", " ")}${line ? `:${line}` : ""}`;
  const meaning = builtinChecks.find(({ name }) => name === check)?.codes[code]?.meaning;
  const head = `${check}: ${refused} of ${counted(commits, "commit")}, such as ${commit.slice(0, 12)}${place}`;
  return meaning === undefined ? head : `${head}\n  ${meaning}`;
}

/** `what` names the checks that were tried. */
export function describeTrial(what: string, { planned, commits, fault, rules, unjudged }: Trial): string {
  const cause = fault === undefined ? "The time ran out." : `The replay failed: ${fault}`;
  if (commits === 0) return `Could not try ${what} on recent commits. ${cause}`;
  const reach =
    commits < planned
      ? `${commits} of the last ${planned} commits. ${cause}`
      : `the last ${counted(commits, "commit")}.`;
  const verdict =
    rules.length === 0
      ? " No commit was refused."
      : ` These would have refused:\n${indent(rules.map(describeRule).join("\n"), "  ")}`;
  const gaps = unjudged.length > 0 ? `\nnote: ${shortList(unjudged)} could not judge every commit.` : "";
  return `Tried ${what} on ${reach}${verdict}${gaps}`;
}

export function describeWithheld(check: string, why: Withheld, config: string): string {
  const reasons: Record<Withheld, string> = {
    "guards-secrets": `a warning would not keep a secret from being pushed. Revoke any real one that it found. For a false alarm, see: vinaya explain ${check}`,
    "set-in-config": `${config} already says whether it is advisory.`,
    "edit-unsafe": `its entry in ${config} is not one that Vinaya can safely add to.`,
  };
  return `note: ${check} is left as it is: ${reasons[why]}`;
}

/** A second run does not look back, so the flag is of use only while nothing has been written. */
export function howToAccept(offered: readonly PastRefusals[], config: string, writes: boolean): string {
  if (!writes)
    return `To have ${shortList(offered.map(({ check }) => check))} only warn at first, add --start-advisory.`;
  const lines = offered.map(({ check }) => `  ${check}: { advisory: true }`);
  return `No rule is made advisory without --start-advisory. To have one only warn, put this under checks in ${config}:\n${lines.join("\n")}`;
}
