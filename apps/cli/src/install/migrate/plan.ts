import { isDeepStrictEqual } from "node:util";
import { fieldsOf } from "../../../../../checks/formats/json.js";
import { type Outcome, ok } from "../../../../../checks/kit/index.js";
import type { Repo } from "../../git/repo.js";
import { neededHooks } from "../../policy/hooks.js";
import { type ConfigDraft, editConfig } from "../config-file.js";
import { dataOf } from "../edit-document.js";
import { nothingManaged } from "../managed.js";
import { type Choices, type InitPlan, planInit, type Survey } from "../plan-init.js";
import { withConventionalCommit } from "./commitlint/pack.js";
import { withHygiene } from "./hygiene.js";
import { type InstallScript, planInstallScripts } from "./install-scripts.js";
import type { Translation } from "./source.js";
import { planTakeover } from "./takeover.js";

export interface Migration {
  found: Survey;
  translations: readonly Translation[];
  /** The tools that have a config here. */
  tools: readonly string[];
  scripts: readonly InstallScript[];
}

export interface MigrationPlan extends InitPlan {
  /** The names of the new checks. */
  added: string[];
  /** The managers that the plan switches off. */
  stopped: string[];
}

export async function planMigration(
  repo: Repo,
  migration: Migration,
  choices: Choices,
): Promise<Outcome<MigrationPlan>> {
  const { found, translations, tools } = migration;
  const packed = withHygiene(found.config, translations);
  if (!packed.ok) return packed;
  const linted = withConventionalCommit(packed.value.config, translations);
  if (!linted.ok) return linted;
  const merged = withChecks(linted.value.config, translations);
  if (!merged.ok) return merged;
  const { config, added, notes } = merged.value;
  const takeover = await planTakeover(repo, tools, neededHooks(config.policy));
  if (!takeover.ok) return takeover;
  const scripts = planInstallScripts(repo, found.project, migration.scripts, choices.prepare);
  if (!scripts.ok) return scripts;

  const before = found.managed ?? nothingManaged();
  const replaces = [...new Set([...(before.replaces ?? []), ...tools])];
  const record = { ...before, replaces, edits: [...before.edits, ...scripts.value.edits] };
  const setUp = await planInit(repo, { ...found, config, record }, { ...choices, prepare: false });
  if (!setUp.ok) return setUp;
  // The old manager stops last, so that a run which is cut short leaves the clone guarded.
  return ok({
    ...setUp.value,
    changes: [...setUp.value.changes, ...scripts.value.changes, ...takeover.value.changes],
    tracked: [...setUp.value.tracked, ...scripts.value.changes],
    notes: [
      ...packed.value.notes,
      ...linted.value.notes,
      ...notes,
      ...setUp.value.notes,
      ...scripts.value.notes,
      ...takeover.value.notes,
    ],
    added: [...packed.value.added, ...linted.value.added, ...added],
    stopped: takeover.value.stopped,
  });
}

/** A check that the config already has is the user's, whatever it says by now. */
function withChecks(
  start: ConfigDraft,
  translations: readonly Translation[],
): Outcome<{ config: ConfigDraft; added: string[]; notes: string[] }> {
  const present = fieldsOf(fieldsOf(dataOf(start.text)).checks);
  let config = start;
  const added: string[] = [];
  const notes: string[] = [];
  for (const [name, fields] of translations.flatMap(({ checks }) => [...checks])) {
    if (Object.hasOwn(present, name)) {
      if (isDeepStrictEqual(present[name], fields)) continue;
      notes.push(
        `${start.path} already has another ${name}, which stays. To have it written anew, remove it and run this again.`,
      );
      continue;
    }
    const edited = editConfig(config, ["checks", name], fields);
    if (!edited.ok) return edited;
    config = edited.value;
    added.push(name);
  }
  return ok({ config, added, notes });
}
