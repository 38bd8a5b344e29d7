import { isDeepStrictEqual } from "node:util";
import { fieldsOf } from "../../../../../../checks/formats/json.js";
import { type Outcome, ok } from "../../../../../../checks/kit/index.js";
import { type ConfigDraft, editConfig } from "../../config-file.js";
import { dataOf } from "../../edit-document.js";
import type { Translation } from "../source.js";

const PACK = "conventional-commit";

/** Switches the pack on with commitlint's settings. What the config already says of the pack is the user's. */
export function withConventionalCommit(
  config: ConfigDraft,
  translations: readonly Translation[],
): Outcome<{ config: ConfigDraft; added: string[]; notes: string[] }> {
  const options = translations.find(({ conventional }) => conventional)?.conventional;
  const wanted = options && (Object.keys(options).length > 0 ? options : true);
  const present = fieldsOf(fieldsOf(dataOf(config.text)).packs)[PACK];
  if (wanted === undefined || isDeepStrictEqual(present, wanted)) return ok({ config, added: [], notes: [] });
  if (present !== undefined) {
    const note = `${config.path} already sets packs.${PACK}, which stays, so commitlint's rules are not carried over. To have them written, remove it and run this again.`;
    return ok({ config, added: [], notes: [note] });
  }
  const edited = editConfig(config, ["packs", PACK], wanted);
  return edited.ok ? ok({ config: edited.value, added: [PACK], notes: [] }) : edited;
}
