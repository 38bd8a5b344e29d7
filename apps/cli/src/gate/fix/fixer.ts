import { type Finding, shortList } from "../../../../../checks/kit/index.js";
import { type Edit, patchOf, stageEdits } from "../../git/staging.js";
import type { Place } from "../command/place.js";
import { type CommandJob, runCommand } from "../command/run.js";
import { repeatCommand } from "../repeat.js";
import { type Attempt, passes, toWire } from "../results.js";
import { damageIn } from "./damage.js";
import { deliverEdits } from "./deliver.js";
import { keepUndone, openJournal } from "./journal.js";
import { type Watched, watchFiles } from "./watch.js";

export interface FixTerms {
  /** Whether changes are kept. If not, a change is a failure. */
  keep: boolean;
  /** Paths with the user's own edits in them, for a fixer that insists on running in place. */
  unstaged: ReadonlySet<string>;
  note(text: string): void;
}

/** Characters of a patch that a refusal shows. */
const PATCH_SHOWN = 8000;

/** Git lets one process at a time write the index, and fixers run side by side. */
let staging: Promise<unknown> = Promise.resolve();

/** Runs a fixer so that either all of its changes are kept, or none. */
export async function runFixer(job: CommandJob, place: Place, terms: FixTerms): Promise<Attempt> {
  const { repo } = job.run.request;
  const watched = await watchFiles(job, place);
  const stored = new Set([...watched.entries.values()].map(({ blob }) => blob));
  const journal =
    place.root === repo.root
      ? await openJournal(repo, job.planned.check.name, watched.before, stored)
      : undefined;

  let attempt: Attempt | undefined;
  try {
    attempt = await fix(job, place, watched, terms);
    return attempt;
  } finally {
    if (journal !== undefined) {
      const kept = new Set(attempt?.fixed);
      const undone = (await watched.touched()).filter((path) => !kept.has(path));
      const note = await keepUndone(repo, job.planned.check.name, attempt && passes(attempt) ? [] : undone);
      if (note !== undefined) terms.note(note);
      // Should this fail, the journal stays and the next run says what to do.
      await journal.restore(undone);
      journal.close();
    }
  }
}

async function fix(job: CommandJob, place: Place, watched: Watched, terms: FixTerms): Promise<Attempt> {
  const { check, rewrites = [] } = job.planned;
  const { repo } = job.run.request;
  const given = new Set(rewrites.map(({ path }) => path));
  let spentMs = 0;

  async function round(): Promise<{ attempt: Attempt; edits: Edit[] }> {
    const planned = { ...job.planned, check: { ...check, timeoutMs: check.timeoutMs - spentMs } };
    const ran = await runCommand({ ...job, planned }, place.root);
    spentMs += ran.durationMs;
    const attempt = { ...ran, durationMs: spentMs };
    const { ending } = attempt;
    if (ending.kind !== "exited" || (ending.code !== 0 && !check.failCodes.includes(ending.code)))
      return { attempt, edits: [] };
    const edits = await watched.edits((await watched.touched()).filter((path) => !terms.unstaged.has(path)));
    const damage = await damageIn(repo, edits, { given, failed: ending.code !== 0 });
    return damage.length > 0 ? { attempt: refuse(attempt, damage), edits: [] } : { attempt, edits };
  }
  const refuse = (attempt: Attempt, findings: Finding[]): Attempt => ({
    ...attempt,
    findings: [...attempt.findings, ...findings.map((finding) => toWire(check.name, finding))],
  });

  let { attempt, edits } = await round();
  // Many fixers exit with 1 to say that they changed something.
  if (edits.length > 0 && attempt.ending.kind === "exited" && attempt.ending.code !== 0)
    ({ attempt, edits } = await round());
  if (edits.length === 0 || !passes(attempt)) return attempt;

  if (!terms.keep) {
    const hint = `To apply and stage the fixes, then commit them, run: ${repeatCommand(check.name, job.run, ["--fix"])}`;
    const needed = edits.map(({ path }) => ({
      code: "fix-needed",
      message: `${check.name} would change this file.`,
      hint,
      file: path,
    }));
    return {
      ...refuse(attempt, needed),
      output: (await patchOf(repo, edits.slice(0, 20))).slice(0, PATCH_SHOWN),
    };
  }
  if (job.run.snapshot.kind === "index") {
    const staged = staging.then(() => stageEdits(repo, edits));
    staging = staged.catch(() => {});
    const stale = await staged;
    const message = `${shortList(stale)} was staged again while the fixer ran, so its changes were not kept.`;
    if (stale.length > 0) return refuse(attempt, [{ code: "fix-not-staged", message, hint: "Try again." }]);
  }
  const leftAlone = place.root === repo.root ? [] : await deliverEdits(repo, place.root, edits);
  for (const [step, paths] of leftAlone) {
    const why = `its fixes could not be ${step}, so the copy on disk is unchanged`;
    terms.note(`${check.name} fixed the staged ${shortList(paths)}; ${why}.`);
  }
  return { ...attempt, fixed: edits.map(({ path }) => path) };
}
