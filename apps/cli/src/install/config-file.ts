// The config as the lifecycle commands see it: a text that they may start, edit and write.
import { join } from "node:path";
import { failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import template from "../../../../config/templates/config.tpl";
import type { Repo } from "../git/repo.js";
import { compilePolicy, compileSources, type Sources } from "../policy/compile.js";
import { gatherSources } from "../policy/gather.js";
import { loadSharedPolicy, rootConfig } from "../policy/load.js";
import { parseLayer } from "../policy/parse.js";
import { diskReader } from "../policy/reader.js";
import type { ConfigProblem, LoadedPolicy, Policy } from "../policy/types.js";
import type { Change } from "./changes.js";
import type { Detected } from "./detect/index.js";
import { checkEntries, scratchEntry } from "./detect/render.js";
import { dataOf, type Edit, setValue, undoEdit } from "./edit-document.js";
import type { RecordedEdit } from "./managed.js";
import type { Project } from "./project.js";
import { fill } from "./template.js";
import { readEditable, withLineEndsOf } from "./tree-files.js";

const NEW_CONFIG = "vinaya.config.yaml";

/** A config in the making. Nothing is on disk until its `configChanges` are applied. */
export interface ConfigDraft {
  path: string;
  /** Absent for a config that does not exist yet. */
  original?: string;
  text: string;
  policy: Policy;
  /** The files that it extends, and its projects. */
  sources: Sources;
  edits: RecordedEdit[];
}

export interface Setting {
  keys: string[];
  value: boolean;
  comment?: string;
}

export function placed({ file, line, column, message }: ConfigProblem): string {
  return `${file}:${line}:${column}: ${message}`;
}

function asOutcome(loaded: LoadedPolicy): Outcome<Policy> {
  return loaded.ok ? ok(loaded.policy) : invalid(loaded.problems);
}

function invalid(problems: readonly ConfigProblem[]): Outcome<never> {
  const lines = problems.flatMap((problem) => [placed(problem), `  fix: ${problem.hint}`]);
  return failure("config-invalid", "The config is not valid, so nothing was changed.", lines.join("\n"));
}

export async function policyOnDisk(repo: Repo): Promise<Outcome<Policy>> {
  return asOutcome(await loadSharedPolicy(repo.root));
}

/** The repository's config, or a commented one to start from when it has none. */
export async function openConfig(
  repo: Repo,
  project: Project,
  tools?: Detected,
): Promise<Outcome<ConfigDraft>> {
  const gathered = await gatherSources(await rootConfig(diskReader(repo.root)));
  if (!gathered.ok) return invalid(gathered.problems);
  const { sources } = gathered;
  const loaded = asOutcome(compileSources(sources));
  if (!loaded.ok) return loaded;
  const path = loaded.value.file ?? NEW_CONFIG;
  const original = readEditable(repo, path);
  if (!original.ok) return original;
  const text = original.value ?? starterConfig(repo, project, tools);
  const policy = asOutcome(compilePolicy(path, Buffer.from(text), sources));
  return policy.ok
    ? ok({ path, original: original.value, text, policy: policy.value, sources, edits: [] })
    : policy;
}

/** Sets one value, and keeps the comments. An edit that the policy would not accept is refused. */
export function editConfig(
  draft: ConfigDraft,
  keys: readonly string[],
  value: unknown,
  comment?: string,
): Outcome<ConfigDraft> {
  const { path } = draft;
  const edit = inPlaceOfExample(draft, keys, value) ?? setValue(path, draft.text, keys, value, comment);
  if (!edit.ok) return edit;
  const { text, ...piece } = edit.value;
  const policy = asOutcome(compilePolicy(path, Buffer.from(text), draft.sources));
  if (!policy.ok) return policy;
  return ok({ ...draft, text, policy: policy.value, edits: [...draft.edits, { path, ...piece }] });
}

/** The starter config shows some keys as a comment of one line. The real key takes that line's place. */
function inPlaceOfExample(
  { path, text }: ConfigDraft,
  keys: readonly string[],
  value: unknown,
): Outcome<Edit> | undefined {
  const [key = ""] = keys;
  const example = template.split("\n").find((line) => line.startsWith(`# ${key}: {`));
  if (example === undefined || !text.split(/\r?\n/).includes(example) || key in Object(dataOf(text)))
    return undefined;
  const alone = setValue(path, "", keys, value);
  if (!alone.ok) return alone;
  const inserted = alone.value.text.trimEnd();
  return ok({
    text: text.replace(example, () => withLineEndsOf(text, inserted)),
    removed: example,
    inserted,
  });
}

export function configChanges(repo: Repo, { path, original, text }: ConfigDraft, why?: string): Change[] {
  if (text === original) return [];
  return [
    { kind: original === undefined ? "create" : "update", path: join(repo.root, path), content: text, why },
  ];
}

function starterConfig(repo: Repo, project: Project, tools?: Detected): string {
  const likely = ["main", "master"].find((name) => repo.refs.has(`refs/remotes/origin/${name}`));
  const guard = repo.defaultBranch === undefined ? likely : undefined;
  return fill(template, {
    SCHEMA: project.dependsOnVinaya
      ? "# yaml-language-server: $schema=node_modules/vinaya/config/vinaya.schema.json\n"
      : "",
    SCRATCH: tools ? scratchEntry(tools) : "",
    TOOLS: tools ? checkEntries(tools) : "",
    PROTECTED: guard ? `protectedBranches: [${guard}]` : '# protectedBranches: [main, "release/*"]',
  });
}

/** The user's later lines may stand under a key that the edit brought. */
export function undoConfigEdit(text: string, edit: RecordedEdit): string | undefined {
  const undone = undoEdit(text, edit);
  return undone !== undefined && parseLayer(edit.path, Buffer.from(undone), "root").ok ? undone : undefined;
}
