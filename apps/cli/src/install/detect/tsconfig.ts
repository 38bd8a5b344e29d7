import { posix } from "node:path";
import { type Fields, fieldsOf } from "../../../../../checks/formats/json.js";
import { jsonIn, resolveFrom, type Sources, textsOf } from "./sources.js";

/** One TypeScript project, with what it inherits. Paths are from the root. */
export interface TsProject {
  path: string;
  references: string[];
  /** `none` in a solution, which only lists references. `default` is everything below its folder. */
  files: "none" | "listed" | "default";
  /** Whether even `--noEmit` may write a `.tsbuildinfo`. */
  keepsState: boolean;
  composite: boolean;
  outputFolders: string[];
  /** Whether it names a path outside the repository. */
  reachesOut: boolean;
  /** The paths that it names as things to read. */
  reads: string[];
}

export function readTsProject(sources: Sources, path: string): TsProject {
  const { layers, complete } = layersOf(sources, path, []);
  const nearest = (pick: (config: Fields) => unknown): [string, unknown] =>
    layers
      .map(([file, config]): [string, unknown] => [file, pick(config)])
      .find(([, value]) => value !== undefined) ?? [path, undefined];
  const option = (name: string): [string, unknown] =>
    nearest((config) => fieldsOf(config.compilerOptions)[name]);
  const resolved = ([file, value]: [string, unknown]): (string | undefined)[] =>
    textsOf(value).map((name) =>
      name.startsWith("${configDir}")
        ? resolveFrom(path, name.replace("${configDir}", "."))
        : resolveFrom(file, name),
    );

  const listed = [nearest(({ files }) => files), nearest(({ include }) => include)];
  const own = [layers[0]?.[1].references].flat().map((reference) => fieldsOf(reference).path);
  const references = resolved([path, own]);
  const [pathsFile, paths] = option("paths");
  const [baseFile, [base] = []] = [option("baseUrl")[0], textsOf(option("baseUrl")[1])];
  const aliases = Object.values(fieldsOf(paths)).flatMap(textsOf);
  const reads = [
    ...[...listed, option("typeRoots"), option("rootDirs"), option("baseUrl")].flatMap(resolved),
    ...resolved(
      base === undefined ? [pathsFile, aliases] : [baseFile, aliases.map((one) => posix.join(base, one))],
    ),
    ...layers.flatMap(([file, config]) => resolved([file, config.extends])),
  ];
  const isListed = listed.some(([, value]) => value !== undefined);
  return {
    path,
    references: references.flatMap((one) => (one === undefined ? [] : configAt(one))),
    files: !isListed ? "default" : listed.flatMap(resolved).length === 0 ? "none" : "listed",
    keepsState: !complete || option("incremental")[1] === true || option("composite")[1] === true,
    composite: option("composite")[1] === true,
    outputFolders: [option("outDir"), option("declarationDir")].flatMap(resolved).flatMap((one) => one ?? []),
    reachesOut: [...reads, ...references].includes(undefined),
    reads: reads.flatMap((one) => one ?? []),
  };
}

function configAt(path: string): string {
  return path.endsWith(".json") ? path : posix.join(path, "tsconfig.json");
}

/** The config and those that it extends, the strongest first. A base in a package cannot always be read. */
function layersOf(
  sources: Sources,
  path: string,
  seen: readonly string[],
): { layers: [string, Fields][]; complete: boolean } {
  const config = seen.includes(path) ? undefined : jsonIn(sources.read(path));
  if (config === undefined) return { layers: [], complete: false };
  const bases = textsOf(config.extends)
    .reverse()
    .map((name) => {
      const places = name.startsWith(".")
        ? [resolveFrom(path, name)]
        : [path, "."].map((file) => resolveFrom(file, `node_modules/${name}`));
      const base = places
        .flatMap((place) => (place === undefined ? [] : [place, `${place}.json`, `${place}/tsconfig.json`]))
        .find(sources.has);
      return base === undefined ? { layers: [], complete: false } : layersOf(sources, base, [...seen, path]);
    });
  return {
    layers: [[path, config], ...bases.flatMap(({ layers }) => layers)],
    complete: bases.every(({ complete }) => complete),
  };
}
