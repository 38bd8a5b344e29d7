// The one privacy scan: secrets, and the terms of the denylist.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { findTerms, parseDenylist } from "../../../../checks/formats/memory/private-terms.js";
import { findSecrets } from "../../../../checks/formats/secrets.js";
import { cleanText } from "../../../../checks/kit/index.js";
import type { Policy } from "../policy/types.js";
import type { Env } from "../system/env.js";

export interface PrivacyPlace {
  /** Where a relative path from the variable or the config starts. */
  root: string;
  env: Env;
  policy?: Pick<Policy, "packOptions"> | undefined;
  /** The flag `--denylist`. Resolve it against the current folder first. */
  denylist?: string | undefined;
}

export interface LabelledText {
  /** Starts a sentence, as "The description" does. It is printed, so it must not be the user's text. */
  label: string;
  text: string | Uint8Array;
}

/** Holds no part of what was found. */
export interface PrivacyFinding {
  code: "secret" | "denied-term" | "scan-failed";
  /** secretlint's name for a secret, `denylist:<line>` for a term, or why the scan failed. */
  rule: string;
  /** Of the text that it is about. Absent when the scan failed as a whole. */
  label?: string;
  line?: number;
  message: string;
  hint: string;
}

/** Any finding blocks. It never rejects: whatever keeps it from judging is a finding too. */
export async function scanPrivacy(
  place: PrivacyPlace,
  texts: LabelledText | readonly LabelledText[],
): Promise<PrivacyFinding[]> {
  try {
    const named =
      place.denylist || place.env.VINAYA_MEMORY_DENYLIST || place.policy?.packOptions.memory?.denylist;
    const terms = parseDenylist(named ? cleanText(readFileSync(resolve(place.root, String(named)))) : "");
    const findings: PrivacyFinding[] = [];
    for (const { label, text } of [texts].flat()) {
      const clean = cleanText(text);
      for (const { rule, kind, line } of await findSecrets(clean)) {
        const message = `${label} holds what looks like a secret (${kind}) on line ${line}.`;
        findings.push({ code: "secret", rule, label, line, message, hint: "Take it out." });
      }
      for (const { line, listedAt } of findTerms(clean, terms)) {
        const message = `${label} holds a private term on line ${line}.`;
        const hint = "Say it without the term.";
        findings.push({ code: "denied-term", rule: `denylist:${listedAt}`, label, line, message, hint });
      }
    }
    return findings;
  } catch {
    const message = "The privacy scan could not finish.";
    return [{ code: "scan-failed", rule: "scanner", message, hint: "Check that the denylist can be read." }];
  }
}
