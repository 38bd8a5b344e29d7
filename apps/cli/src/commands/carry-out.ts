import type { Repo } from "../git/repo.js";
import { applyChanges, describeChange, fromRoot, type Plan } from "../install/changes.js";
import { Questions } from "../output/ask.js";
import { printJson, printProblem, say } from "../output/print.js";
import { asTyped, indent, plain } from "../output/text.js";

export interface ConsentFlags {
  yes?: boolean;
  dryRun?: boolean;
  /** Standard output is kept for the document, so the text goes to standard error. */
  json?: boolean;
}

interface Proposal extends Plan {
  /** What the command will also do, in places other than this machine. */
  elsewhere?: string[];
  /** Further keys for the document of `--json`. */
  data?: object;
  /** Runs once the changes are made. */
  afterwards(): Promise<void> | void;
}

export function tell(text: string, { json }: ConsentFlags = {}): void {
  say(json ? "stderr" : "stdout", asTyped(plain(text)));
}

/** Prints a plan, asks, and applies it. Gives the exit code. */
export async function carryOut(
  repo: Repo,
  proposal: Proposal,
  flags: ConsentFlags,
  questions: Questions = new Questions(),
): Promise<number> {
  const { changes, notes, elsewhere = [], afterwards } = proposal;
  const end = (exitCode: number, applied = false): number => {
    if (flags.json) printChanges(repo, proposal, applied);
    return exitCode;
  };
  const lines = [...changes.map((change) => describeChange(repo, change)), ...elsewhere];
  tell(lines.length === 0 ? "Nothing to change." : `Changes:\n${indent(lines.join("\n"), "  ")}`, flags);
  for (const note of notes) tell(`note: ${note}`, flags);
  if (lines.length === 0) return end(0);
  if (flags.dryRun) {
    tell("This was a dry run, so nothing was changed.", flags);
    return end(0);
  }
  if (!flags.yes && !questions.possible) {
    return printProblem(
      {
        code: "no-terminal",
        message: "There is no terminal to ask on, so nothing was changed.",
        hint: "To make these changes, run the command again with --yes.",
      },
      flags,
    );
  }
  const agreed = flags.yes || (await questions.ask("Make these changes?", false));
  questions.close();
  if (!agreed) {
    tell("Nothing was changed.", flags);
    return end(1);
  }
  await applyChanges(repo, changes);
  await afterwards();
  return end(0, true);
}

/** The document of every command that changes the set-up. */
export function printChanges(repo: Repo, plan: Plan & { data?: object }, applied: boolean): void {
  const changes = plan.changes.map((change) => ({
    kind: change.kind,
    path: fromRoot(repo, change.path),
    to: change.kind === "move" ? fromRoot(repo, change.to) : undefined,
    key: change.kind === "setting" ? change.key : undefined,
  }));
  printJson({ applied, changes, notes: plan.notes.map(asTyped), ...plan.data });
}
