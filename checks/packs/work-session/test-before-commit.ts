import { type Accepted, commandLine, type Standing, standingOf } from "../../formats/test-receipts.js";
import {
  type BuiltinCheck,
  defineCheck,
  globMatcher,
  shellWord,
  shortList,
  type TestReceipt,
  touchedPaths,
} from "../../kit/index.js";
import { levelled } from "./levels.js";
import { isContextFile, optionsNamed, type Settings } from "./options.js";

const ENDINGS = {
  passed: "passed",
  failed: "failed",
  timeout: "timed out",
  stale: "changed a file of the tree",
};

export const testBeforeCommit: BuiltinCheck = defineCheck({
  name: "test-before-commit",
  summary: "Refuses a commit whose exact content has not passed its tests.",
  why: "A run before the last edit, or a line in the message, proves nothing about what is committed.",
  details: `Stage the change, run \`vinaya test -- npm test\`, and commit. The staged tree is tested when an accepted command has run on it, and the latest run of every accepted command there passed.

A run is accepted if it starts with the words of one of \`test.commands\`, or is that of a check in \`test.checks\`. With both lists empty, any is. Those checks run ahead of this one, and a pass from the cache counts while a skipped check does not. When Vinaya's own fixers rewrite a tested tree, the result is tested too.`,
  codes: {
    untested: {
      meaning: "No accepted test run passed on the staged tree, or the latest run of one did not.",
      cure: "Stage all of the change, run the tests with `vinaya test -- <command>`, and commit.",
    },
  },
  options: optionsNamed("test.required", "test.commands", "test.checks", "test.exempt", "context.dir"),
  onlyWith: "test.required",
  stages: ["pre-commit"],
  needs: "test-receipts",
  async run({ options, head, deltas, selects, testRuns }) {
    const [staged = []] = await deltas([{ parent: head }]);
    if (!touchedPaths(staged).filter(selects).some(needsTest(options))) return [];
    const accepted = { commands: options["test.commands"], checks: options["test.checks"] };
    const runs = await testRuns(options["context.dir"]);
    const standing = standingOf(runs, accepted);
    return standing.state === "tested"
      ? []
      : [levelled("untested", ...refusal(standing, accepted, runs.latest))];
  },
});

export function needsTest(options: Pick<Settings, "test.exempt" | "context.dir">): (path: string) => boolean {
  const isExempt = globMatcher(options["test.exempt"]);
  return (path) => !isExempt(path) && !isContextFile(path, options["context.dir"]);
}

function refusal(
  standing: Standing,
  accepted: Accepted,
  latest: readonly TestReceipt[],
): [message: string, hint: string] {
  if (standing.state === "damaged") {
    return [
      "A test receipt of the staged tree is damaged or from a newer Vinaya, and may have recorded a failure.",
      `Remove it with: rm -r ${standing.files.map(shellWord).join(" ")}\n${firstRun(accepted)}`,
    ];
  }
  if (standing.state === "not-passed") {
    const endings = standing.runs.map((run) => `${nameOf(run)} ${ENDINGS[run.result]}`);
    const takesAny = accepted.commands.length + accepted.checks.length === 0;
    const mistake = takesAny
      ? "\nIf that command is no test, name those that are in packs.work-session.test.commands."
      : "";
    const again = standing.runs.map(repeatOf).join(" && ");
    return [
      `On the staged tree, the latest run of ${shortList(endings)}.`,
      `Fix the cause and stage the fix. Then, from the repository's root, run: ${again}${mistake}`,
    ];
  }
  const others = latest.length > 0 ? ` What ran on it does not count: ${shortList(latest.map(nameOf))}.` : "";
  return [`The staged tree has not been tested.${others}`, firstRun(accepted)];
}

function firstRun({ commands: [argv], checks: [check] }: Accepted): string {
  if (argv !== undefined) return `Test what is staged, and commit again: ${repeatOf({ argv, cwd: "" })}`;
  if (check === undefined)
    return "Put your test command after vinaya test --, as in: vinaya test -- npm test";
  return `A check that is skipped leaves no receipt. If ${check} has nothing to test in these files, list them in packs.work-session.test.exempt. Otherwise run: ${repeatOf({ argv: [], cwd: "", check })}`;
}

function nameOf({ argv, cwd, check }: TestReceipt): string {
  return check === undefined ? `\`${commandLine(argv)}\`${cwd && ` in ${cwd}`}` : `the check ${check}`;
}

function repeatOf({ argv, cwd, check }: { argv: readonly string[]; cwd: string; check?: string }): string {
  if (check !== undefined) return `vinaya check ${shellWord(check)} --staged`;
  const command = `vinaya test -- ${commandLine(argv)}`;
  return cwd === "" ? command : `(cd ${shellWord(`./${cwd}`)} && ${command})`;
}
