// Which of the rules that would have refused past work may start as advisory.
import { isFields } from "../../../../../checks/formats/json.js";
import { counted } from "../../../../../checks/kit/index.js";
import { type ConfigDraft, editConfig, type Setting } from "../config-file.js";
import { dataOf } from "../edit-document.js";
import type { PastRefusals } from "./types.js";

/** Why a rule is not offered. */
export type Withheld = "guards-secrets" | "set-in-config" | "edit-unsafe";

/** A warning does not stop the push, and a secret that was pushed cannot be taken back. */
const GUARDS_SECRETS = /secret|privacy|gitleaks|trufflehog/;

export function advisorySetting({ check, refused, commits }: PastRefusals): Setting {
  return {
    keys: ["checks", check, "advisory"],
    value: true,
    comment: `It would have refused ${refused} of the last ${counted(commits, "commit")} at set-up. Set to false to enforce it.`,
  };
}

export function whyWithheld(config: ConfigDraft, rule: PastRefusals): Withheld | undefined {
  if (GUARDS_SECRETS.test(rule.check)) return "guards-secrets";
  const { keys, value } = advisorySetting(rule);
  const said = keys.reduce((data, key) => (isFields(data) ? data[key] : undefined), dataOf(config.text));
  if (said !== undefined) return "set-in-config";
  return editConfig(config, keys, value).ok ? undefined : "edit-unsafe";
}
