// The words that the filters can find. Any other only earns a warning, since a later version may log it.
import { LOGGED_STAGES } from "../policy/stages.js";
import { nearest } from "../system/nearest.js";
import type { EventFilter } from "./filter.js";

const OUTCOMES = [
  "pass fail refused bypass error timeout wait cancelled invalid_input unavailable_dependency checked",
  "disabled enabled locked unlocked marked",
  "run passed failed stale not-started",
  "reviewed committed unproven abandoned granted revoked",
  "started context-saved phase note commit push pushed issue hook blocked skipped breaker violation ended",
  "denied asked considered recorded none audited found incomplete clean",
].flatMap((words) => words.split(" "));

export function unknownWords({ outcomes = [], stages = [] }: EventFilter): string[] {
  return [
    ...strangers("outcome", outcomes, OUTCOMES, `The usual ones are ${OUTCOMES.slice(0, 6).join(", ")}.`),
    ...strangers("stage", stages, LOGGED_STAGES, `The stages are ${LOGGED_STAGES.join(", ")}.`),
  ];
}

function strangers(flag: string, typed: readonly string[], known: readonly string[], help: string): string[] {
  return typed
    .filter((word) => !known.includes(word))
    .map((word) => {
      const meant = nearest(word, known);
      return `This version logs no ${flag} "${word}". ${meant ? `Did you mean ${meant}?` : help}`;
    });
}
