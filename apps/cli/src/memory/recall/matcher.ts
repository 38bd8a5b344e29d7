import { createContext, Script } from "node:vm";
import { composed } from "../../../../../checks/formats/composed.js";
import { CannotJudge, failure, type Outcome, ok } from "../../../../../checks/kit/index.js";
import { errorText } from "../../system/files.js";

/** Keeps the items with a text that matches. Throws `CannotJudge` once the expression has used up its time. */
export type Matcher = <T>(items: readonly T[], textsOf: (item: T) => readonly string[]) => T[];

/** The time in hand. Text earns some back, at a rate far below that of any sound expression. */
const MOST_MS = 3000;
const CHARACTERS_PER_MS = 1000;

export function compileMatcher(source: string | undefined): Outcome<Matcher> {
  if (source === undefined) return ok((items) => [...items]);
  let pattern: RegExp;
  try {
    pattern = new RegExp(composed(source), "i");
  } catch (error) {
    return failure(
      "bad-regex",
      `The text to match is no regular expression: ${errorText(error).split(": ").at(-1)}.`,
      "Correct it. A backslash makes a character such as ( or * stand for itself.",
    );
  }

  // Only the time limit of a script can interrupt a match.
  const [script, context] = [new Script("work()"), createContext()];
  let leftMs = MOST_MS;
  return ok((items, textsOf) => {
    if (items.length === 0) return [];
    const texts = items.map((item) => textsOf(item).map((text) => composed(text)));
    let characters = 0;
    for (const ofItem of texts) for (const text of ofItem) characters += text.length;
    leftMs = Math.min(leftMs, MOST_MS) + characters / CHARACTERS_PER_MS;
    context.work = () => {
      const started = performance.now();
      const kept = items.filter((_, at) => texts[at]?.some((text) => pattern.test(text)));
      leftMs -= performance.now() - started;
      return kept;
    };
    try {
      return script.runInContext(context, { timeout: Math.max(1, Math.ceil(leftMs)) });
    } catch (error) {
      // V8 finds that an expression is too large only when it runs. The time-out is an error of the other context.
      const isTooMuch = error instanceof RangeError || error instanceof SyntaxError;
      if (!isTooMuch && Object(error).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      throw new CannotJudge({
        code: "slow-regex",
        message: "The regular expression takes too long to match, so it was stopped.",
        hint: "Simplify it. The usual cause is one repetition inside another, as in (a+)+.",
      });
    }
  });
}
