import type { Change } from "./context.js";

/** Every path that the changes touch: deleted ones too, and both names of a rename. */
export function touchedPaths(changes: readonly Change[]): string[] {
  return changes.flatMap(({ path, oldPath }) => (oldPath === undefined ? [path] : [oldPath, path]));
}

/** Whether the change puts a file where the base had none. A rename does so at its new name. */
export function isAddition({ status }: Change): boolean {
  return status === "added" || status === "renamed";
}

/** False for a symlink, a submodule and a deleted path. */
export function isRegularFile({ mode }: { mode: string }): boolean {
  return mode.startsWith("100");
}
