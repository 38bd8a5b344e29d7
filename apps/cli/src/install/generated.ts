// The tracked files that follow from the policy, and the changes that bring them in line with it.
import { join } from "node:path";
import { cleanText, failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { indexModes } from "../git/checkout.js";
import { type Repo, tracksFileMode } from "../git/repo.js";
import { neededHooks } from "../policy/hooks.js";
import type { Policy } from "../policy/types.js";
import { type Block, type MarkedFile, readMarked, withMarkers } from "./blocks.js";
import { type Change, joinPlans, type Plan } from "./changes.js";
import { fileDigest, isUnedited, saysTheSame } from "./file-digest.js";
import { hookBody, SCRIPTS_FOLDER, SHEBANG, scriptPath } from "./hook-scripts.js";
import type { Managed } from "./managed.js";
import type { Project } from "./project.js";
import { isExecutable, withLineEndsOf } from "./tree-files.js";
import { includerOf } from "./workflows/gitlab/inclusion.js";
import { workflowsFor } from "./workflows/index.js";
import { GITLAB_PATH, isWorkflowPath } from "./workflows/paths.js";

const ATTRIBUTES_PATH = ".vinaya/.gitattributes";

const isScript = (path: string): boolean => path.startsWith(`${SCRIPTS_FOLDER}/`);

/** The text that belongs between the markers of each file. */
function wantedBlocks(policy: Policy, workflows: ReadonlyMap<string, string>): Map<string, string> {
  const blocks = new Map(neededHooks(policy).map((hook) => [scriptPath(hook), hookBody(hook, policy)]));
  blocks.set(ATTRIBUTES_PATH, "hooks/* text eol=lf\n");
  return new Map([...blocks, ...workflows]);
}

export function wasEdited(path: string, block: Block, recorded: string | undefined): boolean {
  return recorded !== undefined && !isUnedited(path, block.body, recorded);
}

export async function planGenerated(
  repo: Repo,
  policy: Policy,
  project: Project,
  recorded: Managed["blocks"],
): Promise<Outcome<Plan & Pick<Managed, "blocks">>> {
  const { files, errors, warnings } = workflowsFor(repo, policy, project, recorded);
  const wanted = wantedBlocks(policy, files);
  const blocks: Managed["blocks"] = {};
  const plans: Partial<Plan>[] = [];
  for (const [path, body] of wanted) {
    const file = readMarked(repo, path);
    if (!file.ok) return file;
    if (isWorkflowPath(path) && file.value.text !== undefined && file.value.block === undefined) {
      plans.push({ notes: [`${path} has no Vinaya markers, so it is yours and stays as it is.`] });
      continue;
    }
    const changes = writeBlock(repo, path, body, file.value, recorded[path]);
    if (!changes.ok) return changes;
    plans.push({ changes: changes.value });
    blocks[path] = fileDigest(path, body);
  }
  for (const [path, digest] of Object.entries(recorded)) {
    const retired = wanted.has(path) ? ok({}) : retireBlock(repo, path, digest);
    if (!retired.ok) return retired;
    plans.push(retired.value);
  }
  plans.push({ changes: await stagingForMode(repo, [...wanted.keys()].filter(isScript)) });
  const notes = [...errors, ...warnings].map(({ message, hint }) => `${message} ${hint}`);
  return ok({ ...joinPlans(...plans, { notes }), blocks });
}

/** Where git cannot see the executable bit, only the index can carry it into a commit. */
export async function stagingForMode(repo: Repo, scripts: readonly string[]): Promise<Change[]> {
  if (tracksFileMode(repo)) return [];
  const modes = await indexModes(repo);
  const why = "as executable, since core.fileMode is off";
  return scripts
    .filter((path) => modes.get(path) !== "100755")
    .map((path) => ({ kind: "stage", path: join(repo.root, path), why }));
}

function writeBlock(
  repo: Repo,
  path: string,
  body: string,
  { text, block }: MarkedFile,
  recorded: string | undefined,
): Outcome<Change[]> {
  const executable = isScript(path);
  const place = block ? ok(block) : placeForBlock(path, cleanText(text ?? (executable ? SHEBANG : "")));
  if (!place.ok) return place;
  const marked = withMarkers({ ...place.value, body });
  const content = executable ? marked : withLineEndsOf(text ?? "", marked);
  const file = join(repo.root, path);
  if (text === undefined) return ok([{ kind: "create", path: file, content, executable }]);
  const runs = !executable || (text === cleanText(text) && isExecutable(file));
  const isCurrent = block !== undefined && saysTheSame(path, block.body, body);
  if (isCurrent && runs) return ok([]);
  const losesEdits = block !== undefined && !isCurrent && wasEdited(path, block, recorded);
  const why = losesEdits ? "undoes the edits between the markers" : undefined;
  return ok([{ kind: "update", path: file, content, executable, why }]);
}

/** At the top, where no `exit` of the user's can come before it. */
function placeForBlock(path: string, text: string): Outcome<Omit<Block, "body">> {
  const [shebang = ""] = /^#!.*\n?/.exec(text) ?? [];
  if (shebang === "") return ok({ before: "", after: text });
  if (/\b(ba|da|k|z)?sh\b/.test(shebang)) {
    return ok({ before: shebang.replace(/\n?$/, "\n"), after: text.slice(shebang.length) });
  }
  return failure(
    "hook-not-shell",
    `${path} is not a shell script, so Vinaya's lines cannot go into it.`,
    "Rename it and run this again. Then call it from the new script, below the markers.",
  );
}

/** Takes a file's generated text away, and the file too when nothing else is in it. */
export function retireBlock(repo: Repo, path: string, recorded: string): Outcome<Partial<Plan>> {
  const read = readMarked(repo, path);
  if (!read.ok) return read;
  const { text, block } = read.value;
  if (text === undefined) return ok({});
  const kept = { notes: [`${path} was edited, so it is kept. Delete it if it is no longer wanted.`] };
  if (block === undefined || wasEdited(path, block, recorded)) return ok(kept);
  const file = join(repo.root, path);
  const rest = block.before + block.after;
  if (rest === "" || rest === SHEBANG) {
    const includer = path === GITLAB_PATH ? includerOf(repo) : undefined;
    const notes = includer
      ? [`${includer} still includes ${path}. Take that out, or GitLab refuses the pipeline.`]
      : [];
    return ok({ changes: [{ kind: "remove", path: file }], notes });
  }
  // What a user adds to a workflow cannot stand without the rest of it.
  if (isWorkflowPath(path)) return ok(kept);
  const content = withLineEndsOf(text, rest);
  return ok({ changes: [{ kind: "update", path: file, content, why: "leaves only your own lines" }] });
}
