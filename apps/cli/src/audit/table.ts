import type { Auditor } from "./types.js";

export interface Audit {
  name: string;
  /** Where `--json` puts its data. */
  key: string;
  /** It needs a valid config, and `rings.ring2_asyncAudits: false` skips it. */
  scheduled: boolean;
  takesSha?: true;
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
];
