import type { ForgeClient } from "../forge/port.js";
import type { Repo } from "../git/repo.js";
import { createLabels, LABELS } from "../install/labels.js";
import { commitSteps } from "../install/next-steps.js";
import {
  type Choices,
  guardsBranch,
  hasHygiene,
  planInit,
  type Survey,
  survey,
} from "../install/plan-init.js";
import { lacksPrepareScript } from "../install/prepare-script.js";
import { Questions } from "../output/ask.js";
import { printProblem, say } from "../output/print.js";
import { asTyped, indent, plain } from "../output/text.js";
import { carryOut, tell } from "./carry-out.js";
import { inRepo } from "./in-repo.js";
import { type LookBackFlags, lookBack } from "./look-back.js";

interface InitFlags extends LookBackFlags {
  trunk?: boolean;
  labels?: boolean;
  hygiene?: boolean;
  install: boolean;
}

const HYGIENE = "secrets, large files, conflict markers and broken JSON or YAML";

export function init(flags: InitFlags): Promise<number> {
  const questions = new Questions();
  return inRepo(flags.json ?? false, (repo, forge) => setUp(repo, forge, flags, questions)).finally(() =>
    questions.close(),
  );
}

async function setUp(
  repo: Repo,
  forge: ForgeClient,
  flags: InitFlags,
  questions: Questions,
): Promise<number> {
  const found = await survey(repo, flags.install);
  if (!found.ok) return printProblem(found.problem, flags);
  const choices = await choose(found.value, forge, flags, questions);
  const strict = await planInit(repo, found.value, choices);
  if (!strict.ok) return printProblem(strict.problem, flags);
  const past = await lookBack(repo, found.value, strict.value.config, flags, questions);
  if ("exitCode" in past) return past.exitCode;
  const { advisory } = past;
  const plan = advisory.length > 0 ? await planInit(repo, found.value, { ...choices, advisory }) : strict;
  if (!plan.ok) return printProblem(plan.problem, flags);

  const mentionsHygiene = choices.hygiene === undefined && !hasHygiene(plan.value.policy);

  async function afterwards(steps: string[]): Promise<void> {
    const fault = choices.labels ? await createLabels(forge) : undefined;
    if (fault !== undefined) {
      const cure = `${fault.hint} Then run: vinaya init --labels`;
      say("stderr", asTyped(plain(`warning: The labels were not created. ${fault.message}\n  ${cure}`)));
    }
    tell(`\nVinaya is set up.${flags.install ? "" : " To switch the hooks on, run: vinaya install"}`, flags);
    if (mentionsHygiene) tell(`To also refuse ${HYGIENE}, run: vinaya init --hygiene`, flags);
    if (steps.length > 0) tell(`Next, commit its files:\n${indent(steps.join("\n"), "  ")}`, flags);
  }
  const steps = await commitSteps(repo, plan.value, found.value.project, process.cwd());
  const elsewhere = choices.labels
    ? LABELS.map(({ name }) => `label   ${name} (unless the forge has it)`)
    : [];
  const proposal = { ...plan.value, elsewhere, data: { replay: past.data } };
  return carryOut(repo, { ...proposal, afterwards: () => afterwards(steps) }, flags, questions);
}

async function choose(
  { managed, project, config }: Survey,
  forge: ForgeClient,
  flags: InitFlags,
  questions: Questions,
): Promise<Choices & { labels: boolean }> {
  const { trunk = false, labels = false, hygiene } = flags;
  const choices = { trunk, prepare: true, labels, hygiene };
  if (flags.yes || flags.dryRun || !questions.possible) return choices;

  const isFirstRun = managed === undefined;
  if (isFirstRun && guardsBranch(config.policy)) {
    choices.trunk ||= await questions.ask("Does your team commit straight to the default branch?", false);
  }
  if (isFirstRun && !hasHygiene(config.policy)) {
    choices.hygiene ??= await questions.ask(`Switch on the pack hygiene, which refuses ${HYGIENE}?`, true);
  }
  if (lacksPrepareScript(project)) {
    choices.prepare = await questions.ask("Add a prepare script, so that fresh clones get the hooks?", true);
  }
  const identity = isFirstRun && !choices.labels ? await forge.identity() : undefined;
  if (identity?.ok && identity.value.hasToken) {
    choices.labels = await questions.ask(`Create Vinaya's waiver labels in ${identity.value.repo}?`, false);
  }
  return choices;
}
