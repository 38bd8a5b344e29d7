import * as v from "valibot";
import { builtinKeys } from "./option-schema.js";
import {
  CHOICES,
  choice,
  field,
  flag,
  globs,
  mapping,
  noList,
  oneOrMany,
  section,
  text,
  texts,
  whole,
} from "./shapes.js";
import { STAGES } from "./stages.js";
import { MOST_SHARDS } from "./types.js";

const stages = oneOrMany(choice(STAGES), CHOICES + STAGES.join(", "));
// Node's timers overflow past 2^31 milliseconds.
const timeoutMs = whole(1, 2 ** 31 - 1);

const envRule = v.union(
  [
    v.literal(true),
    v.string(),
    v.number(),
    mapping({
      optional: field(flag, "Forward the variable only when it is set."),
      anyOf: field(texts, "Forward each of these that is set. One of them must be."),
    }),
  ],
  "true, { optional: true }, { anyOf: [...] } or text",
);
const env = noList(v.record(v.string(), envRule, "a mapping of variable names"));

const WORKFLOWS = ["checks", "audits", "body-checks", "review", "gitlab"] as const;

const STATES = ["merging", "rebasing"] as const;
const skipWhen = v.union(
  [
    oneOrMany(choice(STATES), ""),
    mapping({
      branch: field(globs, "Globs for the branch being judged."),
      base: field(globs, "Globs for the branch that it would be merged into."),
      author: field(globs, "Globs for the login of the pull request's author."),
      label: field(globs, "Globs for the pull request's labels."),
      merging: field(flag, "While a merge is being committed."),
      rebasing: field(flag, "While a rebase is in progress."),
    }),
  ],
  "merging, rebasing, or a mapping such as { branch: wip/** }",
);

const checkFields = mapping({
  run: field(text, "The command. It is split into words, honouring quotes; nothing is expanded."),
  forbid: field(text, "In place of `run`: a regular expression that no added line may match."),
  args: field(
    oneOrMany(v.union([v.string(), v.number()], "text"), "text or a list of texts"),
    "Arguments passed as they stand; `run` is then the program alone.",
  ),
  shell: field(flag, "Run the command with `sh -c`. Placeholders still arrive as arguments."),
  scope: field(choice(["diff", "full"]), "`diff` (the default) judges the change, `full` the whole tree."),
  include: field(globs, "Globs that select the check's files."),
  exclude: field(globs, "Globs of files to leave out."),
  timeoutMs: field(timeoutMs, "Milliseconds until the check is stopped. 600000 for a command."),
  env: field(env, "The variables that the check receives, beyond the baseline."),
  inheritEnv: field(flag, "Pass the whole environment, except forge tokens and git's location variables."),
  cwd: field(text, "The folder to run in. Files are given relative to it."),
  requiresOpenPr: field(flag, "The check needs a pull request, so `--local` skips it."),
  ownWorkflow: field(
    flag,
    "The check runs from elsewhere, so `--all` leaves it out. On by default with `validates: issue`.",
  ),
  validates: field(
    choice(["body", "issue", "message"]),
    "`body` and `issue` also run it before a pull request or a task Issue is written; `message` makes it judge commit messages.",
  ),
  stages: field(stages, "Where it runs: git hooks and `ci`. By default `pre-commit`, `pre-push` and `ci`."),
  skipWhen: field(skipWhen, "Skip the check when any of these holds."),
  principalOwed: field(flag, "A failure made only of pending findings does not fail the run."),
  advisory: field(
    v.union([flag, stages], "true, false or a list of stages"),
    "The check only warns: everywhere, or in the stages listed.",
  ),
  failCodes: field(
    oneOrMany(whole(1, 255), "an exit code or a list of them"),
    'The exit codes that mean "found something". By default 1; any other is an error.',
  ),
  hint: field(text, "How to recover, for a command that prints no findings of its own."),
  fix: field(
    flag,
    "The command rewrites its files. At commit the result is staged; elsewhere a change fails it.",
  ),
  outputs: field(globs, "With `fix`, globs of the files that the command generates."),
  after: field(texts, "Checks that must pass or be skipped before this one starts."),
  inputs: field(
    globs,
    "Globs of everything that it reads besides its `{files}`. With this, a pass is cached.",
  ),
  perFile: field(flag, "Each file's verdict is independent of the other files, so each is cached alone."),
  inPlace: field(flag, "Always run in the real work tree, even when that differs from what is judged."),
});

