// What a check's definition says about it, as Markdown. `explain` and the catalogue page both print this.
import type { AgentGuard, CodeHelp, Options } from "../../../../checks/kit/index.js";
import { shellWord } from "../../../../checks/kit/index.js";
import { describeOption } from "../policy/option-schema.js";
import type { ResolvedCheck } from "../policy/types.js";
import { isPlaceholder } from "../policy/words.js";

/** With no `check`, the definition is that of an agent guard. */
export function describeBuiltin(definition: AgentGuard, check?: ResolvedCheck): string {
  const { summary, why, details, codes, options = {} } = definition;
  return [
    `${summary} ${why}`,
    details,
    check ? whereItRuns(check) : "Runs in: `vinaya agent hook`.",
    ...describeOptions(options),
    `Findings:\n\n${describeCodes(codes)}`,
  ].join("\n\n");
}

export function describeOptions(options: Options): string[] {
  const lines = Object.values(options).map((option) => `- \`${option.key}\`: ${describeOption(option)}`);
  return lines.length > 0 ? [`Options:\n\n${lines.join("\n")}`] : [];
}

export function describeCommand(check: ResolvedCheck): string {
  const { work, source, include, exclude, hint } = check;
  const command =
    work.kind === "command"
      ? work.words.map((word) => (isPlaceholder(word) ? word : shellWord(word))).join(" ")
      : work.kind === "shell" && work.script;
  const files = [...include, ...exclude.map((glob) => `not ${glob}`)];
  return [
    work.kind === "forbid"
      ? `Declared in ${source}. It refuses an added line that matches: ${work.pattern}`
      : `Declared in ${source}. It refuses a change when this command fails: ${command}`,
    ...(files.length > 0 ? [`Files: ${files.join(", ")}`] : []),
    whereItRuns(check),
    `To recover: ${hint ?? "fix what it reports."}`,
  ].join("\n\n");
}

export function describeCodes(codes: Readonly<Record<string, CodeHelp>>): string {
  return Object.entries(codes)
    .map(([code, { meaning, cure }]) => `- \`${code}\`: ${meaning} ${cure}`)
    .join("\n");
}

function whereItRuns({
  stages,
  validates,
  timeoutMs,
  advisory,
  ownWorkflow,
  requiresOpenPr,
  scope,
}: ResolvedCheck): string {
  // The hooks' flags skip these whatever their stages are.
  const runsAt = (stage: string): boolean =>
    requiresOpenPr ? stage === "ci" : !(scope === "full" && stage === "pre-commit");
  const elsewhere = validates === "issue" ? [] : ["a workflow of its own"];
  const places = [
    ...(ownWorkflow ? elsewhere : stages.filter(runsAt).map((stage) => `\`${stage}\``)),
    ...(validates === "body" ? ["`vinaya pr`"] : validates === "issue" ? ["`vinaya issue`"] : []),
  ];
  const warns =
    advisory === true ? " It only warns." : advisory ? ` It only warns in ${advisory.join(", ")}.` : "";
  return `Runs in: ${places.join(", ") || "no stage"}. Time limit: ${timeoutMs / 1000} s.${warns}`;
}
