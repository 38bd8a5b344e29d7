import type { Policy } from "../policy/types.js";
import { deniedCommandsOf, TRIGGER_PROGRAMS, TRIGGER_TEXTS } from "./guards/triggers.js";

/** The filter starts Node for a command that holds every word of one of these lists. It sees to `>` by itself. */
export function wakingWords(policy: Policy): string[][] {
  const fixed = [...TRIGGER_PROGRAMS, ...TRIGGER_TEXTS.filter((text) => text !== ">")];
  // Flags can be clustered, and a path can be spelled with `~`.
  const listed = deniedCommandsOf(policy).map(({ program, words }) =>
    [program, ...words.filter((word) => !/^[-+]|\//.test(word))].join(" "),
  );
  const forge = policy.guards.includes("memory-forge") ? ["glab mr"] : [];
  return [...fixed, ...listed, ...forge].map((text) =>
    (text.match(/[A-Za-z0-9]+/g) ?? []).map((word) => word.toLowerCase()),
  );
}
