// Other checks quote what they refuse, such as a subject or a title, and would print what the scan keeps back.
import type { Prepared } from "../gate/plan/prepare.js";
import type { CheckResult } from "../gate/results.js";
import { scanPrivacy } from "./privacy.js";

const CHECK = "memory-privacy";
const WITHHELD = "This is withheld, as it quotes private text.";
const HINT = `Put right what ${CHECK} reports, and try again.`;

export async function withoutEchoes(
  { request, policy }: Prepared,
  results: CheckResult[],
): Promise<CheckResult[]> {
  const found = results.find(({ name }) => name === CHECK)?.errors ?? [];
  if (!found.some(({ code }) => code === "secret" || code === "denied-term")) return results;
  const others = results.filter(({ name }) => name !== CHECK);
  const texts = others
    .flatMap(({ errors, output }) => [
      output,
      ...errors.flatMap((one) => [one.message, one.agent_recovery_prompt, one.file]),
    ])
    .filter((text) => text !== undefined);
  const place = { root: request.repo.root, env: request.env, policy };
  const labelled = texts.map((text, at) => ({ label: String(at), text }));
  const hits = (await scanPrivacy(place, labelled, { mayLackDenylist: true })).filter(
    ({ rule }) => rule !== "denylist-absent",
  );
  // A scan that failed as a whole clears none of them.
  const hidden = new Set<string | undefined>(
    hits.some(({ label }) => label === undefined) ? texts : hits.map(({ label }) => texts[Number(label)]),
  );
  const cleaned = (result: CheckResult): CheckResult => ({
    ...result,
    output: hidden.has(result.output) ? WITHHELD : result.output,
    errors: result.errors.map((one) => ({
      ...one,
      ...(hidden.has(one.message) && { message: WITHHELD }),
      ...(hidden.has(one.agent_recovery_prompt) && { agent_recovery_prompt: HINT }),
      ...(hidden.has(one.file) && { file: undefined, line: undefined }),
    })),
  });
  return results.map((result) => (result.name === CHECK ? result : cleaned(result)));
}
