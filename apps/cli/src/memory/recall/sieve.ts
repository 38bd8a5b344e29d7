/**
 * An expression that finds every message which may match or may supersede, so that the others need not be taken
 * apart. It looks for one word that each alternative needs, since folding parts no word. Only a `source` with
 * no groups, classes or counts has one.
 */
export function sieveFor(source = ""): RegExp | undefined {
  const bare = source.replace(/\\[bBsSwWdD\W]/g, ".");
  if (bare.length > 1000 || /[\\([{]/.test(bare)) return undefined;
  const words = bare.split("|").map((alternative) => {
    const needed = alternative.replace(/\w[?*]/g, ".").split(/\W/);
    return needed.reduce((longest, word) => (word.length > longest.length ? word : longest));
  });
  return words.includes("") ? undefined : new RegExp(["\\nSupersedes:", ...words].join("|"), "i");
}
