import type { PackWork } from "../gate/pack-work.js";
import type { GateRequest } from "../gate/request.js";
import { expectsReceipts } from "../policy/hooks.js";
import { type Grant, spendGrant } from "./grants.js";
import { honourGrants } from "./honour.js";
import { lockedRun } from "./locked.js";
import { leaveReceipt } from "./receipt.js";

export function disciplineWork(request: GateRequest): PackWork {
  const inHook = request.env.VINAYA_HOST === "hook";
  const used: Grant[] = [];
  return {
    before: async () => lockedRun(request),
    async after(judged) {
      const { run } = judged;
      const results = judged.results.map((result) => (inHook ? honourGrants(run, result, used) : result));
      const escaped = !request.history && results.some(({ errors }) => errors.some(({ bypass }) => bypass));
      return {
        ...judged,
        results,
        escapes: escaped ? await (await import("./escapes.js")).newEscapes(run, results) : [],
      };
    },
    async passed(runs) {
      // One grant serves every branch of a push, and outlasts a refusal for some other fault.
      used.forEach(spendGrant);
      if (!inHook || request.stage !== "commit-msg") return;
      for (const { policy, snapshot } of runs)
        if (expectsReceipts(policy)) leaveReceipt(request.repo, snapshot);
    },
  };
}
