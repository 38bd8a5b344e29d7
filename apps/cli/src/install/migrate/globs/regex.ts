// The Python regular expressions that say no more than globs can.
import { ANYTHING, CHARACTER, characterClass, followedBy, literal, type Shape, STAR } from "./shapes.js";

const TOKEN = /\.[*+]|\[\^\/\][*+]?|\(\?:|\\.|\[[^\]]*\]|./gsu;
const [START, END] = ["<start>", "<end>"];
const ANY_CHARACTER: Shape[] = [[CHARACTER], ["/"]];
const FIXED: Readonly<Record<string, Shape[]>> = {
  "^": [[START]],
  $: [[END]],
  ".": ANY_CHARACTER,
  ".*": [[ANYTHING]],
  ".+": ANY_CHARACTER.map((shape) => [...shape, ANYTHING]),
  "[^/]": [[CHARACTER]],
  "[^/]*": [[STAR]],
  "[^/]+": [[CHARACTER, STAR]],
  "\\d": [["[0-9]"]],
};

/** The paths in which the expression is found, or `undefined` when globs cannot say that exactly. */
export function regexShapes(expression: string): Shape[] | undefined {
  const verbose = expression.startsWith("(?x)");
  const text = verbose ? expression.slice(4) : expression;
  const tokens = (text.match(verbose ? new RegExp(`#[^\\n]*|${TOKEN.source}`, "gsu") : TOKEN) ?? []).filter(
    (token) => !verbose || !/^[\s#]/.test(token),
  );

  function choice(): Shape[] | undefined {
    let shapes: Shape[] | undefined = [[]];
    while (shapes && tokens.length > 0 && tokens[0] !== ")") {
      const token = tokens.shift() ?? "";
      if (token === "|") {
        const others = choice();
        return others && [...shapes, ...others];
      }
      const next = token === "(" || token === "(?:" ? group() : piece(token);
      const optional = tokens[0] === "?" && tokens.shift() !== undefined;
      // After `*` or `+`, a question mark only makes the match lazy.
      shapes = followedBy(
        shapes,
        next && optional && !/.[*+]$/.test(token.replace(/^\\./, "")) ? [[], ...next] : next,
      );
    }
    return shapes;
  }
  function group(): Shape[] | undefined {
    const inner = choice();
    return tokens.shift() === ")" ? inner : undefined;
  }

  const whole = choice()?.map((shape) => [
    ...(shape[0] === START ? [] : [ANYTHING]),
    ...shape.slice(shape[0] === START ? 1 : 0, shape.at(-1) === END ? -1 : undefined),
    ...(shape.at(-1) === END ? [] : [ANYTHING]),
  ]);
  const anchoredInside = whole?.some((shape) => shape.includes(START) || shape.includes(END));
  return tokens.length > 0 || anchoredInside ? undefined : whole;
}

function piece(token: string): Shape[] | undefined {
  if (Object.hasOwn(FIXED, token)) return FIXED[token];
  if (/^(?:[*+?{]|\\[A-Za-z0-9]?)$/.test(token)) return undefined;
  if (!token.startsWith("[")) return [[literal(token.replace(/^\\/, ""))]];
  const negated = token[1] === "^";
  return characterClass(token.slice(negated ? 2 : 1, -1), negated, false);
}
