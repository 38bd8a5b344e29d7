import type { Auditor } from "./types.js";

export interface Audit {
  name: string;
  /** Where `--json` puts its data. */
  key: string;
  /** It needs a valid config, and `rings.ring2_asyncAudits: false` skips it. */
  scheduled: boolean;
  takesSha?: true;
  /** It reads only this clone, runs only when named, needs a valid config, and takes `--branch` and `--since`. */
  ofHistory?: true;
  load(): Promise<Auditor>;
}

/** Every audit, in the order in which they run. */
export const AUDITS: readonly Audit[] = [
  {
    name: "direct-push",
    key: "directMainPush",
    scheduled: false,
    takesSha: true,
    load: async () => (await import("./direct-push.js")).directPush,
  },
  {
    name: "dead-branches",
    key: "deadBranchAudit",
    scheduled: true,
    load: async () => (await import("./dead-branches.js")).deadBranches,
  },
  {
    name: "doc-drift",
    key: "docDrift",
    scheduled: true,
    load: async () => (await import("./doc-drift.js")).docDrift,
  },
  {
    name: "no-body",
    key: "noBody",
    scheduled: false,
    ofHistory: true,
    load: async () => (await import("./no-body.js")).noBody,
  },
  {
    name: "commits",
    key: "commits",
    scheduled: false,
    ofHistory: true,
    load: async () => (await import("./commits.js")).commits,
  },
  {
    name: "bypasses",
    key: "bypasses",
    scheduled: false,
    ofHistory: true,
    load: async () => (await import("./bypasses.js")).bypasses,
  },
];
