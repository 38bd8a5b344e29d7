import { digest } from "../../system/digest.js";
import { jsonText } from "../print.js";
import type { Alert } from "./alerts.js";
import { couldNotJudge } from "./cases.js";

/** GitLab's Code Quality report. It merges entries that have the same fingerprint. */
export function codeQuality(alerts: readonly Alert[]): string {
  return jsonText(
    alerts.map(({ of, rule, refuses, text, path, line, fingerprint }) => ({
      description: text,
      check_name: rule,
      fingerprint: digest(fingerprint),
      severity: !refuses ? "minor" : couldNotJudge(of) ? "blocker" : "major",
      location: { path, lines: { begin: line } },
    })),
  );
}
