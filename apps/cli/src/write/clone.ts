import type { ForgeClient } from "../forge/port.js";
import type { Repo } from "../git/repo.js";
import { loadPolicy } from "../policy/load.js";
import type { Policy } from "../policy/types.js";

/** A repository, its policy, and how it stands to its forge. */
export interface Clone {
  repo: Repo;
  forge: ForgeClient;
  /** Absent when the config is refused, which the gate then reports. */
  policy?: Policy;
  /** The policy without the local file, where that differs. */
  shared?: Policy;
  /** Of the checks that validate a body, run no others. */
  only?: readonly string[];
  /** The owner of `origin`, when that is a fork. */
  forkOwner?: string;
  /** The remote that pull requests go to. */
  targetRemote: "origin" | "upstream";
}

/** Contacts nothing. */
export async function openClone(repo: Repo, forge: ForgeClient): Promise<Clone> {
  const hasUpstream = repo.config.has("remote.upstream.url");
  const [loaded, identity] = await Promise.all([
    loadPolicy(repo.root),
    hasUpstream ? forge.identity() : undefined,
  ]);
  const forkOwner = identity?.ok ? identity.value.forkOwner : undefined;
  const { policy, shared } = loaded.ok ? loaded : { policy: undefined, shared: undefined };
  return {
    repo,
    forge,
    policy,
    shared,
    forkOwner,
    targetRemote: forkOwner === undefined ? "origin" : "upstream",
  };
}

/** The ring switch. A refused config cannot turn it off. */
export function intercepts({ policy }: Clone): boolean {
  return policy?.interceptWrites !== false;
}
