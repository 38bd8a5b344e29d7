// Gives a commit or a push the verdict that the git hooks will, before it runs.

import { logBypass } from "../../events/bypass.js";
import { skipsHooks } from "../git-effects.js";
import { rehearse, type Step } from "../rehearsal/index.js";
import type { GitCall } from "../shell/types.js";
import type { Guard, Ruling, Scene } from "../types.js";
import { JUDGE_GIT_CODES } from "./judge-git-codes.js";
import { askGate, markersOnDisk } from "./judge-git-gate.js";
import { leaveGrants } from "./judge-git-grants.js";

const DISCIPLINE = "commit-discipline";
/** These read the message alone, so their verdict holds whatever files the commit turns out to have. */
const TEXT_CHECKS = ["conventional-commit", "commit-template", "commit-subject", "ai-coauthor", "wip-push"];
/** Git runs neither `pre-commit` nor `commit-msg` when these go on after a conflict. */
const UNHOOKED = ["rebase", "am"];

const denies = ({ answer }: Ruling): boolean => answer === "deny";

export const judgeGit: Guard = async (scene) => {
  const { steps, elsewhere } = await rehearse(scene);
  const rulings = elsewhere.map((git) => leftToHooks(git, "the repository that it runs in is not known"));
  const judged: { step: Step; rulings: Ruling[] }[] = [];
  for (const step of steps) {
    if (!step.place.policy.checks.some(({ validates }) => validates === "message")) continue;
    // It would only repeat what was said of the commit.
    if (step.kind === "push" && step.hasCommitted && rulings.some(denies)) continue;
    const own = await judge(scene, step);
    judged.push({ step, rulings: own });
    rulings.push(...own);
  }
  if (rulings.some(denies)) return rulings;

  for (const { step, rulings: own } of judged) {
    rulings.push(...(await leaveGrants(step, own)));
    const { repo, policy } = step.place;
    // Where one of these is on, the call is denied and nothing is bypassed.
    const isHeld =
      policy.guards.includes("no-verify") || policy.checks.some(({ name }) => name === "no-bypass");
    if (!skipsHooks(step.git) || isHeld) continue;
    const where = { repo, env: scene.env, stage: "agent", logs: policy.logs };
    await logBypass(where, { kind: "no-verify", mechanism: "flag" });
  }
  return rulings;
};

async function judge(scene: Scene, step: Step): Promise<Ruling[]> {
  const isStrict = step.place.policy.packs.includes(DISCIPLINE);
  if (step.kind === "push") {
    if ("unforeseen" in step) return [leftToHooks(step.git, step.unforeseen)];
    if (step.refs.length === 0) return [];
    return hedged(step, await askGate(scene, step), step.hasCommitted ? step.doubts.index : undefined);
  }
  if (step.kind === "commit" && step.draft.kind !== "text") {
    const { draft, git } = step;
    if (draft.kind === "unforeseen") return [leftToHooks(git, draft.reason)];
    if (!isStrict) return [];
    return draft.kind === "editor"
      ? [denial("editor-mode", "This git commit gives no message, so git would open an editor.")]
      : [denial("message-unreadable", `The message of this git commit cannot be read: ${draft.reason}.`)];
  }
  const [staged, onDisk] = await Promise.all([
    askGate(scene, step),
    isStrict ? markersOnDisk(step) : undefined,
  ]);
  const unstaged = onDisk ? await askGate(scene, { ...step, kind: "continue", repo: onDisk }) : [];
  const isNew = ({ file }: Ruling): boolean => !staged.some((ruling) => ruling.file === file);
  return hedged(step, [...staged, ...unstaged.filter(isNew)], step.doubts.index);
}

/** A finding about files that the command has yet to change may not come true, so it only warns. */
function hedged({ git, place }: Step, rulings: Ruling[], cause: string | undefined): Ruling[] {
  const readsFiles = place.policy.checks.some(
    ({ name, validates }) =>
      name === "conflict-markers" || (validates === "message" && !TEXT_CHECKS.includes(name)),
  );
  if (cause === undefined || !readsFiles) return rulings;
  const isSure = ({ check }: Ruling): boolean => TEXT_CHECKS.includes(check);
  if (skipsHooks(git)) {
    const advice = `No git hook would judge it again. If ${cause} changes this, run git ${git.subcommand} as a command of its own.`;
    return rulings.map((ruling) =>
      isSure(ruling) ? ruling : { ...ruling, hint: `${ruling.hint} ${advice}` },
    );
  }
  const softened = rulings.map(
    (ruling): Ruling => (isSure(ruling) ? ruling : { ...ruling, answer: "note", severity: "warning" }),
  );
  return softened.some(denies) ? softened : [...softened, leftToHooks(git, `its files depend on ${cause}`)];
}

function denial(code: keyof typeof JUDGE_GIT_CODES, message: string): Ruling {
  return { check: DISCIPLINE, answer: "deny", code, message, hint: JUDGE_GIT_CODES[code].cure };
}

function leftToHooks(git: GitCall, reason: string): Ruling {
  const code = "left-to-git-hooks";
  const message = `This git ${git.subcommand} was not judged in full, because ${reason}.`;
  const hint = skipsHooks(git)
    ? "Leave out --no-verify, so that the git hooks judge it."
    : UNHOOKED.includes(git.subcommand ?? "")
      ? "No git hook judges its commit before the push. For a verdict beforehand, run it as a command of its own."
      : JUDGE_GIT_CODES[code].cure;
  return { check: "agent-hook", answer: "note", severity: "warning", code, message, hint };
}
