import type { Repo } from "../git/repo.js";
import { installScripts } from "../install/migrate/install-scripts.js";
import { type Migration, planMigration } from "../install/migrate/plan.js";
import { readSources } from "../install/migrate/read-sources.js";
import { findings, lossWarning, nextSteps } from "../install/migrate/report.js";
import { commitSteps } from "../install/next-steps.js";
import { type Choices, guardsBranch, survey } from "../install/plan-init.js";
import { lacksPrepareScript } from "../install/prepare-script.js";
import { Questions } from "../output/ask.js";
import { printProblem } from "../output/print.js";
import { carryOut, tell } from "./carry-out.js";
import { inRepo } from "./in-repo.js";
import { type LookBackFlags, lookBack } from "./look-back.js";

interface MigrateFlags extends LookBackFlags {
  trunk?: boolean;
}

export function migrate(flags: MigrateFlags): Promise<number> {
  const questions = new Questions();
  return inRepo(flags.json ?? false, (repo) => takeOver(repo, flags, questions)).finally(() =>
    questions.close(),
  );
}

async function takeOver(repo: Repo, flags: MigrateFlags, questions: Questions): Promise<number> {
  const sources = await readSources(repo);
  if (!sources.ok) return printProblem(sources.problem, flags);
  const found = await survey(repo, false, false);
  if (!found.ok) return printProblem(found.problem, flags);
  const { translations, manifest } = sources.value;
  const tools = translations.filter(({ files }) => files.length > 0).map(({ tool }) => tool);
  const migration = {
    found: found.value,
    translations,
    tools,
    scripts: installScripts(manifest.scripts, tools),
  };
  const choices = await choose(migration, flags, questions);
  const strict = await planMigration(repo, migration, choices);
  if (!strict.ok) return printProblem(strict.problem, flags);
  // The old manager has been running the commands, so only the built-in rules are new to the team.
  const past = await lookBack(
    repo,
    found.value,
    strict.value.config,
    { ...flags, replayCommands: false },
    questions,
  );
  if ("exitCode" in past) return past.exitCode;
  const { advisory } = past;
  const planned =
    advisory.length > 0 ? await planMigration(repo, migration, { ...choices, advisory }) : strict;
  if (!planned.ok) return printProblem(planned.problem, flags);

  const plan = planned.value;
  const commit = await commitSteps(repo, plan, found.value.project, process.cwd());
  tell(findings(translations, plan), flags);
  const notes = [...plan.notes, ...lossWarning(translations, plan)];
  const afterwards = (): void => tell(nextSteps(translations, commit), flags);
  const data = {
    replay: past.data,
    tools,
    added: plan.added,
    differences: translations.flatMap(({ differences }) => [...differences]),
    leftBehind: translations.flatMap(({ leftBehind }) => [...leftBehind]),
  };
  return carryOut(repo, { changes: plan.changes, notes, data, afterwards }, flags, questions);
}

async function choose(
  { found, scripts }: Migration,
  flags: MigrateFlags,
  questions: Questions,
): Promise<Choices> {
  const asks = questions.possible && !flags.yes && !flags.dryRun;
  const mayBeTrunk = asks && found.managed === undefined && guardsBranch(found.config.policy);
  const trunk =
    flags.trunk ||
    (mayBeTrunk && (await questions.ask("Does your team commit straight to the default branch?", false)));
  const editsManifest = scripts.some(({ rest }) => rest !== undefined) || lacksPrepareScript(found.project);
  const question = "Change package.json, so that an install switches on no hooks but Vinaya's?";
  return { trunk, prepare: !(asks && editsManifest) || (await questions.ask(question, true)) };
}
