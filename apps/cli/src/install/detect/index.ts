// Finds a project's tools in its manifests and config files. Nothing is run or fetched.
import { posix } from "node:path";
import { literalGlob } from "../../../../../checks/kit/index.js";
import type { Repo } from "../../git/repo.js";
import type { Project } from "../project.js";
import { BIOME, BIOME_CONFIGS, biomeHomes, biomeLint } from "./biome.js";
import { canRun, type Declaration, EVERYTHING, type Tool } from "./declare.js";
import { ESLINT, eslint, FLAT_CONFIGS, OLD_CONFIGS } from "./eslint.js";
import { formatters } from "./formatters.js";
import { PRETTIER, PRETTIER_CONFIGS } from "./prettier.js";
import { pytest } from "./pytest.js";
import { ruff } from "./ruff.js";
import { directlyIn, readSources, type Sources } from "./sources.js";
import { RUNNERS, reportPaths, testRunners } from "./test-runners.js";
import { TSC, tsc } from "./tsc.js";
import { TURBO, TURBO_CONFIGS, turboTask } from "./turbo.js";
import { unreadFolders } from "./unread-folders.js";

export interface Detected {
  /** By check name, in the order of the config. */
  checks: Map<string, Declaration>;
  /** For `scratch.skip`. */
  skip: string[];
  /** What was seen and could not be declared. */
  notes: string[];
}

const OWNER = "tools";
const ROLES: readonly Declaration["role"][] = ["formats", "lints", "checks types", "tests"];

const CONFIGS: readonly [Tool, string[]][] = [
  [BIOME, [BIOME_CONFIGS]],
  [PRETTIER, PRETTIER_CONFIGS],
  [ESLINT, [FLAT_CONFIGS, OLD_CONFIGS]],
  [TSC, ["tsconfig.json"]],
  [TURBO, [TURBO_CONFIGS]],
  ...RUNNERS.map((runner): [Tool, string[]] => [runner, [runner.configs]]),
];

export async function detectTools(repo: Repo, project: Project): Promise<Detected> {
  const read = await readSources(repo, project);
  if (!read.ok)
    return { checks: new Map(), skip: [], notes: [`No tools were looked for. ${read.problem.message}`] };
  const sources = read.value;
  const [turboTypes, turboTests] = [turboTask(sources, "checks types"), turboTask(sources, "tests")];
  const types = tsc(sources, turboTypes.covered);
  const pythonTests = pytest(sources);
  const declarations = [
    ...formatters(sources),
    ...biomeHomes(sources).flatMap((found) => biomeLint(sources, found)),
    ...eslint(sources),
    ...ruff(sources),
    ...turboTypes.declarations,
    ...types.declarations,
    ...turboTests.declarations,
    ...testRunners(sources, turboTests.covered),
    ...pythonTests.declarations,
  ].sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role));

  const reports = reportPaths(sources).map(literalGlob);
  // What Yarn installs is keyed as installed packages are, and its state changes with every command.
  const notRead = [...reports, ...(sources.plugAndPlay ? ["/.pnp.*", "/.yarn/"] : [])].map(
    (glob) => `!${glob}`,
  );
  const checks = new Map<string, Declaration>();
  for (const declaration of declarations) {
    const { inputs } = declaration.fields;
    const isWide = inputs?.includes(EVERYTHING) || declaration.tool === TSC;
    const fields = { ...declaration.fields, inputs: inputs && isWide ? [...inputs, ...notRead] : inputs };
    checks.set(freeName(checks, declaration.label), { ...declaration, fields });
  }
  const skip = [...reports, ...(await unreadFolders(repo, sources))];
  return {
    checks,
    skip,
    notes: [
      ...(types.notes ?? []),
      ...(pythonTests.notes ?? []),
      ...notInstalled(sources),
      ...outsideWorkspace(sources),
    ],
  };
}

function freeName(taken: ReadonlyMap<string, unknown>, label: string, attempt = 1): string {
  const words = label.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const name = `${OWNER}/${[...words, ...(attempt === 1 ? [] : [attempt])].join("-")}`;
  return taken.has(name) ? freeName(taken, label, attempt + 1) : name;
}

/** A check for a tool that nothing installs would fail in CI and in every fresh clone. */
function notInstalled(sources: Sources): string[] {
  return CONFIGS.flatMap(([tool, globs]) => {
    const paths = sources.list(...globs);
    return sources.packages
      .filter((home) => !canRun(sources, home, tool))
      .flatMap((home) => directlyIn(home, paths).slice(0, 1))
      .slice(0, 1)
      .map(
        (path) =>
          `${path} is there, but no package.json beside it or at the root lists ${tool.dependency}, so it has no check.`,
      );
  });
}

function outsideWorkspace(sources: Sources): string[] {
  const lockfiles = sources.list("/*/{package-lock.json,pnpm-lock.yaml,yarn.lock,bun.lock,bun.lockb}");
  return [...new Set(lockfiles.map(posix.dirname))]
    .filter((dir) => !sources.packages.some((home) => home.dir === dir))
    .map(
      (dir) => `${dir}/ installs its own packages, outside any workspace, so its tools were not looked for.`,
    );
}
