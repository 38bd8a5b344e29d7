import type { BuiltinHook } from "./types.js";

/** A row loads its code when it runs, so that a commit does not pay for what only the start needs. */
export const BUILTIN_HOOKS: readonly BuiltinHook[] = [];
