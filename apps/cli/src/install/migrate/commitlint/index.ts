import { posix } from "node:path";
import { fieldsOf, isFields } from "../../../../../../checks/formats/json.js";
import { type Outcome, ok } from "../../../../../../checks/kit/index.js";
import { readMapping, readText } from "../documents.js";
import { evaluate } from "../evaluate.js";
import { Origin, type Scene, type Source } from "../source.js";
import { optionsFrom } from "./options.js";

const MANIFESTS = ["package.json", "package.yaml"];
/** In the order in which commitlint looks. It reads only the first. */
const PLACES = [
  ...MANIFESTS,
  ...["", ".json", ".yaml", ".yml"].map((ending) => `.commitlintrc${ending}`),
  ...[
    ["js", "cjs", "mjs"],
    ["ts", "cts", "mts"],
  ].flatMap((endings) =>
    [".commitlintrc", "commitlint.config"].flatMap((stem) => endings.map((ending) => `${stem}.${ending}`)),
  ),
];

export const commitlint: Source = {
  name: "commitlint",
  async read(scene, into) {
    const found = findConfigs(scene);
    if (!found.ok) return found;
    const origin = PLACES.flatMap((place) => found.value.filter(({ file }) => file === place))[0];
    for (const other of found.value.filter((one) => one !== origin)) {
      const isNested = other.file.includes("/");
      into.leave(
        other,
        isNested
          ? "A repository has one set of rules for messages, at its root."
          : `Commitlint reads ${origin?.file} instead.`,
      );
    }
    if (origin === undefined) return ok(undefined);

    const { file, key } = origin;
    const read = /[jt]s$/.test(file)
      ? await evaluate(scene.repo, file, { calls: true })
      : readMapping(scene.repo, file);
    if (!read.ok) return read;
    const config = key === "" ? read.value : fieldsOf(read.value)[key];
    into.files.push(file);
    into.conventional = isFields(config) ? optionsFrom(config, origin, into) : undefined;
    if (into.conventional === undefined) {
      into.leave(
        origin,
        "It has no rule that can be carried over, so a hook that starts commitlint goes on doing so.",
      );
      return ok(undefined);
    }
    into.differs(
      origin,
      "conventional-commit also judges the branch's commits at a push and in CI. Its stages can narrow that.",
    );
    const place = key === "" ? file : `the ${key} key of ${file}`;
    into.cleanUp.push(`Delete ${place}, and uninstall commitlint unless something else still starts it.`);
    return ok(undefined);
  },
};

function findConfigs({ repo, paths }: Scene): Outcome<Origin[]> {
  const origins: Origin[] = [];
  for (const path of paths) {
    const name = posix.basename(path);
    if (!PLACES.includes(name)) continue;
    if (!MANIFESTS.includes(name)) origins.push(new Origin(path));
    else if (readText(repo, path).includes("commitlint")) {
      const manifest = readMapping(repo, path);
      if (!manifest.ok && path === name) return manifest;
      if (manifest.ok && manifest.value.commitlint) origins.push(new Origin(path, "commitlint"));
    }
  }
  return ok(origins);
}
