import { posix } from "node:path";
import { type Fields, fieldsOf } from "../../../../../checks/formats/json.js";
import { literalGlob } from "../../../../../checks/kit/index.js";
import {
  AT_PUSH,
  type Declaration,
  declare,
  EVERYTHING,
  optional,
  type Tool,
  withoutOutput,
} from "./declare.js";
import { dependsOn, jsonIn, type Package, type Sources, scriptOf, textsOf } from "./sources.js";
import { TEST_HINT } from "./test-runners.js";

export const TURBO: Tool = { title: "Turbo", program: "turbo", dependency: "turbo" };
export const TURBO_CONFIGS = "turbo.{json,jsonc}";

const TYPE_TASKS = ["typecheck", "check-types", "type-check", "check:types", "types", "tsc"];
const QUIET = {
  TURBO_TELEMETRY_DISABLED: "1",
  TURBO_NO_UPDATE_NOTIFIER: "1",
  TURBO_UI: "false",
};

interface TurboTask {
  declarations: Declaration[];
  /** The packages that have a script for the task. */
  covered: Package[];
}

const tasksOf = (config: Fields | undefined): Fields => fieldsOf(config?.tasks ?? config?.pipeline);

export function turboTask(sources: Sources, role: "checks types" | "tests"): TurboTask {
  const [main] = dependsOn(sources.root, TURBO.dependency) ? sources.list(`/${TURBO_CONFIGS}`) : [];
  const tasks = tasksOf(main === undefined ? undefined : jsonIn(sources.read(main)));
  const members = sources.packages.slice(1);
  const having = (task: string): Package[] => members.filter((home) => scriptOf(home, task) !== undefined);
  const isTest = role === "tests";
  const task = (isTest ? ["test"] : TYPE_TASKS).find((name) => name in tasks && having(name).length > 0);
  if (task === undefined) return { declarations: [], covered: [] };

  const configs = sources.list(TURBO_CONFIGS).map((path) => jsonIn(sources.read(path)) ?? {});
  const variables = configs
    .flatMap((config) => [config, ...Object.values(tasksOf(config)).map(fieldsOf)])
    .flatMap((scope) => [scope.globalEnv, scope.globalPassThroughEnv, scope.env, scope.passThroughEnv])
    .flatMap(textsOf)
    .filter((name) => !name.startsWith("!"));
  const named = variables.filter((name) => /^[A-Za-z_]\w*$/.test(name));
  // A pattern such as `API_*` can be neither declared nor keyed.
  const known = named.length === variables.length;
  const output = withoutOutput(sources, [
    ...outputsOf(tasks, task, having),
    ...sources.packages.map(({ dir }) => literalGlob(posix.join(dir, ".turbo"))),
  ]);
  const declaration = declare(sources, sources.root, {
    tool: TURBO,
    label: `turbo-${task}`,
    role,
    comment:
      "Tasks may build, so this is a fixer, which runs in a copy. --force: Turbo's own cache can miss an input.",
    fields: {
      run: `run ${task} --force --continue --output-logs=errors-only`,
      stages: isTest ? AT_PUSH : undefined,
      fix: true,
      inputs: known ? [EVERYTHING, ...output] : undefined,
      failCodes: [1, 2],
      env: {
        ...optional(["COREPACK_HOME", "NODE_OPTIONS", "TZ", ...named]),
        ...QUIET,
        COREPACK_ENABLE_NETWORK: "0",
        CI: "true",
      },
      inheritEnv: !known || undefined,
      hint: isTest
        ? TEST_HINT
        : "Correct the type errors in the package that Turbo names, and stage the fix.",
    },
  });
  return { declarations: [declaration], covered: having(task) };
}

/** What the task and those that it depends on write. */
function outputsOf(tasks: Fields, start: string, having: (task: string) => Package[]): string[] {
  const names = new Set([start]);
  const globs: string[] = [];
  for (const name of names) {
    const { dependsOn: earlier, outputs } = fieldsOf(tasks[name]);
    for (const other of textsOf(earlier)) names.add(other.replace(/^\^/, ""));
    // Only whole folders: a pattern for names could take in sources that are written later.
    const folders = textsOf(outputs).flatMap((glob) => /^(?:\.\/)?([\w.-]*\w)\/\*\*$/.exec(glob)?.[1] ?? []);
    globs.push(
      ...having(name).flatMap(({ dir }) => folders.map((one) => `${literalGlob(`${dir}/${one}`)}/`)),
    );
  }
  return globs;
}
