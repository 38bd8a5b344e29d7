// The forms of `vinaya commit` that change only what is stored for the checkout.

import { revokeGrant, storeGrant } from "../commit/grant.js";
import { usage } from "../commit/message.js";
import { forgetAttempt, readAttempt } from "../commit/record.js";
import { inTurn } from "../commit/turn.js";
import { logAction } from "../events/action.js";
import type { Repo } from "../git/repo.js";
import { printJson, printProblem, say } from "../output/print.js";
import { asTyped, plain } from "../output/text.js";
import { inRepo } from "./in-repo.js";

interface Flags {
  json?: boolean;
}

export async function abandon(paths: readonly string[], flags: Flags): Promise<number> {
  const { json = false } = flags;
  if (paths.length > 0 || Object.keys(flags).some((flag) => flag !== "json" && flag !== "abandon"))
    return printProblem(usage("--abandon stands alone.", "Run: vinaya commit --abandon").problem, { json });
  return inRepo(json, async (repo) => {
    const done = await inTurn(repo, async () => {
      const { state } = readAttempt(repo);
      forgetAttempt(repo);
      return state !== "none";
    });
    if (!done.ok) return printProblem(done.problem, { json, exitCode: 1 });
    const text = done.value
      ? "the attempt is forgotten. Your files and what is staged are as they were"
      : "no attempt is stored for this checkout";
    return report(repo, done.value && "abandoned", json ? { abandoned: done.value } : text);
  });
}

export function grant({ json = false }: Flags): Promise<number> {
  return inRepo(json, async (repo) => {
    storeGrant(repo);
    const text = `commits in ${repo.root} need no approval until: vinaya commit revoke`;
    return report(repo, "granted", json ? { granted: true } : text);
  });
}

export function revoke({ json = false }: Flags): Promise<number> {
  return inRepo(json, async (repo) => {
    const existed = revokeGrant(repo);
    const text = existed ? `the grant for ${repo.root} is revoked` : `${repo.root} has no grant`;
    return report(repo, existed && "revoked", json ? { granted: false } : text);
  });
}

async function report(repo: Repo, event: string | false, outcome: string | object): Promise<number> {
  const note = event && (await logAction(repo, process.env, "commit", event));
  if (note) say("stderr", `note: ${plain(note)}`);
  if (typeof outcome === "string") say("stdout", `vinaya: ${asTyped(plain(outcome))}`);
  else printJson({ ...outcome, checkout: repo.root });
  return 0;
}
