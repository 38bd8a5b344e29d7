// A project's check is written from inside its folder. The gate knows only paths from the root.
import { literalGlob } from "../../../../checks/kit/glob.js";
import { listOf } from "./check-spec.js";
import type { CheckFields } from "./schema.js";
import type { Fault, ResolvedCheck } from "./types.js";
import { placeholdersOf } from "./words.js";

/** Globs that match from the root what these would match if the folder were the root. */
export function rebaseGlobs(folder: string, globs: readonly string[]): string[] {
  const rebased = globs.map((glob) => {
    const { sign, up, rest } = takeApart(glob);
    const base = folder.split("/").slice(0, -up || undefined);
    const prefix = base.length === 0 ? "" : literalGlob(base.join("/"));
    if (rest === "" && up === 0) return glob;
    if (/^(\.?\/)?\.?\/?$/.test(rest)) return `${sign}${prefix}/`;
    const anchored = up > 0 || rest.slice(0, -1).includes("/");
    return `${sign}${prefix}/${anchored ? rest.replace(/^\.?\//, "") : `**/${rest}`}`;
  });
  // "Everything but" must stop at the folder's edge.
  return opensWithException(globs) ? [everythingIn(folder), ...rebased] : rebased;
}

/** `everywhere` is the `defaults.exclude` of the repository, which is already relative to the root. */
export function rebaseCheck(check: ResolvedCheck, folder: string, everywhere: string[]): ResolvedCheck {
  // `{tests}` takes in `prePush.alwaysRun` whatever `include` says, and only `exclude` holds that back.
  const fence = placeholdersOf(check.work).includes("{tests}")
    ? [`!${everythingIn(folder)}`, ...(opensWithException(everywhere) ? [everythingIn(folder)] : [])]
    : [];
  return {
    ...check,
    include: check.include.length === 0 ? [everythingIn(folder)] : rebaseGlobs(folder, check.include),
    exclude: [...fence, ...everywhere, ...rebaseGlobs(folder, check.exclude)],
    outputs: rebaseGlobs(folder, check.outputs),
    inputs: check.inputs && rebaseGlobs(folder, check.inputs),
  };
}

/** The globs that leave the folder where they may not. Fault paths start at the check. */
export function strayGlobs(folder: string, fields: CheckFields): Fault[] {
  return (["include", "exclude", "outputs", "inputs"] as const).flatMap((key) =>
    listOf(fields[key]).flatMap((glob, at): Fault[] => {
      const { up, rest } = takeApart(glob);
      const refuse = (fault: string, hint: string): Fault[] => [
        { code: "config-wrong-value", message: `"${glob}" in ${key} ${fault}.`, hint, path: [key, at] },
      ];
      if (rest.split("/").includes(".."))
        return refuse("has .. past its start", "Write the path without it.");
      if (up > 0 && key !== "inputs") {
        return refuse(
          "leaves the project's folder",
          "Only inputs may start with ../. Declare a check on other folders in the root config.",
        );
      }
      return up > folder.split("/").length
        ? refuse(`leaves the repository, as it starts from ${folder}`, "Use fewer ../ steps.")
        : [];
    }),
  );
}

function takeApart(glob: string): { sign: string; up: number; rest: string } {
  const sign = opensWithException([glob]) ? "!" : "";
  const climb = /^(?:\.\/)?(?:\.\.(?:\/|$))+/.exec(glob.slice(sign.length))?.[0] ?? "";
  return { sign, up: climb.split("..").length - 1, rest: glob.slice(sign.length + climb.length) };
}

function opensWithException([first = ""]: readonly string[]): boolean {
  return /^!(?!\()/.test(first);
}

function everythingIn(folder: string): string {
  return `${literalGlob(folder)}/`;
}
