import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import type { GateRequest } from "../gate/request.js";
import { type Recalled, recall } from "../memory/recall/index.js";
import type { RecallArguments } from "./protocol.js";

/** An agent never sees standard error, so what the command would note there is part of the answer. */
export async function recallTool(
  { repo, forge }: Pick<GateRequest, "repo" | "forge">,
  { includePrs, ...query }: RecallArguments,
): Promise<Outcome<Recalled & { notes: string[] }>> {
  if (query.match === undefined && !query.paths?.length)
    return failure("usage", "Neither match nor paths was given.", "Give at least one of them.");
  const notes: string[] = [];
  const recalled = await recall(repo, forge, { ...query, pr: includePrs }, (note) => notes.push(note));
  return recalled.ok ? ok({ ...recalled.value, notes }) : recalled;
}
