import type { BuiltinHook } from "./types.js";

/** A row loads its code when it runs, so that a commit does not pay for what only the start needs. */
export const BUILTIN_HOOKS: readonly BuiltinHook[] = [
  { name: "load-context", run: async (call) => (await import("./context-hooks.js")).loadContext(call) },
  { name: "issues", run: async (call) => (await import("../issues/attach.js")).attachIssues(call) },
  { name: "baseline", run: async (call) => (await import("../measure.js")).measure(call, "baseline") },
  { name: "push", run: async (call) => (await import("../gates/push.js")).pushBranch(call) },
  // Whoever sees that a commit was pushed queues its comment.
  { name: "issue-comment", run: async ({ scope }) => (await import("../send.js")).sendQueue(scope) },
  { name: "verify-pushed", run: async (call) => (await import("./verify-pushed.js")).verify(call) },
  { name: "save-context", run: async (call) => (await import("./context-hooks.js")).storeContext(call) },
  { name: "quality", run: async (call) => (await import("../measure.js")).measure(call, "quality") },
  { name: "close-issues", run: async (call) => (await import("../issues/close.js")).closeIssues(call) },
];
