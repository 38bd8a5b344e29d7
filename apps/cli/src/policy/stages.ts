/** The client-side hooks that a check may name in `stages`. */
export const GIT_HOOKS: readonly string[] = [
  "pre-commit",
  "pre-merge-commit",
  "prepare-commit-msg",
  "commit-msg",
  "post-commit",
  "pre-push",
  "pre-rebase",
  "post-checkout",
  "post-merge",
  "post-rewrite",
  "applypatch-msg",
  "pre-applypatch",
  "post-applypatch",
  "pre-auto-gc",
];

export const STAGES: readonly string[] = [...GIT_HOOKS, "ci"];

/** What `meta.stage` of an event can be: those, a run by hand or before a write, and the commands that log. */
export const LOGGED_STAGES: readonly string[] = [
  ...STAGES,
  ...["manual", "write", "commit", "test", "session", "agent", "audit", "discipline"],
];

/** Where a check runs unless it says otherwise. A run by hand stands for all three. */
export const GATE_STAGES: readonly string[] = ["pre-commit", "pre-push", "ci"];
export const MESSAGE_STAGES: readonly string[] = ["commit-msg", "pre-push", "ci"];

/** Hooks that run while a commit is being made, and so judge the index. */
export const INDEX_STAGES: readonly string[] = [
  "pre-commit",
  "pre-merge-commit",
  "prepare-commit-msg",
  "commit-msg",
  "pre-applypatch",
];

/** Hooks that follow a move of `HEAD`, and so judge the new one against the old. */
export const MOVE_STAGES: readonly string[] = ["post-checkout", "post-merge", "post-rewrite"];
