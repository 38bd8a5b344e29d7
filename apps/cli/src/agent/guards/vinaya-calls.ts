import { posix } from "node:path";
import type { Call, Script } from "../shell/types.js";

const RUNNERS = ["npx", "pnpx", "bunx", "npm", "pnpm", "yarn", "bun", "node"];
const RUNNER_VERBS = ["exec", "x", "dlx", "run"];
const OWN_NAME = /^vinaya(?:\.cjs|\.cmd|@.*)?$/;

/** The arguments of each call of Vinaya that would do something, however it is started. */
export function vinayaCalls({ calls }: Script): string[][] {
  return calls
    .map(argumentsOf)
    .filter((args) => args.length > 0 && !args.some((arg) => ["-h", "--help", "--dry-run"].includes(arg)));
}

function argumentsOf({ program, args }: Call): string[] {
  const words = args.map(({ text }) => text).filter((word) => word !== "--");
  if (OWN_NAME.test(program)) return words;
  if (!RUNNERS.includes(program)) return [];
  for (const [at, word] of words.entries()) {
    const before = words[at - 1] ?? "";
    if (["-p", "--package"].includes(before)) continue;
    if (OWN_NAME.test(posix.basename(word))) return words.slice(at + 1);
    if (!word.startsWith("-") && !before.startsWith("-") && !RUNNER_VERBS.includes(word)) break;
  }
  return [];
}
