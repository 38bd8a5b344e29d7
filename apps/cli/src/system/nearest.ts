import { distance } from "fastest-levenshtein";

const bare = (word: string): string => word.toLowerCase().replace(/[-_ ]/g, "").slice(0, 200);

/** The choice that the word is most likely a slip for, if any is close. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  const typed = bare(word);
  const scored = choices.map((choice) => {
    const valid = bare(choice);
    const related = typed.length >= 3 && (valid.includes(typed) || typed.includes(valid));
    return { choice, cost: Math.min(distance(typed, valid), related ? 2 : Infinity) };
  });
  const best = scored.sort((a, b) => a.cost - b.cost)[0];
  return best !== undefined && best.cost <= Math.max(2, typed.length / 3) ? best.choice : undefined;
}
