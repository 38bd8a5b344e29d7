import { isRecord, pullRequestOf, readEntries } from "../../../../checks/formats/memory/entries.js";
import { Supersession } from "../../../../checks/formats/memory/supersession.js";
import type { History } from "../../../../checks/kit/index.js";
import type { Repo } from "../git/repo.js";
import { walkCommits } from "../git/walk.js";

type Asks = Parameters<History["namesRecord"]>[0];

/** For each link, whether it names a record that its `parents` reach. The walk ends once all have been found. */
export async function namesRecord(repo: Repo, asks: Asks): Promise<(boolean | null)[]> {
  const tips = [...new Set(asks.flatMap(({ parents }) => parents))].filter((id) => /^[0-9a-f]+$/.test(id));
  const found = new Set<string>();

  /** Whether the answer is final, which it is not if a parent came before its child. */
  async function walk(order: readonly string[]): Promise<boolean> {
    const supersession = new Supersession();
    for (const [at, { parents, link }] of asks.entries())
      supersession.visit({ id: `${at}` }, parents, [link]);
    // A shallow clone may lack a tip, when its oldest commit is amended.
    for await (const batch of walkCommits(repo, [...order, "--ignore-missing", ...tips])) {
      for (const { id, parents, message } of batch) {
        if (!isRecord(readEntries(message))) supersession.pass(id, parents);
        else {
          const pr = pullRequestOf(message);
          for (const ask of supersession.visit({ id, pr }, parents, [])) found.add(ask);
        }
      }
      if (found.size === asks.length) return true;
    }
    return supersession.isComplete;
  }

  if (tips.length > 0 && !(await walk([]))) await walk(["--date-order"]);
  return asks.map((_, at) => found.has(`${at}`) || (repo.shallow ? null : false));
}
