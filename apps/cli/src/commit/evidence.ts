// A message held against the test runs that were recorded on its tree.
import { join } from "node:path";
import { bulletsOf, parseTemplate, splitVerification } from "../../../../checks/formats/commit-template.js";
import { commandLine, type TestReceipt, type TreeRuns } from "../../../../checks/formats/test-receipts.js";
import { type Finding, literalPattern, shellWord } from "../../../../checks/kit/index.js";
import { typedPath } from "../git/listed-paths.js";
import { splitWords } from "../policy/words.js";
import { MOST_PATHS_TYPED, type Review } from "./review.js";
import type { CommitSettings } from "./settings.js";

interface Evidence {
  findings: Finding[];
  /** The failed runs that `--snapshot` lets through. */
  excused: TestReceipt[];
}

/** A bullet is one line, and a backtick would end its command. */
function spelt({ argv }: TestReceipt): string {
  return commandLine(argv)
    .replace(/[\r\n]+/g, " ")
    .replaceAll("`", "'");
}

/** Whether a command in a message is that of the run, however it is quoted. */
export function isCommandOf(run: TestReceipt, command: string): boolean {
  const words = splitWords(command);
  return command === spelt(run) || (words.ok && commandLine(words.value) === commandLine(run.argv));
}

/** The result that a Verification bullet reports after its command. */
export function claimOf(report: string): TestReceipt["result"] | undefined {
  if (/\bnot run\b/i.test(report)) return undefined;
  if (/\btimed out\b/i.test(report)) return "timeout";
  if (/(?<!\b0 )\bfail(?:ed|s)?\b|\bexit [1-9]/i.test(report)) return "failed";
  return /\b(?:pass|passed|passes|ok|clean|exit 0|0 failed)\b/i.test(report) ? "passed" : undefined;
}

export function runBullet(run: TestReceipt): string {
  const result = {
    passed: "passed",
    failed: `failed (exit ${run.exitCode})`,
    timeout: "timed out",
    stale: "not run: it changed the files that it was to test",
  }[run.result];
  return `\`${spelt(run)}\`: ${result}${run.cwd === "" ? "" : ` in ${run.cwd}`}`;
}

export function judgeEvidence(
  { latest, damaged }: TreeRuns,
  { root, review, message, snapshot }: { root: string; review: Review; message: string; snapshot: boolean },
  { allowSnapshot, requireEvidence }: CommitSettings,
): Evidence {
  const template = parseTemplate(message);
  const verification = bulletsOf(template, "Verification");
  const isOwnedUp = (run: TestReceipt): boolean =>
    [verification, bulletsOf(template, "Residual limits")].every((bullets) =>
      bullets.some(({ text }) => mentions(text, run)),
    );
  const failed = latest.filter(({ result }) => result === "failed" || result === "timeout");
  const excused = snapshot && allowSnapshot ? failed.filter(isOwnedUp) : [];

  const otherwise = allowSnapshot
    ? "Fix it, or name it under both Verification and Residual limits and add --snapshot."
    : `${snapshot ? "--snapshot needs packs.commit-template.allowSnapshot. " : ""}Fix it.`;
  const failures = failed
    .filter((run) => !excused.includes(run))
    .map((run) => ({
      code: "failed-run",
      message: `The latest run on these files did not pass. ${runBullet(run)}.`,
      hint: `${otherwise} To run it again: ${rerun(root, review, run)}`,
    }));
  const unreadable = damaged.map((file) => ({
    code: "receipt-damaged",
    message: `${file} is damaged or from a newer Vinaya, and may record a failed run on these files.`,
    hint: `Remove it, then run your tests again: rm -r ${shellWord(file)}`,
  }));
  const claims = (requireEvidence ? verification : []).flatMap(({ text, line }) => {
    const { command, report } = splitVerification(text);
    if (command === undefined || claimOf(report) !== "passed") return [];
    if (latest.some((run) => run.result === "passed" && isCommandOf(run, command))) return [];
    const words = splitWords(command);
    const hint = words.ok
      ? `Say "not run:" and why, or run it: ${testCommand(root, review, words.value)}`
      : 'Say "not run:" and why, or name one command that vinaya test ran, with no shell syntax.';
    const claim = `The message says that \`${command}\` passed, and no such run is recorded on these files.`;
    return [{ code: "unproven-claim", message: claim, hint, line }];
  });
  return { findings: [...failures, ...unreadable, ...claims], excused };
}

function mentions(bullet: string, run: TestReceipt): boolean {
  const pieces = bullet.split("`");
  const bare = new RegExp(`(?:^|[\\s(])${literalPattern(spelt(run))}[:,.;)]?(?:\\s|$)`);
  return pieces.some((piece, at) => (at % 2 === 1 ? isCommandOf(run, piece.trim()) : bare.test(piece)));
}

/** The same words in another folder would be another command, and leave the failure standing. */
function rerun(root: string, review: Review, { check, argv, cwd }: TestReceipt): string {
  if (check !== undefined) return `vinaya check ${shellWord(check)} --staged`;
  const folder = join(root, cwd);
  const command = testCommand(root, review, argv, folder);
  return folder === process.cwd() ? command : `(cd ${shellWord(folder)} && ${command})`;
}

/** The command that records a run on the reviewed tree. In a merge that is the index, which needs no paths. */
export function testCommand(
  root: string,
  { position, paths }: Review,
  argv?: readonly string[],
  cwd?: string,
): string {
  const listed =
    paths.length > MOST_PATHS_TYPED
      ? ["--path <each file>"]
      : paths.map((path) => `--path ${typedPath(root, path, cwd)}`);
  const command = argv ? commandLine(argv) : "<command>";
  return ["vinaya test", ...(position.merging.length > 0 ? [] : listed), "--", command].join(" ");
}
