import { adviceFor } from "../../core/shared/advice.js";
import { aboutMessage } from "../../core/shared/messages.js";
import { UNKNOWN_CHANGES_CODES, unknownChanges } from "../../core/shared/unknown-changes.js";
import { type ConflictMarker, conflictMarkers as markersIn } from "../../formats/conflict-markers.js";
import {
  type BuiltinCheck,
  type CheckContext,
  defineCheck,
  type Finding,
  isRegularFile,
  type Message,
} from "../../kit/index.js";
import { isError, switchFor, unlessAllowed } from "../commit-discipline/escapes.js";
import {
  type ChangedFile,
  changedFiles,
  contentsOf,
  ENV,
  hasNewContent,
  TIMEOUT_MS,
  TOO_LARGE_CODES,
  tooLargeToRead,
} from "./files.js";

type Context = CheckContext<unknown>;
type Fault = Finding<"conflict-markers" | "too-large-to-read">;
/** `message` is that of the commit which wrote the file, when commits are judged one by one. */
type Suspect = ChangedFile & { message?: Message };

const NAME = "conflict-markers";
/** Git passes over the files where no such line changed, so a long range is not read here version by version. */
const MAY_BE_MARKER = "<{7}|>{7}|={7}|[|]{7}";

export const conflictMarkers: BuiltinCheck = defineCheck({
  name: NAME,
  summary: "Refuses an added line that git wrote to mark a merge conflict.",
  why: "Git takes a conflict for resolved as soon as the file is staged, whatever it holds.",
  details: `A marker is a line that starts with exactly seven of \`<\`, \`|\`, \`=\` or \`>\`, followed by a space or nothing.

Outside a conflict, a row of \`=\` or \`|\` is none in Markdown, reStructuredText, AsciiDoc and plain text. Nor is a row of \`=\` beside a title of its own length in any other file. To show a conflict in a doc, indent it.

Binary files are passed over, and a text file over 10 MiB gets a warning.

Two packs have this check. With \`hygiene\` it judges what the branch adds, at \`pre-commit\`, at a push and in CI. With \`commit-discipline\` it judges what the commit adds, at \`commit-msg\`, and \`${switchFor(NAME)}=1\` or an agent's shell comment \`# allow-conflict-markers\` lets a commit through. At a push and in CI, \`commit-discipline\` alone gives a warning for each commit that added a marker; beside \`hygiene\` it is an error, with no escape.`,
  codes: {
    "conflict-markers": {
      meaning: "An added line is a conflict marker.",
      cure: "Keep the lines that should stay, and delete the others and the markers.",
    },
    ...TOO_LARGE_CODES,
    ...UNKNOWN_CHANGES_CODES,
  },
  env: [...ENV, switchFor(NAME)],
  stagesByPack: {
    hygiene: ["pre-commit", "pre-push", "ci"],
    "commit-discipline": ["commit-msg", "pre-push", "ci"],
  },
  timeoutMs: TIMEOUT_MS,
  async run(context) {
    const disciplined = context.packs.includes("commit-discipline");
    const stored = context.candidate === "commit";
    const onlyWarns = disciplined && stored && !context.packs.includes("hygiene");
    const byCommit = onlyWarns ? context.base !== undefined : disciplined && context.stage === "commit-msg";
    const files = await (byCommit && !context.allFiles ? filesOfCommits(context) : changedFiles(context));
    if (files === undefined) return [unknownChanges];
    const findings = await markersAdded(context, files.filter(hasNewContent));
    if (onlyWarns) return findings.map((finding): Fault => ({ ...finding, severity: "warning" }));
    if (!disciplined || stored) return findings;
    return findings.map((finding) => (isError(finding) ? unlessAllowed(context, NAME, finding) : finding));
  },
});

async function filesOfCommits(context: Context): Promise<Suspect[]> {
  const messages = await context.messages();
  const revisions = messages.map(({ commit, parent }) => ({ commit: commit?.id, parent }));
  const deltas = await context.deltas(revisions, context.candidate === "commit" ? MAY_BE_MARKER : undefined);
  const { changed } = context.whole;
  const ownPaths = changed && new Set(changed.map(({ path }) => path));
  return messages.flatMap((message, at) => {
    // A merge brings in the base branch's files, and is not to blame for what they hold.
    const mayMerge = message.commit ? message.commit.parents.length > 1 : message.parent === context.head;
    return (deltas[at] ?? []).flatMap(({ blob, ...change }) => {
      const isOwn = !mayMerge || (ownPaths?.has(change.path) ?? true);
      return blob && isOwn && isRegularFile(change) && context.selects(change.path)
        ? [{ ...change, blob, message }]
        : [];
    });
  });
}

async function markersAdded(context: Context, files: readonly Suspect[]): Promise<Fault[]> {
  const unread: Fault[] = [];
  const hits: { file: Suspect; markers: ConflictMarker[] }[] = [];
  for await (const { file, text = "", tooLarge } of contentsOf(context, files)) {
    if (tooLarge) unread.push(tooLargeToRead(file.path, NAME));
    const markers = markersIn(text, file.path);
    if (markers.length > 0) hits.push({ file, markers });
  }
  if (hits.length === 0) return unread;

  const added = await context.addedLines(hits.map(({ file: { message, ...change } }) => change));
  const hint = `Keep the lines that should stay, delete the others and the markers, and ${adviceFor(context).record}. If the line is meant, indent it or add the file to checks.${NAME}.exclude in the config.`;
  const findings = hits.flatMap(({ file, markers }, at) => {
    const isAdded = new Set(added[at]);
    return markers
      .filter(({ line }) => isAdded.has(line))
      .map(({ line, marker }): Fault => {
        const message = `The conflict marker ${marker} was left here.`;
        const finding: Fault = { code: NAME, message, hint, file: file.path, line };
        // Rewording the commit would cure nothing, so the hint stays.
        return file.message ? { ...aboutMessage(file.message, finding), hint } : finding;
      });
  });
  return [...findings, ...unread];
}
