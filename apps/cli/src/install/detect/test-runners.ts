import { posix } from "node:path";
import { literalGlob, shellWord } from "../../../../../checks/kit/index.js";
import { readConfigCode } from "./config-code.js";
import {
  AT_PUSH,
  canRun,
  type Declaration,
  declare,
  EVERYTHING,
  optional,
  type Tool,
  UNKNOWABLE,
} from "./declare.js";
import { dependsOn, directlyIn, type Package, resolveFrom, type Sources, scriptOf } from "./sources.js";

interface Runner extends Tool {
  configs: string;
  flags: string;
}

export const RUNNERS: readonly Runner[] = [
  {
    title: "Vitest",
    program: "vitest",
    dependency: "vitest",
    configs: "vitest.{config,workspace,projects}.*",
    flags: "run --passWithNoTests",
  },
  {
    title: "Jest",
    program: "jest",
    dependency: "jest",
    configs: "jest.config.*",
    flags: "--ci --passWithNoTests",
  },
];

export const TEST_HINT = "Make the failing tests pass, and commit the fix.";
const REPORT_PATH =
  /\b(?:reportsDirectory|coverageDirectory|outputFile|cacheDirectory)["']?\s*:\s*["']([^"'\n]+)/g;

function configsOf(sources: Sources, home: Package, runner: Runner): string[] {
  return directlyIn(
    home,
    sources.list(runner.configs, ...(runner.program === "vitest" ? ["vite.config.*"] : [])),
  );
}

/** The part of the `test` script that starts the runner. */
function startOf(home: Package, { program }: Runner): string | undefined {
  const starts = new RegExp(`(^|[\\s/])${program}(\\.js)?(\\s|$)`);
  return (scriptOf(home, "test") ?? "").split(/&&|\|\||;/).find((part) => starts.test(part));
}

function settingsText(sources: Sources, home: Package, runner: Runner): string {
  const texts = configsOf(sources, home, runner).map(sources.read);
  return [...texts, JSON.stringify(home.manifest[runner.program])].join("\n");
}

function homesOf(sources: Sources, runner: Runner): Package[] {
  const configs = sources.list(runner.configs);
  const isConfigured = (home: Package): boolean =>
    runner.program in home.manifest || directlyIn(home, configs).length > 0;
  const able = sources.packages.filter((home) => canRun(sources, home, runner));
  const homes = able.filter((home) => isConfigured(home) || startOf(home, runner) !== undefined);
  if (homes.length === 0) {
    const isFree = (home: Package): boolean => /^$|no test specified/.test(scriptOf(home, "test") ?? "");
    return able.filter((home) => dependsOn(home, runner.dependency) && isFree(home));
  }
  const gathers =
    homes.includes(sources.root) &&
    (sources.list("/vitest.{workspace,projects}.*").length > 0 ||
      /\b(projects|workspace)["']?\s*:/.test(settingsText(sources, sources.root, runner)));
  return gathers ? [sources.root] : homes;
}

/** Where the project's test runs leave reports, as paths from the root. */
export function reportPaths(sources: Sources): string[] {
  const paths = RUNNERS.flatMap((runner) =>
    homesOf(sources, runner).flatMap((home) => {
      const named = [...settingsText(sources, home, runner).matchAll(REPORT_PATH)].map(([, path = ""]) =>
        path.replace("<rootDir>", "."),
      );
      const manifest = posix.join(home.dir, "package.json");
      return ["coverage", ...named].flatMap((path) => resolveFrom(manifest, path)?.replace(/\/$/, "") ?? []);
    }),
  );
  return [...new Set(paths)].filter((path) => path !== "." && !sources.tracks(literalGlob(path)));
}

/** `covered` are the packages whose tests another check runs. */
export function testRunners(sources: Sources, covered: readonly Package[]): Declaration[] {
  return RUNNERS.flatMap((runner) =>
    homesOf(sources, runner)
      .filter((home) => !covered.includes(home))
      .map((home) => testCheck(sources, home, runner)),
  );
}

function testCheck(sources: Sources, home: Package, runner: Runner): Declaration {
  const start = startOf(home, runner) ?? "";
  const config = /\s(?:--config|-c)[= ]["']?([\w./-]+)/.exec(start)?.[1];
  const named = config === undefined ? [] : [posix.join(home.dir, config)];
  const code = readConfigCode(sources, [...configsOf(sources, home, runner), ...named]);
  const assigned = [
    ...start.matchAll(/(?:^|\s)([A-Z_][A-Z\d_]*)=(?:"([^"$`]*)"|'([^']*)'|([^\s"'$`]+)(?!\S))/g),
  ];
  const known = code.reads !== "unknown";
  return declare(sources, home, {
    tool: runner,
    label: runner.program,
    role: "tests",
    comment: known
      ? "Every test runs, as a change can break any. Drop inputs if tests use a network or database."
      : UNKNOWABLE,
    fields: {
      run: config === undefined ? runner.flags : `${runner.flags} ${shellWord(`--config=${config}`)}`,
      stages: AT_PUSH,
      inputs: known ? [EVERYTHING] : undefined,
      env: {
        ...optional(["NODE_OPTIONS", "TZ", ...code.variables]),
        ...(start.includes("--experimental-vm-modules") && { NODE_OPTIONS: "--experimental-vm-modules" }),
        ...Object.fromEntries(assigned.map(([, name, ...values]) => [name, values.join("")])),
        // No snapshot is written and no test may be focused, so that a push is judged as CI will judge it.
        CI: "true",
      },
      hint: TEST_HINT,
    },
  });
}
