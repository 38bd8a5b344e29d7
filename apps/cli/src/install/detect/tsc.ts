import { posix } from "node:path";
import { literalGlob, pathArgument, shellWord } from "../../../../../checks/kit/index.js";
import {
  canRun,
  type Declaration,
  declare,
  type Found,
  SCRIPT_ENDINGS,
  type Tool,
  UNKNOWABLE,
  withoutOutput,
} from "./declare.js";
import { dependsOn, directlyIn, isBelow, type Package, type Sources } from "./sources.js";
import { readTsProject, type TsProject } from "./tsconfig.js";

export const TSC: Tool = { title: "TypeScript", program: "tsc", dependency: "typescript" };

const SOURCES = `*.{${SCRIPT_ENDINGS},json,jsonc}`;
const STATELESS = ["--incremental", "false", "--composite", "false", "--tsBuildInfoFile", "null"];
const COMMON = {
  failCodes: [1, 2],
  hint: "Correct the type errors, and stage every file that the fix needs.",
};
/** Their components are not TypeScript, so `tsc` alone would pass over them or fail to import them. */
const OWN_CHECKERS = ["vue-tsc", "svelte-check", "@astrojs/check"];

/** Every project that a package's tsconfig.json stands for: itself, and those that it references. */
export function tsProjects(sources: Sources, home: Package): TsProject[] {
  const paths = new Set([posix.join(home.dir, "tsconfig.json")]);
  const projects: TsProject[] = [];
  for (const path of paths) {
    if (sources.read(path) === undefined) continue;
    const project = readTsProject(sources, path);
    projects.push(project);
    for (const reference of project.references) paths.add(reference);
  }
  return projects;
}

/** `covered` are the packages whose types another check judges. */
export function tsc(sources: Sources, covered: readonly Package[]): Found {
  const configs = sources.list("tsconfig.json");
  const homes = sources.packages.filter((home) => directlyIn(home, configs).length > 0);
  const found: Required<Found> = { declarations: [], notes: [] };
  const done = new Set(covered.flatMap((home) => tsProjects(sources, home)).map(({ path }) => path));

  for (const home of homes.filter((one) => canRun(sources, one, TSC))) {
    const projects = tsProjects(sources, home);
    const [own] = projects;
    if (own === undefined || done.has(own.path)) continue;
    const checker = OWN_CHECKERS.find((name) => dependsOn(home, name));
    if (checker !== undefined) {
      found.notes.push(`${own.path} needs ${checker}, so no type check is declared for it.`);
      continue;
    }
    if (own.files === "default" && projects.length === 1 && homes.some((other) => isBelow(other, home))) {
      found.notes.push(
        `${own.path} lists no files, so it is taken for a base of the packages' configs and has no check.`,
      );
      continue;
    }
    const open = projects.filter(({ path, files }) => files !== "none" && !done.has(path));
    for (const { path } of projects) done.add(path);
    if (open.some(({ references }) => references.length > 0)) {
      found.declarations.push(build(sources, home, projects));
    } else found.declarations.push(...open.map((project) => check(sources, home, project)));
  }
  return found;
}

function check(
  sources: Sources,
  home: Package,
  { path, keepsState, composite, reachesOut }: TsProject,
): Declaration {
  const config = posix.relative(`/${home.dir}`, `/${path}`);
  const name = config.replace(/\/?tsconfig|\.json$/g, "");
  const words = [
    "--noEmit",
    ...(config === "tsconfig.json" ? [] : ["--project", pathArgument(config)]),
    ...(keepsState ? STATELESS : []),
    ...(composite ? ["--declaration"] : []),
  ];
  return declare(sources, home, {
    tool: TSC,
    label: `tsc-${name}`,
    role: "checks types",
    comment: reachesOut
      ? UNKNOWABLE
      : keepsState
        ? "The flags keep it from writing a .tsbuildinfo file."
        : undefined,
    fields: { run: words.map(shellWord).join(" "), inputs: reachesOut ? undefined : [SOURCES], ...COMMON },
  });
}

/** A project sees those that it references only through the declarations that they emit. */
function build(sources: Sources, home: Package, projects: readonly TsProject[]): Declaration {
  const written = projects.flatMap(({ outputFolders }) => outputFolders).filter((folder) => folder !== ".");
  const output = withoutOutput(
    sources,
    written.map((folder) => `${literalGlob(folder.replace(/\/$/, ""))}/`),
  );
  return declare(sources, home, {
    tool: TSC,
    label: "tsc",
    role: "checks types",
    comment:
      "References must be built. As a fixer with no {files} this runs in a copy, and your tree gets no output.",
    fields: {
      run: "--build --force",
      fix: true,
      inputs: projects.some(({ reachesOut }) => reachesOut) ? undefined : [SOURCES, ...output],
      ...COMMON,
    },
  });
}
