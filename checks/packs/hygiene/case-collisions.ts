import { adviceFor } from "../../core/shared/advice.js";
import { UNKNOWN_CHANGES_CODES, unknownChanges } from "../../core/shared/unknown-changes.js";
import { type BuiltinCheck, type Change, defineCheck, isAddition, shortList } from "../../kit/index.js";
import { changedEntries, ENV, TIMEOUT_MS } from "./files.js";

export const caseCollisions: BuiltinCheck = defineCheck({
  name: "case-collisions",
  summary: "Refuses a new path that macOS or Windows cannot tell from another one.",
  why: "There, one file overwrites the other at checkout and always shows as changed, and two such folders become one.",
  details: `Two files or folders collide when their paths differ only in letter case, or in whether an accent is a character of its own (Unicode's NFC and NFD).

Only a collision that the change brings counts. Adding a file to one of two folders that already collide does not, and neither does a rename that only changes the case.`,
  codes: {
    "case-collision": {
      meaning:
        "A new file or folder has the path of another, but for letter case or the encoding of accents.",
      cure: "Rename one of them with `git mv`, or use the spelling that is already there.",
    },
    ...UNKNOWN_CHANGES_CODES,
  },
  env: ENV,
  timeoutMs: TIMEOUT_MS,
  async run(context) {
    const added = (await changedEntries(context))?.filter(isAddition);
    if (added === undefined) return [unknownChanges];
    if (added.length === 0) return [];
    const paths = await context.list(["**"]);
    const spellings = new Map<string, string[]>();
    for (const place of withFolders(paths)) {
      const key = folded(place);
      if (spellings.get(key)?.push(place) === undefined) spellings.set(key, [place]);
    }
    if ([...spellings.values()].every(({ length }) => length === 1)) return [];

    const old = withFolders(context.allFiles ? [] : pathsInBase(paths, context.whole.changed ?? []));
    const told = new Set<string[]>();
    return added.flatMap(({ path }) => {
      // What lies in a colliding folder is part of the same fault.
      const place = stepsTo(path).find((step) => !old.has(step) && spellings.get(folded(step))?.length !== 1);
      const group = place === undefined ? undefined : spellings.get(folded(place));
      if (place === undefined || group === undefined || told.has(group)) return [];
      told.add(group);
      const others = group.filter((other) => other !== place);
      const sameLetters = others.every((other) => other.normalize() === place.normalize());
      return {
        code: "case-collision" as const,
        message: `${place} differs from ${shortList(others)} only in ${sameLetters ? "how its accents are encoded" : "letter case"}.`,
        hint: `Use the other spelling or give one of them another name, with git mv, and ${adviceFor(context).record}.`,
        file: path,
      };
    });
  },
});

/** Not by way of upper case, which would make one letter of the Turkish i and dotless i. */
function folded(path: string): string {
  return path.normalize("NFD").toLowerCase().replaceAll("\u03c2", "\u03c3").replaceAll("\u00df", "ss");
}

/** `a`, `a/b` and `a/b/c`. */
function stepsTo(path: string): string[] {
  return [...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index)), path];
}

function withFolders(paths: readonly string[]): Set<string> {
  const places = new Set<string>();
  for (const path of paths) {
    for (
      let end = path.length;
      end > 0 && !places.has(path.slice(0, end));
      end = path.lastIndexOf("/", end - 1)
    )
      places.add(path.slice(0, end));
  }
  return places;
}

function pathsInBase(paths: readonly string[], changes: readonly Change[]): string[] {
  const added = new Set(changes.filter(isAddition).map(({ path }) => path));
  const gone = changes.flatMap(({ status, path, oldPath }) =>
    status === "deleted" ? path : (oldPath ?? []),
  );
  return [...paths.filter((path) => !added.has(path)), ...gone];
}
