// What the tracked .gitignore files say. Git's own answer would depend on the disk and on each user's settings.
import { type Candidate, globMatcher, type Matcher } from "../kit/index.js";

interface Rule {
  matches: Matcher;
  negated: boolean;
  foldersOnly: boolean;
}

/** Gives a test for whether git would ignore a file or a folder at a path that does not exist. */
export function ignoreTest(candidate: Pick<Candidate, "read">): (path: string) => Promise<boolean> {
  const known = new Map<string, Promise<Rule[]>>();
  const rulesIn = (folder: readonly string[]): Promise<Rule[]> => {
    const file = [...folder, ".gitignore"].join("/");
    const rules =
      known.get(file) ?? candidate.read(file).then((text = "") => text.split("\n").flatMap(ruleOf));
    known.set(file, rules);
    return rules;
  };

  return async (path) => {
    const names = path.split("/");
    const levels = await Promise.all(names.map((_, depth) => rulesIn(names.slice(0, depth))));
    const ignores = (length: number, isFolder: boolean): boolean => {
      const deciding = levels.slice(0, length).flatMap((rules, depth) => {
        const inside = names.slice(depth, length).join("/");
        return (
          rules.findLast(({ matches, foldersOnly }) => (isFolder || !foldersOnly) && matches(inside)) ?? []
        );
      });
      return deciding.at(-1)?.negated === false;
    };
    // Nothing below an ignored folder can be taken back.
    return names.some((_, depth) => ignores(depth + 1, true)) || ignores(names.length, false);
  };
}

function ruleOf(line: string): Rule[] {
  const trimmed = line.endsWith("\\ ") ? line : line.trimEnd();
  const negated = trimmed.startsWith("!");
  const foldersOnly = trimmed.endsWith("/");
  const pattern = trimmed.slice(Number(negated), foldersOnly ? -1 : undefined);
  if (line.startsWith("#") || /^[./]*$/.test(pattern)) return [];

  // Git has no braces and no extglobs, and `a/**` is not `a` itself.
  const glob = pattern
    .replace(/\\.|\[!|[{}()!+@|]/g, (found) =>
      found === "[!" ? "[^" : found.length > 1 ? found : `\\${found}`,
    )
    .replace(/\/\*\*$/, "/**/*");
  // The added name keeps a pattern from matching all that lies below a folder.
  const matches = globMatcher([`${pattern.includes("/") ? "/" : "/**/"}${glob.replace(/^\//, "")}/*\0`]);
  return [{ matches: (path) => matches(`${path}/x\0`), negated, foldersOnly }];
}