const checkSpec = v.union([flag, checkFields], "false or a mapping such as { run: npm test }");

const runnerKeys = {
  $schema: field(text, "Where an editor finds this file's JSON Schema."),
  version: field(
    v.literal(1, "1"),
    "The version of this file's format. Without the key it is 1, and a later one is refused.",
  ),
  extends: field(texts, "Config files or installed packages that are merged, in order, beneath this file."),
  projects: field(globs, "Globs of folders whose own config adds checks that run there, on their files."),
  checks: section(
    noList(v.record(v.string(), checkSpec, "a mapping of check names")),
    "Adds a check named `owner/name`, or adjusts, replaces or switches off a core or inherited check.",
  ),
  defaults: section(
    mapping({
      env: field(env, "Variables for every configured command."),
      inheritEnv: field(flag, "`inheritEnv` for every configured command."),
      timeoutMs: field(timeoutMs, "The time limit of every configured command."),
      exclude: field(globs, "Globs of files that no check selects."),
    }),
    "Values that checks start from.",
  ),
  baseBranches: field(globs, "The branches that work is merged into. By default the default branch."),
  principals: field(
    texts,
    "Logins whose labels and comments are trusted. Read from the forge's default branch.",
  ),
  rings: section(
    mapping({
      ring1_forgeWriteInterception: field(
        flag,
        "`false` lets `vinaya pr` and `vinaya issue` write without running checks.",
      ),
      ring2_asyncAudits: field(flag, "`false` stops the scheduled audits. The direct-push audit still runs."),
    }),
    "Switches for whole rings.",
  ),
  prePush: section(
    mapping({ alwaysRun: field(globs, "Globs of test files that `{tests}` always holds.") }),
    "Settings for tests at push.",
  ),
  ci: section(
    mapping({
      workflows: field(
        oneOrMany(choice(WORKFLOWS), CHOICES + WORKFLOWS.join(", ")),
        "The jobs to generate: `checks` and `audits` by default; also `body-checks` and `review`. `[]` makes none. With `gitlab` in the list they are for GitLab and not GitHub, and `gitlab` alone brings the default two. Unset, they are for GitLab where `init` found `origin` there.",
      ),
      setup: field(text, "Shell text that installs Vinaya and the checks' tools. Detected unless set."),
      runOnPush: field(
        flag,
        "On GitHub, also run the checks on each push to a pull request and on label changes.",
      ),
      shards: field(whole(1, MOST_SHARDS), "Spread the checks over this many machines. Default: 1."),
      comment: field(flag, "Keep one summary comment on the pull request, with the permission that takes."),
    }),
    "The generated CI jobs.",
  ),
  audits: section(
    mapping({
      directPush: field(flag, "`false` is for a team that commits straight to the default branch."),
      docDriftDays: field(
        whole(0, 36_500),
        "The days that a doc may lag behind the code bound to it. Default: 30.",
      ),
    }),
    "Settings for `vinaya audit`.",
  ),
  scratch: section(
    mapping({
      link: field(
        globs,
        "Ignored paths that a scratch checkout links to and does not copy. Default: `.venv`, `venv`.",
      ),
      skip: field(globs, "Ignored paths that no check reads: neither copied nor part of a cache key."),
      setup: field(
        text,
        "Shell text that installs packages in each checkout of `vinaya check --compare --setup`.",
      ),
    }),
    "How ignored files reach a scratch checkout.",
  ),
  logs: section(
    v.union(
      [v.literal(false), mapping({ folder: field(text, "Where events are written, relative to the root.") })],
      "false or { folder: <path> }",
    ),
    "`false` switches the event log off.",
  ),
};

export type CheckFields = v.InferOutput<typeof checkFields>;
export type Config = v.InferOutput<v.ObjectSchema<typeof runnerKeys, undefined>> & {
  packs?: Record<string, unknown> | null;
};

export const configSchema: v.GenericSchema<Config> = mapping({ ...runnerKeys, ...builtinKeys });
