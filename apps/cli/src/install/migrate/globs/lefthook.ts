// Lefthook's two matchers. Both compare the whole path from the root, in lower case.
import {
  ANYTHING,
  CHARACTER,
  characterClass,
  FOLDERS,
  followedBy,
  literal,
  type Shape,
  STAR,
} from "./shapes.js";

type LefthookMatcher = "gobwas" | "doublestar";

const TOKEN = /\\.|\[[^\]]*\]|./gsu;

/** `undefined` for a pattern that is malformed, or that Vinaya's globs cannot express. */
export function lefthookShapes(pattern: string, matcher: LefthookMatcher): Shape[] | undefined {
  const tokens = pattern.match(TOKEN) ?? [];

  function sequence(inBraces: boolean): Shape[] | undefined {
    let shapes: Shape[] | undefined = [[]];
    while (shapes && tokens.length > 0 && !(inBraces && (tokens[0] === "," || tokens[0] === "}"))) {
      const token = tokens.shift() ?? "";
      shapes = followedBy(shapes, token === "{" ? choice() : piece(token, matcher));
    }
    return shapes;
  }
  function choice(): Shape[] | undefined {
    const first = sequence(true);
    const end = tokens.shift();
    const others = end === "," ? choice() : end === "}" ? [] : undefined;
    return first && others && [...first, ...others];
  }

  const shapes = sequence(false);
  return matcher === "doublestar" ? shapes?.flatMap(withDoubleStars) : shapes;
}

function piece(token: string, matcher: LefthookMatcher): Shape[] | undefined {
  const crosses = matcher === "gobwas";
  if (token === "*") return [[crosses ? ANYTHING : STAR]];
  if (token === "?") return crosses ? [[CHARACTER], ["/"]] : [[CHARACTER]];
  if (!token.startsWith("[")) return [[literal(token.replace(/^\\(?=.)/s, ""), true)]];
  const negated = token[1] === "!" || (!crosses && token[1] === "^");
  return characterClass(token.slice(negated ? 2 : 1, -1), negated, true);
}

/** Two stars are special only as a whole name. At the end they also match the path before them. */
function withDoubleStars(shape: Shape): Shape[] {
  const at = shape.findIndex(
    (_, index) =>
      (shape[index - 1] ?? "/").endsWith("/") &&
      shape[index] === STAR &&
      shape[index + 1] === STAR &&
      (shape[index + 2] ?? "/") === "/",
  );
  if (at === -1) return [shape];
  const start = shape.slice(0, at);
  if (at + 2 < shape.length) return withDoubleStars([...start, FOLDERS, ...shape.slice(at + 3)]);
  return [[...start, FOLDERS, STAR], start.slice(0, Math.max(start.lastIndexOf("/"), 0))];
}
