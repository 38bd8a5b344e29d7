// Only commitlint's rules can forbid memory. No option of another pack refuses a trailer, a heading or a footer.
import { ENTRY_KEYS } from "../../formats/memory/entries.js";
import type { PolicyView, Problem } from "../../kit/index.js";
import { type Entry, rulesInForce } from "../conventional-commit/rules.js";

export function conflicts(policy: PolicyView): Omit<Problem, "code">[] {
  if (!policy.isOn("conventional-commit")) return [];
  const options = policy.optionsOf("conventional-commit") ?? {};
  const notes = [options.noteKeywords ?? []].flat().map((word) => String(word).toLowerCase());
  return Object.entries(rulesInForce(options)).flatMap(([rule, entry]) => {
    // Commitlint takes a trailer for a part of the body, unless its key is one that opens a footer.
    const refused = ENTRY_KEYS.filter((key) =>
      refuses(rule, entry, key, notes.includes(key.toLowerCase()) ? "footer" : "body"),
    );
    if (refused.length === 0) return [];
    return {
      message: `The pack memory writes the trailer${refused.length > 1 ? "s" : ""} ${refused.join(", ")}, which ${rule} of the pack conventional-commit refuses.`,
      hint: `Set packs.conventional-commit.rules.${rule} to [0].`,
    };
  });
}

function refuses(rule: string, [level, when, value]: Entry, key: string, part: string): boolean {
  if (level !== 2) return false;
  if (rule === `${part}-empty`) return when !== "never";
  if (rule === `${part}-max-length`) return Number(value) < `${key}: x`.length;
  const forbidsLine = (rule === "trailer-exists" || rule === "signed-off-by") && when === "never";
  return forbidsLine && `${key}: `.startsWith(String(value ?? ""));
}
