import { isFields } from "../../../../../../checks/formats/json.js";
import { literalGlob, ok } from "../../../../../../checks/kit/index.js";
import { commandOf, OWN_INDEX, programOf, RESERVED } from "../commands.js";
import { lintStagedGlobs } from "../globs/lint-staged.js";
import type { Origin, Source, Translation } from "../source.js";
import { findConfigs, type LintStagedConfig } from "./configs.js";

/** lint-staged drops the quotes around a whole word, and keeps all others, and backslashes. */
const WORD = /(["'])(.*?)\1|(?:[^\s"']|"[^"]*"|'[^']*')+/gs;
const NOT_TEXT = "Only a command written as text can be carried over, and this is a function or other data.";

export const lintStaged: Source = {
  name: "lint-staged",
  async read(scene, into) {
    const found = await findConfigs(scene);
    if (!found.ok) return found;
    const configs = found.value;
    for (const config of configs) {
      const { origin, folder } = config;
      into.files.push(origin.file);
      const first = configs.find((other) => other.folder === folder);
      if (first !== config) into.leave(origin, `A folder has one config, and ${first?.origin} was taken.`);
      else translate(config, configs, into);
    }
    const [only] = configs;
    if (configs.length === 1 && only?.folder) {
      into.differs(
        only.origin,
        `Globs and commands start from ${only.folder}/, as if lint-staged were started there.`,
      );
    }
    if (into.checks.size > 0) {
      const places = configs.map(({ origin }) =>
        origin.key ? `the ${origin.key} key of ${origin.file}` : origin.file,
      );
      into.cleanUp.push(`Delete ${places.join(", ")}, and uninstall lint-staged.`);
    }
    return ok(undefined);
  },
};

function translate(config: LintStagedConfig, all: readonly LintStagedConfig[], into: Translation): void {
  const { origin, folder, tasks } = config;
  if (!isFields(tasks)) {
    into.leave(origin, "The config is a function or other data, and no object of globs.");
    return;
  }
  // A file belongs to the nearest config alone.
  const deeper = all.filter(
    (other) => other.folder !== folder && `/${other.folder}`.startsWith(`${folder && "/"}${folder}/`),
  );
  const exclude = [...new Set(deeper.map((other) => `${literalGlob(other.folder)}/`))];
  // A program that comes again under another glob is named after that.
  const firstGlobOf = new Map<string, string>();

  for (const [pattern, commands] of Object.entries(tasks).filter(([key]) => key !== "$schema")) {
    const place = origin.at(pattern);
    const include = lintStagedGlobs(pattern, folder);
    if (include === undefined) {
      into.leave(place, "This glob can match no file of the repository.");
      continue;
    }
    if (pattern.startsWith("../"))
      into.differs(place, "Other configs now get the files outside this folder too.");
    const after: string[] = [];
    for (const [at, command] of [commands].flat().entries()) {
      const spot = Array.isArray(commands) ? place.at(at) : place;
      const words = wordsOf(command, spot, into);
      if (words === undefined) continue;
      const program = programOf(words.join(" "));
      const first = firstGlobOf.get(program) ?? pattern;
      firstGlobOf.set(program, first);
      const name = into.add(spot, `${folder} ${program} ${first === pattern ? "" : pattern}`, {
        run: commandOf(words, "{files}"),
        cwd: folder,
        include,
        exclude,
        stages: ["pre-commit"],
        fix: true,
        env: /\bgit\b/.test(words.join(" ")) ? OWN_INDEX : undefined,
        after: [...after],
      });
      if (name !== undefined) after.push(name);
    }
  }
}

function wordsOf(command: unknown, origin: Origin, into: Translation): string[] | undefined {
  if (typeof command !== "string") return into.leave(origin, NOT_TEXT);
  const reserved = RESERVED.exec(command)?.[0];
  if (reserved !== undefined) return into.leave(origin, `Vinaya would fill in the text ${reserved}.`);
  const words = [...command.matchAll(WORD)].map(([whole, , quoted]) => quoted ?? whole);
  if (words.join(" ") === "git add") {
    into.differs(origin, '"git add" is left out, since Vinaya stages what a fixer changes.');
    return undefined;
  }
  if (words.some((word) => /^(?:&&|\|\|?|;|>>?)$/.test(word))) {
    into.differs(
      origin,
      "No shell reads this command. If lint-staged ran with --shell, unquote it and add shell: true.",
    );
  }
  return words;
}
