// Yarn's map of packages leads to its global cache by relative paths, which a copy elsewhere must have anew.
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";

export const PACKAGE_MAPS: readonly string[] = [".pnp.cjs", ".pnp.data.json"];

const LOCATION = /(?<="packageLocation": ?")[^"\\]+(?=")/g;
/** A package with peer dependencies. The number counts the steps up from `.yarn` to where the rest starts. */
const VIRTUAL = /^(\.\/\.yarn\/__virtual__\/[^/]+)\/(\d+)\/(.*)$/;

/** Writes the user's map `from` to `to`, with each location outside the project leading where it did. */
export function relocatePackageMap(from: string, to: string): void {
  const way = (start: string, target: string): string =>
    `${relative(resolve(dirname(to), start), resolve(dirname(from), start, target)).replaceAll(sep, "/")}/`;
  const relocated = (location: string): string => {
    if (location.startsWith("../")) return way(".", location);
    const [, folder, steps, rest] = VIRTUAL.exec(location) ?? [];
    if (folder === undefined || Number(steps) < 2) return location;
    const parts = way(".yarn", "../".repeat(Number(steps)) + rest).split("../");
    return `${folder}/${parts.length - 1}/${parts.at(-1)}`;
  };
  writeFileSync(to, readFileSync(from, "utf8").replace(LOCATION, relocated));
}
