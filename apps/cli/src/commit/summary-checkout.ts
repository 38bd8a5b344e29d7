import { pathToFileURL } from "node:url";
import { counted, type Problem, shellWord, shortList } from "../../../../checks/kit/index.js";
import { beyond } from "../git/reachable.js";
import type { Repo } from "../git/repo.js";
import { statusRows } from "../git/status.js";

export interface Checkout {
  path: string;
  url: string;
  /** `null` when `HEAD` is detached. */
  branch: string | null;
  staged: number;
  unstaged: number;
  untracked: number;
}

/** A checkout's state, and what is left uncommitted there among the owned files and folders. */
export async function readCheckout(
  { root, branch, git }: Repo,
  owned: readonly string[],
): Promise<{ checkout: Checkout; residue: Problem[] }> {
  const status = await statusRows(git);
  const count = (state: RegExp): number => status.filter(([, letters]) => state.test(letters)).length;
  const checkout = {
    path: root,
    url: pathToFileURL(root).href,
    branch: branch ?? null,
    staged: count(/^[^ ?]/),
    unstaged: count(/^.[^ ?]/),
    untracked: count(/^\?/),
  };
  const isOwned = (path: string): boolean =>
    owned.some((name) => name === "." || `${path}/`.startsWith(`${name}/`));
  const dirty = [...new Set(status.map(([path]) => path).filter(isOwned))];
  if (dirty.length === 0) return { checkout, residue: [] };
  const message = `Owned paths are not committed in ${root}: ${shortList(dirty)}.`;
  const hint = `Commit what belongs to this work. See it with: git -C ${shellWord(root)} status --short`;
  return { checkout, residue: [{ code: "residue", message, hint }] };
}

/** The invoking checkout may be another clone, which need not even have the objects. */
export async function deliveryFindings(
  invoking: Repo,
  source: Repo,
  commits: readonly { sha: string }[],
): Promise<Problem[]> {
  const shas = commits.map(({ sha }) => sha);
  const [head, ...found] = await Promise.all(
    ["HEAD", ...shas].map((name) => invoking.objects.commitId(name)),
  );
  const known = shas.filter((_, at) => found[at] !== undefined);
  const reached = new Set(head === undefined ? [] : known);
  for (const sha of head === undefined ? [] : await beyond(invoking, known, [head])) reached.delete(sha);
  const lacking = shas.filter((sha) => !reached.has(sha));
  const newest = lacking.at(-1);
  if (newest === undefined) return [];
  const git = `git -C ${shellWord(invoking.root)}`;
  const fetch = known.includes(newest) ? "" : `${git} fetch ${shellWord(source.root)} ${newest} && `;
  return [
    {
      code: "not-delivered",
      message: `HEAD in ${invoking.root} lacks ${counted(lacking.length, "commit")}: ${shortList(lacking.map((sha) => sha.slice(0, 12)))}.`,
      hint: `Bring the work over with: ${fetch}${git} merge ${newest}`,
    },
  ];
}
