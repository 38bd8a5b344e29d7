import { posix } from "node:path";
import type { Call, Script } from "../shell/types.js";

/** The shell reader already looks through `npx` and its like. */
const RUNNERS = ["node", "bun", "pnpx", "pnpm", "yarn"];
const OWN_NAME = /^vinaya(?:\.cjs|\.cmd|@.*)?$/;

/** The arguments of each call of Vinaya that would do something, however it is started. */
export function vinayaCalls({ calls }: Script): string[][] {
  return calls
    .map(argumentsOf)
    .filter((args) => args.length > 0 && !args.some((arg) => ["-h", "--help", "--dry-run"].includes(arg)));
}

export function argumentsOf({ program, args }: Call): string[] {
  const words = args.map(({ text }) => text).filter((word) => word !== "--");
  if (OWN_NAME.test(program)) return words;
  if (!RUNNERS.includes(program)) return [];
  const at = words.findIndex((word) => !word.startsWith("-") && word !== "run" && word !== "x");
  return OWN_NAME.test(posix.basename(words[at] ?? "")) ? words.slice(at + 1) : [];
}
