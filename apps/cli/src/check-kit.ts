// `vinaya/check`: what a team needs to write a check that has the same context as the built-in ones.
import { readFileSync } from "node:fs";
import { CannotJudge, type Check, cleanText, type Finding, ok } from "../../../checks/kit/index.js";
import { openForge } from "./forge/index.js";
import { createContext } from "./gate/builtin/context.js";
import { openPorts } from "./gate/builtin/ports.js";
import type { ContextFile } from "./gate/command/context-file.js";
import { toWire } from "./gate/results.js";
import { forgeRemotes, openRepo } from "./git/repo.js";
import { openTree } from "./git/tree.js";
import { errorText } from "./system/files.js";

// What is named here is promised for good. The rest of the kit is for the built-in checks, and free to change.
export {
  type Ancestry,
  CannotJudge,
  type Change,
  type Check,
  type CheckContext,
  type Comment,
  type Commit,
  cleanText,
  type Facts,
  type Failure,
  type FileVersion,
  type Finding,
  type Forge,
  failure,
  globMatcher,
  type Issue,
  isAddition,
  isRegularFile,
  type Location,
  literalGlob,
  type Matcher,
  type Message,
  nameMatcher,
  type Outcome,
  ok,
  type Problem,
  type PullRequest,
  type PushedRef,
  pathArgument,
  type Revision,
  shellWord,
  shortList,
  type TreeEntry,
  touchedPaths,
} from "../../../checks/kit/index.js";

/** Gives `run` its types. */
export function defineCheck(check: Check): Check {
  return check;
}

/**
 * Runs a check as a program: prints its findings and sets the exit code. The check's entry in the config
 * must declare `VINAYA_CONTEXT`.
 */
export async function runCheck(check: Check): Promise<void> {
  const print = (finding: Finding): boolean =>
    process.stderr.write(`${JSON.stringify(toWire(check.name, finding))}\n`);
  try {
    const findings = await findingsOf(check);
    findings.forEach(print);
    process.exitCode = findings.some(({ severity }) => severity !== "warning") ? 1 : 0;
  } catch (error) {
    if (error instanceof CannotJudge) print(error.problem);
    else process.stderr.write(`${error instanceof Error ? error.stack : errorText(error)}\n`);
    // Node's own code for a crash is 1, which would read as a verdict.
    process.exitCode = 70;
  }
}

async function findingsOf(check: Check): Promise<Finding[]> {
  const { env } = process;
  if (env.VINAYA_CONTEXT === undefined) {
    throw new CannotJudge({
      code: "check-missing-env",
      message: "This check was started without VINAYA_CONTEXT.",
      hint: `Give it env: { VINAYA_CONTEXT: true } in the config, and run it with: vinaya check ${check.name}`,
    });
  }
  const { tree, changed, pr, kit }: ContextFile = JSON.parse(cleanText(readFileSync(env.VINAYA_CONTEXT)));
  const opened = await openRepo(kit.repository, env);
  if (!opened.ok) throw new CannotJudge(opened.problem);
  const repo = opened.value;
  const forge = openForge({ env: { ...kit.forgeEnv, ...env }, ...forgeRemotes(repo) });
  const facts = { ...kit.facts, changed: changed ?? undefined };
  const known = pr && Object.fromEntries(Object.entries(pr).filter(([, value]) => value !== null));
  const ports = openPorts({
    repo,
    tree: openTree(repo, tree),
    facts,
    forge,
    body: async () => ok(pr?.body),
    pullRequest: async () => ok(known),
    cache: kit.cache,
  });
  try {
    return await check.run(createContext(facts, { ...kit, env, options: {}, configured: [] }, ports));
  } finally {
    repo.objects.close();
    forge.close();
  }
}
