// Finds lint-staged's configs and reads them as data.
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { isFields } from "../../../../../../checks/formats/json.js";
import { type Outcome, ok } from "../../../../../../checks/kit/index.js";
import type { Repo } from "../../../git/repo.js";
import { readMapping, readText, unreadable } from "../documents.js";
import { Origin, type Scene } from "../source.js";

export interface LintStagedConfig {
  origin: Origin;
  /** From the root, which is the empty text. */
  folder: string;
  /** Globs and their commands. A function is `null`, wherever it stood. */
  tasks: unknown;
}

const MANIFEST = /^package\.(?:json|ya?ml)$/;
const DATA = /^\.lintstagedrc(?:\.json|\.ya?ml)?$/;
const PROGRAM = /^(?:\.lintstagedrc|lint-staged\.config)\.[cm]?[jt]s$/;
const EVALUATION_MS = 10_000;
/** The answer goes to a pipe of its own, since a config may print. */
const PRINT_EXPORT = `
import { writeFileSync } from "node:fs";
const config = await (await import(process.argv[1])).default;
writeFileSync(3, JSON.stringify(config ?? null, (_, value) => (typeof value === "function" ? null : value)));
process.exit(0);`;

export async function findConfigs({ repo, paths }: Scene): Promise<Outcome<LintStagedConfig[]>> {
  const configs: LintStagedConfig[] = [];
  for (const path of paths) {
    const name = posix.basename(path);
    const folder = posix.dirname(path).replace(/^\.$/, "");
    const inManifest = MANIFEST.test(name) && readText(repo, path).includes("lint-staged");
    if (!inManifest && !DATA.test(name) && !PROGRAM.test(name)) continue;
    const read = PROGRAM.test(name) ? await evaluate(repo, path) : readMapping(repo, path);
    if (!read.ok) return read;
    const tasks = inManifest && isFields(read.value) ? read.value["lint-staged"] : read.value;
    const origin = new Origin(path, inManifest ? "lint-staged" : "");
    if (tasks !== undefined) configs.push({ origin, folder, tasks });
  }
  return ok(configs);
}

async function evaluate(repo: Repo, path: string): Promise<Outcome<unknown>> {
  const file = join(repo.root, path);
  const options = { cwd: repo.root, reject: false, timeout: EVALUATION_MS, killSignal: "SIGKILL" } as const;
  const words = ["--input-type=module", "--eval", PRINT_EXPORT, pathToFileURL(file).href];
  const ran = await execa(process.execPath, words, {
    ...options,
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  if (!ran.failed && ran.stdio[3]) return ok(JSON.parse(ran.stdio[3]));
  if (ran.timedOut) return unreadable(path, `It had not loaded after ${EVALUATION_MS / 1000} seconds`);

  const why = /^\w*Error\b.*/m.exec(ran.stderr)?.[0] ?? "It ended without exporting anything";
  if (why.includes("ERR_UNKNOWN_FILE_EXTENSION")) {
    return unreadable(
      path,
      "This Node cannot load TypeScript",
      "Use Node 22.18 or later, or save it as JavaScript.",
    );
  }
  // Node names the line of a module's syntax error only when it is asked to check that file.
  const checked = await execa(process.execPath, ["--check", file], options);
  const line = /^:(\d+)/.exec(`${checked.stderr}${ran.stderr}`.split(path)[1] ?? "")?.[1];
  return unreadable(line === undefined ? path : `${path}:${line}`, why);
}
