import { MARKDOWN } from "../../../../checks/core/docs/faults.js";
import { spellingsOf } from "../../../../checks/formats/accents.js";
import {
  type Binding,
  DOC_OWNERS,
  DOC_OWNERS_PATH,
  docOwnersIn,
} from "../../../../checks/formats/doc-owners.js";
import { counted, globMatcher, type Matcher, type Problem } from "../../../../checks/kit/index.js";
import { FETCH_HISTORY } from "../git/base.js";
import { lastChanges } from "../git/dates.js";
import { readCommit } from "../git/history.js";
import { openTree, type Tree } from "../git/tree.js";
import { once } from "../system/once.js";
import type { AuditContext } from "./types.js";

export interface Drift {
  kind: "dangling" | "unused" | "stale" | "claim";
  file: string | null;
  line: number | null;
  message: string;
}

/** What was found, and why there may be more. */
export interface Survey {
  findings: Drift[];
  problems: Problem[];
}

const DAY_MS = 86_400_000;
const SHALLOW: Problem = {
  code: "audit-history-missing",
  message: "This clone is shallow, so no doc's age could be compared with that of its code.",
  hint: FETCH_HISTORY,
};

/** The lines of `.vinaya/doc-owners` that have lost their doc or their code, or whose doc lags. */
export async function bindingDrift({ repo, policy, commit }: AuditContext): Promise<Survey> {
  const tree = openTree(repo, (await readCommit(repo, commit))?.tree ?? repo.emptyTree);
  const owners = docOwnersIn(await tree.read(DOC_OWNERS_PATH, DOC_OWNERS.mostBytes + 1));
  const history = once(async () => [...(await lastChanges(repo, commit))]);
  const findings: Drift[] = [];
  const problems = new Set<Problem>(owners.problems);

  for (const binding of owners.bindings) {
    const { glob, doc, line } = binding;
    const found = (kind: Drift["kind"], message: string) =>
      findings.push({ kind, file: DOC_OWNERS_PATH, line, message });
    const covers = globMatcher([glob]);
    const isDoc = await docMatcher(tree, binding);
    const used = (await tree.entries()).some(({ path }) => covers(path));
    if (isDoc === "dangling") found("dangling", `${binding.pointer}, the doc for ${glob}, does not exist.`);
    if (!used) found("unused", `${glob} matches no tracked file.`);
    if (!used || typeof isDoc === "string") continue;
    if (repo.shallow) {
      problems.add(SHALLOW);
      continue;
    }
    const code = newest(await history(), (path) => !MARKDOWN.test(path) && covers(path));
    const lag = (code.time - newest(await history(), isDoc).time) / DAY_MS;
    if (lag > policy.audits.docDriftDays) {
      const span = lag < 1 ? "less than a day" : counted(Math.floor(lag), "day");
      found("stale", `${code.path} was last changed ${span} after its doc, ${doc}.`);
    }
  }
  return { findings, problems: [...problems] };
}

/** The paths whose commits date a doc. A URL has none, nor has a doc in a submodule or a linked folder. */
async function docMatcher(tree: Tree, { doc }: Binding): Promise<Matcher | "dangling" | "undated"> {
  if (doc === undefined) return "undated";
  for (const spelled of spellingsOf(doc)) {
    const place = await tree.locate(spelled);
    if (place.kind === "missing" || place.kind === "outside") continue;
    if (place.kind === "file") return (path) => path === spelled || path === place.entry.path;
    return (await tree.modeOf(spelled)) === "40000" ? (path) => path.startsWith(`${spelled}/`) : "undated";
  }
  return "dangling";
}

function newest(history: readonly [string, number][], matches: Matcher): { path: string; time: number } {
  let best = { path: "", time: 0 };
  for (const [path, time] of history) if (time > best.time && matches(path)) best = { path, time };
  return best;
}
