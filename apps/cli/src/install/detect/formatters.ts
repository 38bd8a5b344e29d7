// Shares the files out between Biome and Prettier, so that no file has two formatters.
import { type BiomeHome, biomeFormat, biomeHomes, formattedByBiome, setsUpFormatter } from "./biome.js";
import { type Declaration, innerHomes, inside } from "./declare.js";
import { hasPrettierConfig, prettierFormat, prettierHomes } from "./prettier.js";
import { dependsOn, isBelow, type Package, type Sources } from "./sources.js";

export function formatters(sources: Sources): Declaration[] {
  const prettier = prettierHomes(sources);
  const yarnFiles = sources.plugAndPlay ? ["/.pnp.*", "/.yarn/"] : [];
  const covers = (outer: Package, inner: Package): boolean => outer === inner || isBelow(inner, outer);
  // A project that configures only Prettier's style has Biome as its linter.
  const onlyLints = (found: BiomeHome): boolean =>
    !setsUpFormatter(found) &&
    prettier.some((home) => covers(home, found.home) && hasPrettierConfig(sources, home));
  const biome = biomeHomes(sources).flatMap((found) => {
    const names = onlyLints(found) ? undefined : formattedByBiome(found);
    if (names === undefined) return [];
    const leftToPrettier = prettier.filter(
      (home) => isBelow(home, found.home) && dependsOn(home, "prettier"),
    );
    return [{ found, names, leftToPrettier }];
  });

  return [
    ...biome.map(({ found, names, leftToPrettier }) =>
      biomeFormat(sources, found, names, [...innerHomes(found.home, leftToPrettier), ...yarnFiles]),
    ),
    ...prettier.map((home) => {
      const taken = biome
        .filter(({ found }) => covers(home, found.home) || covers(found.home, home))
        .filter(({ leftToPrettier }) => !leftToPrettier.some((left) => covers(left, home)))
        .map(({ found, names }) => inside(found.home, names));
      return prettierFormat(sources, home, [...taken, ...innerHomes(home, prettier), ...yarnFiles]);
    }),
  ];
}
