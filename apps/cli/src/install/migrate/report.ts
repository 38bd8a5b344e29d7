// What `migrate` says before its question, and after its changes.
import { counted } from "../../../../../checks/kit/index.js";
import { indent } from "../../output/text.js";
import type { MigrationPlan } from "./plan.js";
import type { Translation } from "./source.js";

function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [`${title}\n${indent(lines.join("\n"), "  ")}`];
}

export function findings(translations: readonly Translation[], { added }: MigrationPlan): string {
  const general = [
    "Commands get relative paths, no symlinks and no forge tokens, and 10 minutes unless timeoutMs is set.",
    "Every exit code but 0 refuses. One above 1 is reported as an error unless failCodes lists it.",
  ];
  return [
    `Read ${[...new Set(translations.flatMap(({ files }) => files))].join(", ")}.`,
    ...section("New checks:", added),
    ...section("Changed in meaning:", [
      ...translations.flatMap(({ differences }) => [...differences]),
      ...(added.some((name) => name.includes("/")) ? general : []),
    ]),
    ...section(
      "Not carried over:",
      translations.flatMap(({ leftBehind }) => [...leftBehind]),
    ),
  ].join("\n");
}

/** The last thing said before the question. */
export function lossWarning(translations: readonly Translation[], { stopped }: MigrationPlan): string[] {
  const lost = translations.reduce((sum, { leftBehind }) => sum + leftBehind.size, 0);
  if (lost === 0) return [];
  const cause = stopped.length > 0 ? `This switches ${stopped.join(" and ")} off, so nothing` : "No check";
  return [
    `${cause} will run what is under "Not carried over" (${counted(lost, "item")}). Write checks for what you still need.`,
  ];
}

export function nextSteps(translations: readonly Translation[], commit: readonly string[]): string {
  const cleanUp = translations.flatMap(({ cleanUp, leftBehind, tool }) =>
    cleanUp.map((step) =>
      leftBehind.size > 0 ? `Once you have replaced what was left of ${tool}: ${step}` : step,
    ),
  );
  return [
    "\nVinaya now runs this repository's hooks.",
    ...section("Next, commit its files:", commit),
    ...section("Then:", [...cleanUp, "In each other clone, run: vinaya install"]),
    ...section("Each check runs only in the hook that it had, and every time. To get more from it:", [
      "stages: [pre-commit, pre-push, ci] enforces it at push and in CI too.",
      "inputs: [<globs of what else it reads>] lets a pass be remembered.",
    ]),
  ].join("\n");
}
