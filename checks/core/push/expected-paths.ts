import { type Candidate, globMatcher } from "../../kit/index.js";
import { onceEach } from "../../kit/once-each.js";

/** Tells whether a path will be there when a script runs: it is tracked, compiled from TypeScript, or ignored. */
export function expectedPaths(candidate: Candidate): (path: string) => Promise<boolean> {
  const exists = async (path: string): Promise<boolean> => (await candidate.locate(path)).kind !== "missing";
  const ignoredIn = onceEach(async (folder) => {
    const lines = ((await candidate.read(`${folder}/.gitignore`)) ?? "")
      .split("\n")
      .map((line) => line.trim());
    const patterns = lines.filter((line) => line !== "" && !line.startsWith("#"));
    // A list that opened with an exception would mean "everything but".
    return globMatcher(["", ...patterns]);
  });

  async function isIgnored(path: string): Promise<boolean> {
    const names = path.split("/");
    const verdicts = names.map(async (_, depth) => {
      const ignores = await ignoredIn([".", ...names.slice(0, depth)].join("/"));
      const rest = names.slice(depth).join("/");
      // The path may be a folder itself.
      return ignores(rest) || ignores(`${rest}/_`);
    });
    return (await Promise.all(verdicts)).includes(true);
  }

  return onceEach(async (path) => {
    if (await exists(path)) return true;
    const source = path.replace(/\.([cm]?)js$/, ".$1ts");
    return (source !== path && ((await exists(source)) || (await exists(`${source}x`)))) || isIgnored(path);
  });
}
