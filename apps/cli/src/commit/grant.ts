// A person's standing approval of the commits of one checkout.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "../git/repo.js";
import { readRecord, writeRecord } from "../system/stored.js";

export const GRANT_NAME = "commit-grant.json";

function grantFile({ gitDir }: Repo): string {
  return join(gitDir, "vinaya", GRANT_NAME);
}

/** A damaged grant is none, so the question is asked again. */
export function hasGrant(repo: Repo): boolean {
  return typeof readRecord(grantFile(repo))?.grantedAt === "string";
}

export function storeGrant(repo: Repo): void {
  writeRecord(grantFile(repo), { grantedAt: new Date().toISOString() });
}

/** Tells whether there was one. */
export function revokeGrant(repo: Repo): boolean {
  const existed = existsSync(grantFile(repo));
  rmSync(grantFile(repo), { force: true });
  return existed;
}
