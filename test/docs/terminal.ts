// Types a page's commands into a shell, in order, and holds what they print against what the page shows.
import { join } from "node:path";
import { NOT_RUN } from "./exceptions.js";
import { stepsOf } from "./pages.js";

const ID = /\b[0-9a-f]{7,64}\b/g;

/** Without what differs from one run to the next: times, ids, ports and the padding that they move. */
function steady(text) {
  return text
    .replace(/\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:[\d.]+Z?)?)?/g, "<date>")
    .replace(/\b\d+(\.\d+)? (ms|s|min)\b/g, "<time>")
    .replace(/127\.0\.0\.1:\d+/g, "<address>")
    .replace(ID, "<id>")
    .replace(/(?<=\S) +/g, " ")
    .replace(/ +$/gm, "")
    .trim();
}

/** A `…` stands for any text in its line, and alone on a line for any lines. */
function agrees(shown, printed) {
  const pattern = steady(shown)
    .replace(/[.*+?^${}()|[\]\\]/g, "\\$&")
    .replace(/\n? *^…$\n?/gm, "[^]*")
    .replaceAll("…", ".*");
  return new RegExp(`^${pattern}$`).test(steady(printed));
}

export function expectShown(shown, printed) {
  if (!agrees(shown, printed)) throw new Error(`Printed:\n${printed}\nand not:\n${shown}`);
}

/** Every path through the keys of a JSON value. */
function keysOf(value, above = "") {
  if (Array.isArray(value)) return value.flatMap((item) => keysOf(item, `${above}[]`));
  if (value === null || typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    `${above}.${key}`,
    ...keysOf(inner, `${above}.${key}`),
  ]);
}

/** The keys of a page's JSON sample that the real value lacks. */
export function inventedKeys(sample, real) {
  const keys = new Set(keysOf(real));
  return [...new Set(keysOf(JSON.parse(sample)))].filter((key) => !keys.has(key));
}

/** There is no terminal here, so `--yes` answers the question that these would ask. */
const ASKS = /\bvinaya (init|migrate|upgrade|eject|agent (un)?install)\b(?![^#]*--(yes|dry-run))/;

/** Runs one command in a shell that has the variables and the folder which the last one left. */
async function type(repo, command) {
  const state = join(repo.sandbox, "shell-state");
  const keep = `status=$?; { export -p; printf 'cd %q\\n' "$PWD"; } > '${state}'; exit $status`;
  const script = `exec 2>&1; set -o pipefail; [ ! -e '${state}' ] || . '${state}'\n${command.replace(ASKS, "$& --yes")}\n${keep}`;
  // With no network, `npx` can only start what is installed.
  return repo.run("bash", "-c", script, {
    env: { npm_config_offline: "true", npm_config_update_notifier: "false" },
  });
}

export function stepsToRun(page) {
  const skipped = NOT_RUN.filter(({ page: path = page.path }) => path === page.path);
  return page.blocks
    .flatMap(stepsOf)
    .filter(({ command }) => !skipped.some(({ holds }) => holds && command.includes(holds)));
}

/**
 * A command must print what the page shows or, where it shows nothing, exit with 0. The keys of `before` and
 * `exits` are words of a command. `before` does what the page leaves to the reader, once; `exits` is for a
 * command that is meant to refuse. `as` maps a made-up text to the real one.
 */
export async function terminalFaults(page, { repo, before = {}, exits = {}, as = {} }) {
  const steps = stepsToRun(page);
  const pending = new Map(Object.entries(before));
  const real = new Map(Object.entries(as));
  for (const { command, shown } of steps) {
    for (const [words, prepare] of pending) {
      if (!command.includes(words)) continue;
      pending.delete(words);
      await (typeof prepare === "string" ? did(repo, prepare) : prepare(shown));
    }
    // Nothing here may reach a server but the scene's own.
    const address = command.match(/\bhttps?:\/\/[^\s/"']+/g)?.find((url) => !(url in as));
    if (address !== undefined) return [`$ ${command}\nnames ${address}, which the scene does not serve.`];
    const typed = [...real].reduce((text, [made, actual]) => text.replaceAll(made, actual), command);
    const { stdout, exitCode } = await type(repo, typed);
    const expected = Object.entries(exits).find(([words]) => command.includes(words))?.[1] ?? 0;
    if (shown !== undefined && !agrees(shown, stdout))
      return [`$ ${command}\nprinted:\n${stdout}\nand not:\n${shown}`];
    if (!shown && exitCode !== expected) return [`$ ${command}\nexited with ${exitCode}:\n${stdout}`];
    // A later command may quote an id from this output.
    const ids = stdout.match(ID) ?? [];
    for (const [at, id] of (shown?.match(ID) ?? []).entries()) real.set(id, ids[at] ?? id);
  }
  return [...Object.keys(before), ...Object.keys(exits)]
    .filter((words) => !steps.some(({ command }) => command.includes(words)))
    .map((words) => `The scene waits for a command with: ${words}`);
}

/** Set-up that must succeed. Gives its output. */
export async function did(repo, script) {
  const { exitCode, all } = await repo.sh(script);
  if (exitCode !== 0) throw new Error(`${script}\n${all}`);
  return all;
}
