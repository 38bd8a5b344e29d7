// One command, script or job of lefthook as one check.
import { posix } from "node:path";
import { type Fields, fieldsOf } from "../../../../../../checks/formats/json.js";
import { literalGlob, type Outcome, ok, shellWord } from "../../../../../../checks/kit/index.js";
import type { CheckFields } from "../../../policy/schema.js";
import { MOVE_STAGES } from "../../../policy/stages.js";
import {
  isPlainCommand,
  OWN_INDEX,
  programOf,
  READ_PUSHED_REFS,
  RESERVED,
  withoutCarried,
} from "../commands.js";
import { textOf, textsOf } from "../documents.js";
import { lefthookShapes } from "../globs/lefthook.js";
import { globsOf } from "../globs/shapes.js";
import type { Origin, Scene, Translation } from "../source.js";
import { cannotCarry, environmentOf, fileTypeLines, guardsOf } from "./guards.js";
import { FILE_TEMPLATE, quoteAt, withArguments, withFiles, withOwnTemplates } from "./templates.js";

export interface Hook {
  name: string;
  /** The whole of lefthook's config. */
  config: Fields;
  scene: Scene;
  into: Translation;
}

export interface Job {
  origin: Origin;
  /** The job's keys, with what it inherits. */
  fields: Fields;
  /** The `skip` and `only` of the job and of everything around it. */
  conditions: readonly Fields[];
}

const MILLISECONDS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

export function addJob(hook: Hook, job: Job, after: readonly string[]): string | undefined {
  const { into, config, scene } = hook;
  const { origin, fields } = job;
  const cwd = posix.join(".", textOf(fields.root) ?? "", ".").replace(/^\.$/, "");
  if (cwd.startsWith("..")) return into.leave(origin, "Its root is outside the repository.");
  const written = commandLine(hook, fields, cwd);
  if (written === undefined) return into.leave(origin, "It has neither run nor script.");
  const name = textOf(fields.name) ?? textOf(fields.script);
  const filled = withOwnTemplates(written, fieldsOf(config.templates), name ?? written);
  const script = withoutCarried(filled, scene, origin, into);
  if (script === "") return undefined;

  const check = checkOf(hook, job, script, cwd);
  if (!check.ok) return into.leave(origin, check.problem.message);
  const label = `${hook.name === "pre-commit" ? "" : hook.name} ${name ?? programOf(script)}`;
  return into.add(origin, label, { ...check.value, after: [...after] });
}

function commandLine({ name, config }: Hook, fields: Fields, cwd: string): string | undefined {
  const [run, script, args] = [textOf(fields.run), textOf(fields.script), textOf(fields.args)];
  if (script === undefined) return run && `${run.trim()} ${args ?? ""}`;
  const path = posix.join("/", textOf(config.source_dir) ?? ".lefthook", name, script);
  const words = [textOf(fields.runner), shellWord(posix.relative(`/${cwd}`, path)), args ?? "{0}"];
  return words.filter(Boolean).join(" ");
}

