import { resolve } from "node:path";
import { failure, type Outcome } from "../../../../checks/kit/index.js";
import { type PrivacyFinding, scanFailed, scanPrivacy } from "../memory/privacy.js";
import { MOST_SCANNED_BYTES } from "../memory/privacy-input.js";
import { memorySettings } from "../memory/settings.js";
import { printJson, say } from "../output/print.js";
import { plain } from "../output/text.js";
import { readInput } from "../system/input.js";
import { inNamedRepo, type MemoryFlags } from "./in-memory-repo.js";

const PRIVACY_BLOCK = 3;

export function scan(flags: MemoryFlags & { file?: string; denylist?: string }): Promise<number> {
  return inNamedRepo(flags, async (repo) => {
    const text = input(flags.file);
    const settings = await memorySettings(repo);
    if (!settings.ok) return report([scanFailed({ ...settings.problem, code: "config" })], flags);
    if (!text.ok) return report([scanFailed(text.problem)], flags);
    const place = {
      ...{ root: repo.root, env: process.env, policy: { packOptions: { memory: settings.value } } },
      denylist: flags.denylist && (flags.denylist.startsWith("~") ? flags.denylist : resolve(flags.denylist)),
    };
    return report(await scanPrivacy(place, { label: "The text", text: text.value }), flags);
  });
}

/** Reads no further than it takes to know that the text is too large. */
function input(file = "-"): Outcome<Buffer> {
  const bytes = readInput(file, "--file", MOST_SCANNED_BYTES + 1);
  return bytes.ok ? bytes : failure("input-unreadable", bytes.problem.message, bytes.problem.hint);
}

function report(findings: readonly PrivacyFinding[], { json }: MemoryFlags): number {
  if (json) {
    const listed = findings.map(({ label: _, line = null, ...finding }) => ({ ...finding, line }));
    printJson({ ok: findings.length === 0, findings: listed });
  } else {
    const lines = findings.map(({ code, rule, message, hint }) => `${code} [${rule}]: ${message}\n  ${hint}`);
    say("stdout", plain(lines.join("\n")) || "Nothing private found.");
  }
  return findings.length === 0 ? 0 : PRIVACY_BLOCK;
}
