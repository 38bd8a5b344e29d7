import { counted, shortList } from "../../../../checks/kit/index.js";
import { type Marking, markRebased } from "../discipline/mark-rebased.js";
import { logAction } from "../events/action.js";
import { printProblem } from "../output/print.js";
import { loadPolicy } from "../policy/load.js";
import { firstProblem } from "../policy/problems.js";
import { printAnswer } from "./discipline-switches.js";
import { inRepo } from "./in-repo.js";

export function mark(range: string, { json = false }: { json?: boolean }): Promise<number> {
  const { env } = process;
  // What `git replace` shows in a commit's place must not be written into its copy.
  env.GIT_NO_REPLACE_OBJECTS = "1";
  return inRepo(json, async (repo, forge) => {
    const loaded = await loadPolicy(repo.root, { env });
    if (!loaded.ok) return printProblem(firstProblem(loaded.problems), { json });
    const done = await markRebased({ repo, forge, env, policy: loaded.policy }, range);
    if (!done.ok) return printProblem(done.problem, { json });
    const { marked, oldHead } = done.value;
    const fields = { shas: marked.map(({ newSha }) => newSha), old_head: oldHead };
    const warning =
      marked.length > 0 ? await logAction(repo, env, "discipline", "marked", fields) : undefined;
    return printAnswer(json, done.value, describe(done.value), warning);
  });
}

function describe({ scanned, marked, rewritten, signaturesDropped, oldHead }: Marking): string[] {
  if (marked.length === 0)
    return [`Of ${counted(scanned, "commit")}, none needs the trailer. Nothing was rewritten.`];
  const short = (id: string): string => id.slice(0, 12);
  const signed = shortList(signaturesDropped.map(short));
  return [
    `Marked ${marked.length} of ${counted(scanned, "commit")}, which gave ${rewritten} a new id:`,
    ...marked.map(({ sha, newSha, subject }) => `  ${short(sha)} -> ${short(newSha)} ${subject}`),
    ...(signed ? [`A signature holds only for the old commit, so those of ${signed} were dropped.`] : []),
    `To undo it: git reset --soft ${short(oldHead)}`,
  ];
}
