import type * as Bash from "unbash";
import type { Scope } from "./scope.js";
import type { Word } from "./types.js";
import { type Parameters, readInput, readsInput, readWord } from "./words.js";

export function writtenFiles(redirects: readonly Bash.Redirection[], parameters: Parameters): Word[] {
  return redirects.flatMap((node) => {
    if (node.type !== "Redirect" || !node.target || !node.operator.includes(">")) return [];
    const isDescriptor = node.operator === ">&" && /^(\d+-?|-)$/.test(node.target.value);
    return isDescriptor ? [] : [readWord(node.target, parameters)];
  });
}

export function standardInput(
  redirects: readonly Bash.Redirection[],
  scope: Scope,
): Pick<Scope, "input" | "inputFile"> {
  const last = redirects.findLast(readsInput);
  if (!last) return { input: scope.input, inputFile: scope.inputFile };
  const file = last.type === "Redirect" && last.operator === "<" ? last.target : undefined;
  return { input: readInput(last, scope.parameters), inputFile: file && readWord(file, scope.parameters) };
}
