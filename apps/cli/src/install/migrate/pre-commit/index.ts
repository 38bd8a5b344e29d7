import { type Fields, fieldsOf } from "../../../../../../checks/formats/json.js";
import { ok } from "../../../../../../checks/kit/index.js";
import { withoutCarried } from "../commands.js";
import { itemsOf, readMapping, textOf, textsOf } from "../documents.js";
import { Origin, type Scene, type Source, type Translation, terse } from "../source.js";
import { hooksInstalledBy } from "../takeover.js";
import { ARGUMENTS, CONFIG, delegatedCheck, FILE_STAGES, hooksInStage } from "./delegated.js";
import { type Counterpart, counterpartOf } from "./hygiene.js";
import { nativeCheck } from "./native.js";

interface Entry {
  id: string;
  origin: Origin;
  hook: Fields;
  isLocal: boolean;
  counterpart?: Counterpart;
}

const CONFIG_KEYS = [
  ...[
    "repos",
    "files",
    "exclude",
    "default_stages",
    "default_install_hook_types",
    "default_language_version",
  ],
  ...["minimum_pre_commit_version", "fail_fast"],
];
const HOOK_KEYS = [
  ...["id", "alias", "name", "description", "entry", "language", "language_version", "args", "stages"],
  ...["files", "exclude", "types", "types_or", "exclude_types", "always_run", "pass_filenames", "fail_fast"],
  ...["additional_dependencies", "require_serial", "verbose", "log_file", "minimum_pre_commit_version"],
];
const FAIL_FAST = "A failure no longer stops the other hooks. after does that.";

export const preCommit: Source = {
  name: "pre-commit",
  async read(scene, into) {
    if (!scene.paths.includes(CONFIG)) return ok(undefined);
    const read = readMapping(scene.repo, CONFIG);
    if (!read.ok) return read;
    const [config, origin] = [read.value, new Origin(CONFIG)];
    into.files.push(CONFIG);
    into.leaveUnknownKeys(origin, config, CONFIG_KEYS);
    if (config.fail_fast) into.differs(origin.at("fail_fast"), FAIL_FAST);

    const entries = entriesOf(config, origin.at("repos"), into).filter(
      (entry) => !isReplacedCommitlint(entry, scene, into),
    );
    const stagesOf = await stageFinder(scene, config, entries, into);
    for (const id of new Set(entries.map((entry) => entry.id))) {
      // `pre-commit run <id>` starts every hook of that id, so they share a check.
      const namesakes = entries.filter((entry) => entry.id === id);
      const aliased = entries.filter(({ hook, id: other }) => hook.alias === id && other !== id);
      const stages = [...new Set(namesakes.flatMap(stagesOf))];
      if (aliased.length === 0 && addToPack(namesakes, stages, into)) continue;
      for (const stage of stages) addStage({ scene, config, into, stage, aliased }, namesakes);
    }
    const delegates = [...into.checks.values()].some(({ run, args }) =>
      /\bpre-commit run /.test(`${run} ${args}`),
    );
    into.cleanUp.push(
      delegates
        ? `Keep ${CONFIG} and pre-commit, which some checks run. Do not run "pre-commit install" again.`
        : `Delete ${CONFIG}. "pre-commit install" would switch it on again.`,
    );
    return ok(undefined);
  },
};

function entriesOf(config: Fields, origin: Origin, into: Translation): Entry[] {
  return itemsOf(config.repos).flatMap((value, at) => {
    const source = fieldsOf(value);
    into.leaveUnknownKeys(origin.at(at), source, ["repo", "rev", "hooks"]);
    return itemsOf(source.hooks).flatMap((item, index) => {
      const [hook, place] = [fieldsOf(item), origin.at(at).at("hooks").at(index)];
      const id = textOf(hook.id);
      if (id === undefined) return into.leave(place, "This hook has no id.") ?? [];
      into.leaveUnknownKeys(place, hook, HOOK_KEYS);
      if (hook.fail_fast) into.differs(place.at("fail_fast"), FAIL_FAST);
      if (hook.verbose) into.differs(place.at("verbose"), "A check's output is shown when it fails.");
      const counterpart = counterpartOf(source, hook, config);
      return { id, origin: place, hook, isLocal: source.repo === "local", counterpart };
    });
  });
}

