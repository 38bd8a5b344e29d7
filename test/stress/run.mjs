// npm run stress -- [group…] [--seed <n>] [--count <n>] [--case <n>]. See docs/faults.md.
import { randomInt } from "node:crypto";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { startVitest } from "vitest/node";

function stop(message) {
  console.error(`${message}\nUsage: npm run stress -- [group…] [--seed <n>] [--count <n>] [--case <n>]`);
  process.exit(2);
}

function request() {
  const options = { seed: { type: "string" }, count: { type: "string" }, case: { type: "string" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const number = (name, least) => {
    if (values[name] === undefined) return undefined;
    if (/^\d+$/.test(values[name]) && Number(values[name]) >= least) return Number(values[name]);
    throw new Error(`--${name} takes a whole number from ${least} up.`);
  };
  const seed = number("seed", 0) ?? randomInt(1_000_000);
  return { names: positionals, seed, count: number("count", 1), only: number("case", 0) };
}

let stress;
try {
  stress = request();
} catch (error) {
  stop(error.message);
}
console.error(`Seed: ${stress.seed}`);

const vitest = await startVitest("test", [], {
  config: false,
  root: fileURLToPath(new URL("../..", import.meta.url)),
  include: ["test/stress/full.ts"],
  watch: false,
  testTimeout: 0,
  hookTimeout: 0,
  disableConsoleIntercept: true,
  reporters: [{}],
  provide: { stress },
});
const [file] = vitest.state.getFiles();
const [task] = file.tasks;
const errors = [file.result?.errors, task?.result?.errors, vitest.state.getUnhandledErrors()]
  .flat()
  .filter(Boolean);
if (task?.meta.text) console.log(`\n${task.meta.text}`);
if (errors.length > 0) stop(errors.map(({ message }) => message).join("\n"));
process.exit(task.meta.exitCode);
