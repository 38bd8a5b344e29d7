// Reads a config that is a program, by running it in a process of its own.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { type Outcome, ok } from "../../../../../checks/kit/index.js";
import type { Repo } from "../../git/repo.js";
import { unreadable } from "./documents.js";

const EVALUATION_MS = 10_000;
/**
 * The answer goes to a pipe of its own, since a config may print. Where Node cannot load TypeScript, the
 * project may have jiti, which comes with commitlint.
 */
const PRINT_EXPORT = `
import { realpathSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
const [, url, calls] = process.argv;
function typeScriptLoader(error) {
  if (error.code !== "ERR_UNKNOWN_FILE_EXTENSION") throw error;
  for (const from of [() => url, () => realpathSync("node_modules/@commitlint/cli/package.json")]) {
    try {
      return createRequire(from())("jiti").createJiti(url, { fsCache: false });
    } catch {}
  }
  throw error;
}
const exported = await (await import(url).catch((error) => typeScriptLoader(error).import(url))).default;
const config = calls === "true" && typeof exported === "function" ? await exported() : exported;
function plain(_, value) {
  if (value instanceof RegExp) return { source: value.source, flags: value.flags };
  return typeof value === "function" ? null : value === Infinity ? "Infinity" : value;
}
writeFileSync(3, JSON.stringify(config ?? null, plain));
process.exit(0);`;

/** Gives the default export as JSON. A function is `null`, unless it is the export and `calls` is set. */
export async function evaluate(repo: Repo, path: string, { calls = false } = {}): Promise<Outcome<unknown>> {
  const file = join(repo.root, path);
  const options = { cwd: repo.root, reject: false, timeout: EVALUATION_MS, killSignal: "SIGKILL" } as const;
  const words = ["--input-type=module", "--eval", PRINT_EXPORT, pathToFileURL(file).href, String(calls)];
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
