// A pattern of any dialect is read into shapes: sequences of pieces, with no choice left in them.
import { literalGlob } from "../../../../../../checks/kit/index.js";

/** Each piece is one of the constants below, `/`, or the glob for one character of a name. */
export type Shape = readonly string[];

/** Any text within one name, and any one character of a name. */
export const STAR = "*";
export const CHARACTER = "?";
/** Any number of whole folders. It stands only at the start of a name. */
export const FOLDERS = "**/";
/** Any text, slashes included. */
export const ANYTHING = "***";

const MOST_SHAPES = 200;

export function literal(character: string, anyCase = false): string {
  const [lower, upper] = [character.toLowerCase(), character.toUpperCase()];
  if (anyCase && lower !== upper && lower.length + upper.length === 2) return `[${lower}${upper}]`;
  return literalGlob(character).slice(1);
}

/** What the inside of `[...]` stands for, or `undefined` for members that globs may read in another way. */
export function characterClass(members: string, negated: boolean, anyCase: boolean): Shape[] | undefined {
  if (!/^(?:[a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d|[\w.])+-?$/.test(members)) return undefined;
  const parts = members.match(/\w-\w|./g) ?? [];
  if (parts.some((part) => part.slice(0, 1) > part.slice(-1))) return undefined;
  const cased = anyCase ? parts.flatMap((part) => [part.toLowerCase(), part.toUpperCase()]) : parts;
  const inside = [...new Set(cased)].join("");
  return negated ? [[`[^${inside}]`], ["/"]] : [[`[${inside}]`]];
}

/** Each of the first followed by each of the second, or `undefined` when that is too many to write down. */
export function followedBy(first?: readonly Shape[], second?: readonly Shape[]): Shape[] | undefined {
  if (first === undefined || second === undefined || first.length * second.length > MOST_SHAPES)
    return undefined;
  return first.flatMap((start) => second.map((end) => [...start, ...end]));
}

/** A name with no wildcard would cover a folder's content too. `?()` is a wildcard that matches nothing. */
export function filesOnly(glob: string): string {
  const start = glob.lastIndexOf("/") + 1;
  const lastName = glob.slice(start).replace(/\\./g, "");
  if (/[*?]/.test(lastName)) return glob;
  // `!(a)` rules out only the whole name while it ends the glob.
  return lastName.includes("!(") ? `${glob.slice(0, start)}?()${glob.slice(start)}` : `${glob}?()`;
}

/** Vinaya's globs for the paths that have one of the shapes and lie in the folder. */
export function globsOf(shapes: readonly Shape[], folder = ""): string[] {
  const prefix = folder === "" ? [] : [...`${folder}/`];
  const inside = prefix.reduce(
    (left, character) => distinct(left.flatMap((shape) => after(shape, character))),
    distinct(shapes.flatMap(withoutAnything)),
  );
  const whole = inside.map((shape) => [...prefix.map((character) => literal(character)), ...shape]);
  return [...new Set(whole.filter(canBePath).map(written))];
}

function distinct(shapes: readonly Shape[]): Shape[] {
  return [...new Map(shapes.map((shape) => [shape.join("\0"), shape])).values()];
}

function withoutAnything(shape: Shape): Shape[] {
  const at = shape.indexOf(ANYTHING);
  if (at === -1) return [shape];
  const [start, end] = [shape.slice(0, at), shape.slice(at + 1)];
  if (end[0] === ANYTHING) return withoutAnything([...start, ...end]);
  const startsName = at === 0 || start.at(-1)?.endsWith("/");
  const spellings = startsName
    ? [[FOLDERS, STAR, ...end]]
    : end[0] === "/"
      ? [[STAR, "/", FOLDERS, ...end.slice(1)]]
      : [
          [STAR, ...end],
          [STAR, "/", FOLDERS, STAR, ...end],
        ];
  return spellings.flatMap((rest) => withoutAnything([...start, ...rest]));
}

/** What the rest of a path may look like, once it has begun with this character. */
function after(shape: Shape, character: string): Shape[] {
  const [piece, ...rest] = shape;
  const inName = character !== "/";
  if (piece === undefined) return [];
  if (piece === STAR) return [...(inName ? [shape] : []), ...after(rest, character)];
  if (piece === FOLDERS) return [...(inName ? [[STAR, "/", ...shape]] : []), ...after(rest, character)];
  const fits = piece.startsWith("[")
    ? inName && new RegExp(piece).test(character)
    : piece === literal(character) || (piece === CHARACTER && inName);
  return fits ? [rest] : [];
}

function canBePath(shape: Shape): boolean {
  const names = shape.join("").split("/");
  return names.every((name) => !["", ".", ".."].includes(name));
}

function written(shape: Shape): string {
  const pieces = shape.filter(
    (piece, at) => piece !== shape[at - 1] || (piece !== STAR && piece !== FOLDERS),
  );
  const glob = filesOnly(pieces.join(""));
  return /^\*\*\/[^/]+$/.test(glob)
    ? glob.slice(FOLDERS.length)
    : glob.startsWith(FOLDERS)
      ? glob
      : `/${glob}`;
}
