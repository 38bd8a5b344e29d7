import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Fields, fieldsOf, isFields } from "../../../../../../checks/formats/json.js";
import { ok } from "../../../../../../checks/kit/index.js";
import { GIT_HOOKS } from "../../../policy/stages.js";
import { itemsOf, readText, textOf, textsOf } from "../documents.js";
import { Origin, type Source } from "../source.js";
import { configFiles, loadConfig } from "./config.js";
import { addJob, type Hook, type Job } from "./job.js";

const READ = ["$schema", "extends", "glob_matcher", "templates", "source_dir", "remotes", "rc"];
const ABOUT_LEFTHOOK = [
  ...["min_version", "lefthook", "source_dir_local", "output", "skip_output", "colors", "no_tty", "skip_lfs"],
  ...["assert_lefthook_installed", "no_auto_install", "install_non_git_hooks", "telemetry"],
];
const HOOK_KEYS = [
  ...["parallel", "piped", "files", "exclude", "exclude_tags", "skip", "only"],
  ...["setup", "jobs", "commands", "scripts", "follow"],
];
const JOB_KEYS = [
  ...["name", "run", "script", "runner", "args", "root", "files", "fail_text", "timeout", "glob", "exclude"],
  ...[
    "tags",
    "file_types",
    "env",
    "interactive",
    "use_stdin",
    "stage_fixed",
    "skip",
    "only",
    "group",
    "priority",
  ],
];

export const lefthook: Source = {
  name: "lefthook",
  async read(scene, into) {
    const { repo } = scene;
    const [path, ...others] = configFiles(repo, "lefthook");
    for (const local of configFiles(repo, "lefthook-local")) {
      into.leave(new Origin(local), "It holds one person's settings. Those go in vinaya.local.yaml.");
    }
    if (path === undefined) return ok(undefined);
    for (const other of others) into.leave(new Origin(other), `Lefthook reads only ${path}.`);
    const loaded = await loadConfig(repo, path, into);
    if (!loaded.ok) return loaded;
    const [config, origin] = [loaded.value, new Origin(path)];

    for (const [key, value] of Object.entries(config)) {
      if (GIT_HOOKS.includes(key)) addHook({ name: key, config, scene, into }, value, origin.at(key));
      else if (ABOUT_LEFTHOOK.includes(key))
        into.differs(origin.at(key), "It concerns only lefthook itself.");
      else if (!READ.includes(key))
        into.leave(origin.at(key), "Vinaya has no stage or setting of this name.");
    }
    if (config.rc)
      into.leave(origin.at("rc"), "Source that file at the top of the scripts in .vinaya/hooks/.");
    for (const [at, remote] of itemsOf(config.remotes).entries()) {
      const cure = "Copy its config here, list it under extends, and run this again.";
      into.leave(origin.at("remotes").at(at), `${fieldsOf(remote).git_url} is not fetched. ${cure}`);
    }
    const usesLfs =
      scene.paths.includes(".gitattributes") && readText(repo, ".gitattributes").includes("filter=lfs");
    if (usesLfs && !config.skip_lfs) {
      into.leave(
        origin,
        'Lefthook ran the hooks of Git LFS. Add git lfs pre-push "$@" to .vinaya/hooks/pre-push.',
      );
    }
    const scripts = textOf(config.source_dir) ?? ".lefthook";
    const keep = existsSync(join(repo.root, scripts))
      ? ` Keep ${scripts}, whose scripts the checks run.`
      : "";
    into.cleanUp.push(
      `Delete ${path}, and uninstall lefthook: "lefthook install", "lefthook run" and the postinstall script of its npm package each switch it on again.${keep}`,
    );
    return ok(undefined);
  },
};

function addHook(hook: Hook, value: unknown, origin: Origin): void {
  if (!isFields(value)) {
    hook.into.leave(origin, "This is no mapping of jobs.");
    return;
  }
  hook.into.leaveUnknownKeys(origin, value, HOOK_KEYS);
  if (value.follow) hook.into.differs(origin.at("follow"), "A check's output is shown when it fails.");
  const { files, exclude, skip, only } = value;
  const outer: Job = { origin, fields: { files, exclude }, conditions: [{ skip, only }] };
  const listed = (key: string): [Origin, unknown][] =>
    itemsOf(value[key]).map((job, at) => [origin.at(key).at(at), job]);
  const named = (key: string): [Origin, unknown][] =>
    Object.entries(fieldsOf(value[key]))
      .sort(byPriority)
      .map(([name, job]) => [
        origin.at(key).at(name),
        { name, ...(key === "scripts" && { script: name }), ...fieldsOf(job) },
      ]);

  const excluded = textsOf(value.exclude_tags);
  const setUp = addJobs(hook, listed("setup"), { piped: true }, { ...outer, fields: {} }, [], excluded);
  addJobs(
    hook,
    [...listed("jobs"), ...named("commands"), ...named("scripts")],
    value,
    outer,
    setUp,
    excluded,
  );
}

/** Those with a priority first, then by the number that starts the name, then by name. */
function byPriority([a, first]: [string, unknown], [b, second]: [string, unknown]): number {
  const rank = (value: unknown): number => Number(value) || Number.MAX_SAFE_INTEGER;
  const number = (name: string): number => Number(/^\d+/.exec(name)?.[0] ?? Number.MAX_SAFE_INTEGER);
  return (
    rank(fieldsOf(first).priority) - rank(fieldsOf(second).priority) ||
    number(a) - number(b) ||
    (a < b ? -1 : 1)
  );
}

/** Gives the names of the checks that were made. */
function addJobs(
  hook: Hook,
  jobs: readonly [Origin, unknown][],
  flow: Fields,
  outer: Job,
  before: readonly string[],
  excludedTags: readonly string[],
): string[] {
  const { into } = hook;
  const made: string[] = [];
  for (const [origin, value] of jobs) {
    const own = fieldsOf(value);
    into.leaveUnknownKeys(origin, own, JOB_KEYS);
    const tags = [textOf(own.name), ...textsOf(own.tags).flatMap((tag) => tag.split(" "))];
    if (excludedTags.some((tag) => tags.includes(tag))) {
      into.differs(origin, "exclude_tags switches it off, so it has no check.");
      continue;
    }
    const job = within(outer, own, origin);
    const after = flow.parallel ? before : [...before, ...made];
    if (!isFields(own.group)) {
      made.push(...[addJob(hook, job, after) ?? []].flat());
      continue;
    }
    const place = origin.at("group");
    into.leaveUnknownKeys(place, own.group, ["parallel", "piped", "jobs"]);
    const members = itemsOf(own.group.jobs).map((member, at): [Origin, unknown] => [
      place.at("jobs").at(at),
      member,
    ]);
    made.push(...addJobs(hook, members, own.group, job, after, excludedTags));
  }
  if (!flow.parallel && !flow.piped && made.length > 1) {
    into.differs(
      outer.origin,
      "after keeps the order, so a failure now skips the later jobs. Remove it to run them side by side.",
    );
  }
  return made;
}

/** A job adds to the lists of its group, and replaces the group's single values. */
function within({ fields: outer, conditions }: Job, own: Fields, origin: Origin): Job {
  const lists = ["glob", "exclude", "file_types"].map((key) => [
    key,
    [...textsOf(outer[key]), ...textsOf(own[key])],
  ]);
  const env = { ...fieldsOf(outer.env), ...fieldsOf(own.env) };
  const fields = { root: outer.root, files: outer.files, ...own, ...Object.fromEntries(lists), env };
  return { origin, fields, conditions: [...conditions, { skip: own.skip, only: own.only }] };
}
