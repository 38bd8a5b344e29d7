// What a context file says of a session.
import { commandLine } from "../../../../../checks/formats/test-receipts.js";
import { isContextFile } from "../../../../../checks/packs/work-session/options.js";
import { settingsOf } from "../../policy/sessions.js";
import { runsOfCommit } from "../../testing/context-files.js";
import type { LocalScope } from "../scope.js";
import type { Note, Quality, Session } from "../state.js";
import { sessionStatus } from "../status.js";
import type { Context } from "./render.js";

const MOST_FILES = 200;

export async function contextOf(scope: LocalScope, session: Session): Promise<Context> {
  const { id, startedAt, issues, notes, commits } = session;
  const said = (kind: Note["kind"]): Note[] => notes.filter((note) => note.kind === kind);
  const texts = (kind: Note["kind"]): string[] => [...new Set(said(kind).map(({ text }) => text))];
  const made = commits.map(({ sha, subject, at }) => ({
    at,
    text: `${subject} (commit ${sha.slice(0, 7)})`,
  }));
  const actions = [...said("action"), ...made].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  const sections = {
    objectives: texts("objective"),
    actions: actions.map(({ text }) => text),
    files: await modifiedFiles(scope, session),
    quality: await qualityState(scope, session),
    issues: issues.map(({ number, title, state }) => `#${number}${title && `: ${title}`} (${state})`),
    nextSteps: texts("next"),
  };
  return { id, startedAt, title: session.title || issues[0]?.title || session.branch || "", sections };
}

async function modifiedFiles(scope: LocalScope, { commits }: Session): Promise<string[]> {
  const input = commits.map(({ sha }) => `${sha}\n`).join("");
  const list = [
    "diff-tree",
    "--stdin",
    "--root",
    "-r",
    "-z",
    "--name-only",
    "--no-commit-id",
    "--no-renames",
  ];
  const [committed, status] = await Promise.all([
    input === "" ? [] : scope.repo.git.fields(list, { input }),
    sessionStatus(scope),
  ]);
  const dirty = status.ok && "dirty" in status.value ? status.value.dirty : [];
  const dir = settingsOf(scope.policy)["context.dir"];
  const paths = [...new Set([...committed, ...dirty])].filter((path) => !isContextFile(path, dir)).sort();
  const more = paths.length - MOST_FILES;
  return more > 0 ? [...paths.slice(0, MOST_FILES), `and ${more} more`] : paths;
}

async function qualityState(
  { repo, policy }: LocalScope,
  { baseline, quality, violations }: Session,
): Promise<string[]> {
  const run = (await runsOfCommit(repo, "HEAD", settingsOf(policy)["context.dir"])).latest.at(-1);
  const open = (quality?.findings ?? 0) + violations.filter(({ open }) => open).length;
  return [
    `Quality Score: ${scoreOf(quality)}${baseline?.total ? ` (start: ${scoreOf(baseline)})` : ""}`,
    `Tests: ${run ? `${run.result} (\`${run.check ?? commandLine(run.argv)}\`)` : "not run"}`,
    `Open findings: ${open}`,
  ];
}

function scoreOf(quality: Quality | undefined): string {
  return quality?.total ? `${Math.floor((quality.passed * 100) / quality.total)}/100` : "not measured";
}
