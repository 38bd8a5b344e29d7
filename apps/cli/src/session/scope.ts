import type { ForgeClient } from "../forge/port.js";
import type { Repo } from "../git/repo.js";
import type { Policy } from "../policy/types.js";
import type { Env } from "../system/env.js";

/** Enough to change a session's state and to log that. */
export interface LocalScope {
  repo: Repo;
  env: Env;
  policy: Policy;
}

export interface Scope extends LocalScope {
  forge: ForgeClient;
}
