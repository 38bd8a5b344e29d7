import type { Scratch } from "../../git/scratch/checkout.js";
import { ignoredEntries, surveyAgainstIndex, surveyWorkTree } from "../../git/work-tree.js";
import { MOVE_STAGES } from "../../policy/stages.js";
import { isCommand, type ResolvedCheck } from "../../policy/types.js";
import { onceEach } from "../../system/once.js";
import type { PlannedCheck } from "../plan/check.js";
import type { Prepared } from "../plan/prepare.js";
import { withLooseImports } from "./imports.js";
import { type Place, placeAt } from "./place.js";
import { namedFiles, reachOf } from "./reach.js";
import { startedScripts } from "./started-scripts.js";

/** Whether a fixer's changes are kept in this run. */
export function keepsFixes({ request, snapshot }: Prepared): boolean {
  return request.fix === true && snapshot.kind !== "commit";
}

/** A hook that follows a checkout or a merge is there to act on the real tree. */
export function staysInPlace(check: ResolvedCheck, { request }: Prepared): boolean {
  return !request.away && (check.inPlace || MOVE_STAGES.includes(request.stage));
}

/** A formatter hands on only its files. Any other check may leave something that the next one reads. */
export function leavesArtifacts(check: ResolvedCheck): boolean {
  return isCommand(check.work) && (!check.fix || check.outputs.length > 0);
}

/** Decides where each command runs, so that it sees the candidate, and provides the scratch checkout. */
export class Placement {
  #run!: Prepared;
  #disk!: Place;
  #ownNeed!: (name: string) => Promise<boolean>;
  #scratch: Promise<Scratch> | undefined;
  #shown: Promise<Place> | undefined;

  constructor(run: Prepared) {
    this.turnTo(run);
  }

  /** Call between rounds, when no check is running: fixers may have changed the candidate and both trees. */
  turnTo(run: Prepared): void {
    const { repo } = run.request;
    this.#run = run;
    this.#disk = placeAt(repo, repo.git, () => surveyWorkTree(repo, run.snapshot));
    this.#ownNeed = onceEach((name) => this.#needsScratchItself(name));
    this.#shown = undefined;
  }

  get disk(): Place {
    return this.#disk;
  }

  /** Checks that are tied by `after` go together, so that one finds what another built. */
  async needsScratch({ check }: PlannedCheck): Promise<boolean> {
    if (this.#run.request.away) return true;
    if (staysInPlace(check, this.#run)) return false;
    const checks = this.#run.plan.map((planned) => planned.check);
    const tied = (a: ResolvedCheck, b: ResolvedCheck): boolean =>
      a.after.includes(b.name) && leavesArtifacts(b);
    const group = new Set([check]);
    for (const member of group) {
      for (const other of checks) if (tied(member, other) || tied(other, member)) group.add(other);
    }
    return (await Promise.all([...group].map(({ name }) => this.#ownNeed(name)))).includes(true);
  }

  async #needsScratchItself(name: string): Promise<boolean> {
    const run = this.#run;
    const planned = run.plan.find(({ check }) => check.name === name);
    if (planned === undefined || planned.skipReason !== undefined) return false;
    const { check, files } = planned;
    if (!isCommand(check.work) || staysInPlace(check, run)) return false;
    // Only there can a fixer's changes be thrown away, all of them or those outside its files.
    if (check.fix && (!keepsFixes(run) || (files === undefined && check.outputs.length === 0))) return true;
    if (run.snapshot.kind === "worktree") return false;
    const [reach, borrowed] = await Promise.all([reachOf(planned, check.work, run), this.#borrowed([check])]);
    return (await this.#disk.differences(reach)).some((path) => !borrowed.includes(path));
  }

  /** A script that is not tracked yet is the tool and not the subject, so it is taken from the disk. */
  async #borrowed(checks: readonly ResolvedCheck[]): Promise<string[]> {
    const { request, tree } = this.#run;
    const named = checks.map(async (check) =>
      isCommand(check.work)
        ? (await namedFiles(check, check.work, this.#run, startedScripts(check.work))).loose
        : [],
    );
    const scripts = [...new Set((await Promise.all(named)).flat())];
    // A past commit lacks all of a newer tool, and not only the file that starts it.
    return request.replay ? withLooseImports(request.repo.root, tree, scripts) : scripts;
  }

  scratch(signal: AbortSignal): Promise<Place> {
    const { request, snapshot } = this.#run;
    const show = async (): Promise<Place> => {
      const reused = this.#scratch !== undefined;
      this.#scratch ??= this.#open(signal);
      const scratch = await this.#scratch;
      if (reused) await scratch.show(snapshot.tree);
      return placeAt(request.repo, scratch.git, () => surveyAgainstIndex(scratch.git));
    };
    this.#shown ??= show();
    return this.#shown;
  }

  /** Puts back what a check changed in the scratch checkout, and names it. No other check may be running. */
  async undo(check: ResolvedCheck): Promise<string[]> {
    const { plan, snapshot } = this.#run;
    const handsOn = leavesArtifacts(check) && plan.some((later) => later.check.after.includes(check.name));
    return (await (await this.#scratch)?.restore(snapshot.tree, handsOn)) ?? [];
  }

  async leftOut(): Promise<string[]> {
    return (await this.#scratch)?.leftOut ?? [];
  }

  async #open(signal: AbortSignal): Promise<Scratch> {
    const { request, snapshot, tree, policy, plan } = this.#run;
    const { openScratch } = await import("../../git/scratch/checkout.js");
    const borrowed = await this.#borrowed(plan.map(({ check }) => check));
    const ignored =
      this.#disk.surveyed()?.then((survey) => survey.ignored) ?? ignoredEntries(request.repo.git);
    // Should the checkout fail first, nothing else would hear of this one's failure.
    ignored.catch(() => {});
    const setup = request.away?.setup;
    const install =
      setup === undefined ? undefined : (await import("./setup.js")).installer(setup, request, signal);
    return openScratch({
      repo: request.repo,
      frozen: snapshot,
      tree,
      settings: policy.scratch,
      ignored,
      borrowed,
      install,
    });
  }

  async close(): Promise<void> {
    (await this.#scratch?.catch(() => undefined))?.release();
  }
}
