import { failure, type Outcome, ok } from "../../kit/index.js";
import { composed } from "../composed.js";
import { type Body, isBlank, isCode, type Line } from "./parse.js";
import { issueSection } from "./sections.js";

export interface Objective {
  /** `O1`, `O2` and so on. */
  id: string;
  /** With single spaces, and accents in one form. */
  text: string;
}

/** The list under `## Objectives`, or `undefined` with no such heading. Fails with `objectives-invalid`. */
export function parseObjectives(body: Body): Outcome<Objective[]> | undefined {
  const lines = issueSection(body, "objectives");
  if (lines === undefined) return undefined;
  const objectives: Objective[] = [];
  for (const line of lines) {
    if (isBlank(isCode(line) ? line.text : line.prose)) continue;
    const objective = parseObjective(line, `O${objectives.length + 1}`);
    if (!objective.ok) return objective;
    objectives.push(objective.value);
  }
  if (objectives.length > 0) return ok(objectives);
  return invalid(
    "The Objectives section is empty.",
    "List the objectives there as `O1. <sentence>`, one to a line.",
  );
}

function parseObjective({ prose, number }: Line, expected: string): Outcome<Objective> {
  const [, id, text] = /^(O\d+)\. (.+)$/.exec(composed(prose).replace(/\s+/g, " ").trim()) ?? [];
  if (id === undefined || text === undefined) {
    return invalid(
      `Line ${number} is under Objectives but is not an objective.`,
      `Write it on one line as \`${expected}. <sentence>\`, with no bullet or emphasis, or move it to another section.`,
    );
  }
  if (id !== expected) {
    return invalid(
      `Line ${number} has ${id} where ${expected} is due.`,
      "Number the objectives from O1 with no gaps.",
    );
  }
  if (isLittleMoreThanPath(text)) {
    return invalid(
      `${id} names a path and little else.`,
      `Say in ${id} what will be true afterwards, in at least three words besides the path.`,
    );
  }
  return ok({ id, text });
}

function isLittleMoreThanPath(text: string): boolean {
  const rest = text.replace(/`[^`]*`/g, (span) =>
    /^`\S+`$/.test(span) && /\/|\.\w/.test(span) ? " " : span,
  );
  return rest !== text && rest.split(" ").filter((word) => /[\p{L}\p{N}]/u.test(word)).length < 3;
}

function invalid(message: string, hint: string): Outcome<never> {
  return failure("objectives-invalid", message, hint);
}

/** The ids of the objectives that only one list has, or that the two word differently. */
export function differingObjectives(ours: readonly Objective[], theirs: readonly Objective[]): string[] {
  const longer = ours.length >= theirs.length ? ours : theirs;
  return longer.filter((_, index) => ours[index]?.text !== theirs[index]?.text).map(({ id }) => id);
}