function checkOf(hook: Hook, job: Job, script: string, cwd: string): Outcome<CheckFields> {
  const { name: stage, into } = hook;
  const { origin, fields } = job;
  const reserved = RESERVED.exec(script.replaceAll("{files}", ""))?.[0];
  if (reserved !== undefined) return cannotCarry(`Vinaya would fill in the text ${reserved}.`);
  const uses = [...script.matchAll(FILE_TEMPLATE)];
  const templates = new Set(uses.map(([, template]) => template));
  if (templates.size > 1) return cannotCarry("A check gets one list of files, and this takes several.");
  if (uses.some(({ index }) => !["", script[index - 1]].includes(quoteAt(script, index)))) {
    return cannotCarry("Its files stand inside quoted text, where a name could act as code.");
  }
  const [template] = templates;
  if (template === "files" && !fields.files) return cannotCarry("It takes {files} and has no files command.");
  // Without a template, globs decide only whether a command runs at commit or push.
  const filters =
    template !== undefined || !!fields.files || (!fields.script && /^pre-(commit|push)$/.test(stage));

  const guards = guardsOf(job.conditions);
  if (!guards.ok) return guards;
  const types = fileTypeLines(filters ? textsOf(fields.file_types) : []);
  if (!types.ok) return types;
  const selection = filters ? selectionOf(hook, job, cwd) : ok<CheckFields>({});
  if (!selection.ok) return selection;
  const command = withArguments(withFiles(script, types.value.length > 0 ? '"$@"' : "{files}"), stage);
  const { env, lines: exports } = environmentOf(fieldsOf(fields.env));
  const input = fields.use_stdin && stage === "pre-push" ? [READ_PUSHED_REFS] : [];
  const run = [
    ...guards.value.lines,
    ...exports,
    ...types.value,
    ...input,
    ...command.lines,
    command.script,
  ].join("\n");

  const stagesFiles = /\bgit +add\b/.test(script);
  const fix = stage === "pre-commit" && (fields.stage_fixed === true || stagesFiles);
  const generates = fix && /\bgit +add\b(?! +(?:-- +)?["']?\{\w*files\}["']? *(?:$|[;&\n]))/.test(script);
  if (generates)
    into.differs(
      origin,
      "Whatever it changes is now staged for it. Narrow outputs to the files that it writes.",
    );
  const difference = filesDifference(stage, template, fields, selection.value);
  if (difference !== undefined) into.differs(origin, difference);
  if (textsOf(fields.file_types).some((type) => type === "text" || type === "binary")) {
    into.differs(
      origin.at("file_types"),
      "grep now tells text from binary, and counts an empty file as binary.",
    );
  }
  if (fields.interactive || (fields.use_stdin && input.length === 0)) {
    into.differs(origin, "A check has no terminal and no standard input.");
  }
  return ok({
    run,
    shell: !isPlainCommand(run),
    cwd,
    ...selection.value,
    stages: [stage],
    scope: template === "all_files" && stage !== "pre-commit" ? "full" : undefined,
    fix,
    outputs: generates ? ["**"] : undefined,
    // The other hooks are given paths in the real .git folder, or are there to act on the real tree.
    inPlace: (stagesFiles && !fix) || !["pre-commit", "pre-push", ...MOVE_STAGES].includes(stage),
    skipWhen: guards.value.skipWhen,
    env: stagesFiles ? { ...env, ...OWN_INDEX } : env,
    timeoutMs: timeoutOf(job, into),
    hint: textOf(fields.fail_text),
  });
}

function selectionOf({ config, into }: Hook, { fields, origin }: Job, cwd: string): Outcome<CheckFields> {
  const matcher = config.glob_matcher === "doublestar" ? "doublestar" : "gobwas";
  const lists: string[][] = [];
  for (const key of ["glob", "exclude"]) {
    const globs: string[] = [];
    for (const pattern of textsOf(fields[key])) {
      const shapes = lefthookShapes(pattern, matcher);
      if (key === "exclude" && /^[(^]|\$$|\|/.test(pattern)) {
        return cannotCarry(`Its exclude "${pattern}" is a regular expression. Write it as a list of globs.`);
      }
      if (shapes === undefined) return cannotCarry(`Vinaya's globs cannot express "${pattern}".`);
      if (matcher === "gobwas" && /\{[^}]*\*/.test(pattern)) {
        into.differs(
          origin.at(key),
          "Lefthook misses some files when * stands inside braces. Vinaya selects them.",
        );
      }
      globs.push(...globsOf(shapes, cwd));
    }
    lists.push([...new Set(globs)]);
  }
  const [include = [], exclude = []] = lists;
  if (include.length > 0) return ok({ include, exclude });
  if (textsOf(fields.glob).length > 0) return cannotCarry("Its glob can match no file, so it never ran.");
  return ok({ include: cwd === "" ? exclude.slice(0, 1).map(() => "*") : [`${literalGlob(cwd)}/`], exclude });
}

function filesDifference(
  stage: string,
  template: string | undefined,
  fields: Fields,
  { include }: CheckFields,
): string | undefined {
  const ours =
    stage === "pre-push" ? "all that the branch changes, pushed before or not" : "the files of the change";
  if (template === "all_files") {
    return stage === "pre-commit" ? "At commit, {all_files} is now only the staged files." : undefined;
  }
  if (template !== undefined && template !== "files") {
    return template === "staged_files" && stage === "pre-commit"
      ? undefined
      : `{${template}} is now ${ours}.`;
  }
  if (fields.files) return `Its files command is not run. Vinaya selects from ${ours}.`;
  return stage === "pre-push" && include?.length
    ? "It runs on every push, whichever files changed."
    : undefined;
}

function timeoutOf({ fields, origin }: Job, into: Translation): number | undefined {
  const text = textOf(fields.timeout);
  if (text === undefined) return undefined;
  const parts = [...text.matchAll(/(\d+(?:\.\d+)?)(ms|s|m|h)/g)];
  if (parts.map(([part]) => part).join("") !== text)
    return into.leave(origin.at("timeout"), "This is no duration.");
  return Math.ceil(
    parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * (MILLISECONDS[unit] ?? 0), 0),
  );
}
