import { fieldsOf } from "../../../../../checks/formats/json.js";
import { type Outcome, ok } from "../../../../../checks/kit/index.js";
import { hygiene } from "../../../../../checks/packs/hygiene/index.js";
import { type ConfigDraft, editConfig } from "../config-file.js";
import { dataOf } from "../edit-document.js";
import { hasHygiene } from "../plan-init.js";
import type { Translation } from "./source.js";

/** Switches on the checks of the pack that take over from a hook, and no others. A pack that is on is the user's. */
export function withHygiene(
  start: ConfigDraft,
  translations: readonly Translation[],
): Outcome<{ config: ConfigDraft; added: string[]; notes: string[] }> {
  const wanted = new Map(translations.flatMap((translation) => [...translation.hygiene.checks]));
  const options = Object.assign({}, ...translations.map((translation) => translation.hygiene.options));
  if (wanted.size === 0) return ok({ config: start, added: [], notes: [] });

  const present = fieldsOf(fieldsOf(dataOf(start.text)).checks);
  const open = hasHygiene(start.policy)
    ? []
    : hygiene.checks.filter(({ name }) => !Object.hasOwn(present, name));
  const settings: [string[], unknown][] = open.map(({ name }) => [
    ["checks", name],
    wanted.get(name) ?? false,
  ]);
  if (!hasHygiene(start.policy))
    settings.unshift([["packs", hygiene.name], Object.keys(options).length > 0 ? options : true]);
  let config = start;
  for (const [keys, value] of settings) {
    const edited = editConfig(config, keys, value);
    if (!edited.ok) return edited;
    config = edited.value;
  }

  const notes = config.policy.off
    .filter(({ name }) => wanted.has(name))
    .map(({ name, source }) => `${source} switches ${name} off, so nothing takes over from its hook.`);
  return ok({ config, added: open.map(({ name }) => name).filter((name) => wanted.has(name)), notes });
}
