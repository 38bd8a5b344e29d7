import { posix } from "node:path";
import type { Finding, Problem } from "../../../../../checks/kit/index.js";
import type { LocalScope } from "../scope.js";
import { contextDir, contextPaths, isFileOf, readContext } from "./files.js";
import { eachSection, HEADINGS, type Sections } from "./format.js";

export interface PreviousContext extends Sections {
  /** From the repository's root. */
  path: string;
  id?: string;
}

/** The context that was started last, apart from that of the session `except`. */
export function previousContext(
  { repo: { root }, policy }: LocalScope,
  except?: string,
): { context?: PreviousContext; warnings: Finding[] } {
  const paths = contextPaths(root, contextDir(policy));
  if (!paths.ok) return { warnings: [{ ...paths.problem, severity: "warning" }] };
  const warnings: Problem[] = [];
  const found: { started: number; context: PreviousContext }[] = [];
  for (const path of paths.value) {
    if (except !== undefined && isFileOf(except, path)) continue;
    const file = readContext(root, path);
    const day = Date.parse(/^\d{4}-\d\d-\d\d/.exec(posix.basename(path))?.[0] ?? "") || undefined;
    if (!file.ok) warnings.push(file.problem);
    else if (file.value.isContext) {
      const { marker, items } = file.value;
      const started = marker?.started ?? day ?? 0;
      const sections = eachSection((name) => items[name].map(({ text }) => text).filter(Boolean));
      found.push({ started, context: { path, id: marker?.id, ...sections } });
    } else if (day !== undefined) {
      // One without a date, such as a README, does not claim to be a context.
      warnings.push({
        code: "context-unreadable",
        message: `${path} has none of the sections of a context file.`,
        hint: `Give it a heading such as "## ${HEADINGS.nextSteps}", or move it out of that folder.`,
      });
    }
  }
  const contexts = found.sort((a, b) => a.started - b.started).map(({ context }) => context);
  return {
    context: contexts.findLast(saysSomething) ?? contexts.at(-1),
    warnings: warnings.map((one) => ({ ...one, severity: "warning" })),
  };
}

/** An agent that is only asked a question opens and ends a session too, which must not hide the work before it. */
function saysSomething({ objectives, actions, files, nextSteps }: Sections): boolean {
  return [objectives, actions, files, nextSteps].some((items) => items.length > 0);
}
