import type { Privacy, PrivacyFinding } from "../../../../checks/kit/index.js";
import type { Prepared } from "../gate/plan/prepare.js";
import { readObject } from "../git/tree.js";
import { onCi } from "../system/env.js";
import { scanPrivacy } from "./privacy.js";
import { MOST_SCANNED_BYTES } from "./privacy-input.js";

export async function scanForCheck(
  { request: { repo, env }, policy }: Prepared,
  asked: Parameters<Privacy["scanPrivacy"]>[0],
): Promise<PrivacyFinding[]> {
  const texts = await Promise.all(
    asked.map(async (one) =>
      "blob" in one ? { ...one, text: await readObject(repo, one.blob, MOST_SCANNED_BYTES + 1) } : one,
    ),
  );
  return scanPrivacy({ root: repo.root, env, policy }, texts, { mayLackDenylist: onCi(env) });
}