/** Commitlint's usual hook comes from a repository of its own, and a local one may be in any language. */
function isReplacedCommitlint(
  { id, origin, hook, isLocal }: Entry,
  scene: Scene,
  into: Translation,
): boolean {
  const entry = textOf(hook.entry) ?? (!isLocal && id === "commitlint" ? "commitlint --edit" : "");
  if (!entry.includes("commitlint")) return false;
  return withoutCarried([entry, ...textsOf(hook.args)].join(" "), scene, origin, into) === "";
}

function stageNames(value: unknown): string[] {
  return textsOf(value).map((stage) => stage.replace(/^(?:commit|push|merge-commit)$/, "pre-$&"));
}

/** A hook that names no stage runs in those of git's hooks that pre-commit is installed as. */
async function stageFinder(
  scene: Scene,
  config: Fields,
  entries: Entry[],
  into: Translation,
): Promise<(entry: Entry) => string[]> {
  const wanted = stageNames(config.default_install_hook_types ?? "pre-commit");
  const installed = [...new Set([...wanted, ...hooksInstalledBy(scene.repo, "pre-commit")])];
  const defaults = stageNames(config.default_stages);
  const isOpen = ({ hook, isLocal, counterpart }: Entry): boolean =>
    !isLocal && counterpart === undefined && stageNames(hook.stages).length === 0;
  const answers = new Map<string, string[] | undefined>();
  const ids = entries.map(({ id }) => id);
  for (const stage of entries.some(isOpen) ? installed : [])
    answers.set(stage, await hooksInStage(scene.repo, ids, stage));
  if ([...answers.values()].includes(undefined)) {
    const risk =
      "A hook that its own repository keeps to another stage will fail until you correct its check.";
    into.differs(new Origin(CONFIG), `pre-commit could not be asked for each hook's stages. ${risk}`);
  }

  return (entry) => {
    const named = stageNames(entry.hook.stages);
    const belongs = (stage: string): boolean =>
      (isOpen(entry) ? answers.get(stage)?.includes(entry.id) : undefined) ??
      (defaults.length === 0 || defaults.includes(stage));
    const own = entry.counterpart ? installed.filter((stage) => FILE_STAGES.includes(stage)) : installed;
    const stages = named.length > 0 ? named : own.filter(belongs);
    const known = stages.filter((stage) => FILE_STAGES.includes(stage) || Object.hasOwn(ARGUMENTS, stage));
    if (known.length === 0) into.leave(entry.origin, `${entry.id} runs in no git hook that is installed.`);
    return known;
  };
}

/** A check of the pack exists once, so it can stand for one hook only. */
function addToPack([entry, ...others]: readonly Entry[], stages: string[], into: Translation): boolean {
  const fits = stages.length > 0 && stages.every((stage) => FILE_STAGES.includes(stage));
  if (entry?.counterpart === undefined || others.length > 0 || !fits) return false;
  const { check, fields, options, difference } = entry.counterpart;
  into.hygiene.checks.set(check, terse({ ...fields, stages }));
  Object.assign(into.hygiene.options, options);
  into.differs(entry.origin, `${entry.id} becomes ${check}, of the pack hygiene. ${difference}`);
  return true;
}

interface Setting {
  scene: Scene;
  config: Fields;
  into: Translation;
  stage: string;
  /** Other hooks that answer to this id. */
  aliased: readonly Entry[];
}

function addStage(
  { scene, config, into, stage, aliased }: Setting,
  [first, ...others]: readonly Entry[],
): void {
  if (first === undefined) return;
  const { id, origin, hook, isLocal } = first;
  const alone = isLocal && others.length === 0;
  if (
    alone &&
    textOf(hook.entry) &&
    hook.language === "system" &&
    !withoutCarried(String(hook.entry), scene, origin, into)
  )
    return;
  const native = alone && FILE_STAGES.includes(stage) ? nativeCheck(hook, config) : undefined;
  if (native?.forbid) into.differs(origin, `${id} now refuses only the lines that the branch adds.`);
  if (!native && hook.always_run && FILE_STAGES.includes(stage)) {
    into.differs(origin.at("always_run"), `${id} is skipped when a change only deletes files.`);
  }
  if (stage === "pre-push") {
    into.differs(
      origin,
      `At push ${id} gets all that the branch changes, and no PRE_COMMIT_FROM_REF or PRE_COMMIT_TO_REF.`,
    );
  }
  const env = aliased.length > 0 ? { SKIP: aliased.map((entry) => entry.id).join(",") } : undefined;
  const work = native ?? { ...delegatedCheck(id, stage), env };
  into.add(origin, stage === "pre-commit" ? id : `${stage} ${id}`, { ...work, stages: [stage] });
}
