import { firstCodeChange } from "../../formats/comments/index.js";
import { type Declaration, declares } from "../../formats/doc-declarations.js";
import type { Candidate } from "../../kit/index.js";
import type { Fault } from "./faults.js";

/** A fault that still stands once the declarations are heard. */
export interface Verdict {
  fault: Fault;
  /** `Doc-unchanged` was declared for it. */
  vouched: boolean;
  /** `Doc-neutral` was declared for it, and `codeChange` shows that to be untrue. */
  refuted: boolean;
  /** For a stale doc, a file that changed in more than comments, if there is one. */
  codeChange?: string;
}

export async function weigh(
  candidate: Candidate,
  faults: readonly Fault[],
  declarations: readonly Declaration[],
): Promise<Verdict[]> {
  const verdicts = faults.map(async (fault): Promise<Verdict[]> => {
    const { pointer } = fault.binding;
    if (fault.kind === "dangling") return [{ fault, vouched: false, refuted: false }];
    const vouched = declares(declarations, "unchanged", pointer);
    if (fault.kind === "external") {
      return declares(declarations, "ack", pointer) ? [] : [{ fault, vouched, refuted: false }];
    }
    const claimed = declares(declarations, "neutral", pointer);
    const codeChange = (await firstCodeChange(candidate, fault.changes))?.path;
    return claimed && codeChange === undefined ? [] : [{ fault, vouched, refuted: claimed, codeChange }];
  });
  return (await Promise.all(verdicts)).flat();
}
