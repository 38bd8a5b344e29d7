import { type Outcome, ok } from "../../../../checks/kit/index.js";
import { catchUp, currentSession } from "./catch-up.js";
import { logSession } from "./events.js";
import { storeContext } from "./lifecycle/context-hooks.js";
import { enqueue, literal } from "./queue.js";
import { asWarnings, resultOf, type SessionResult, warning } from "./result.js";
import type { Scope } from "./scope.js";
import { screenInput } from "./screen.js";
import type { Note, Session } from "./state.js";
import { updateSession } from "./store.js";

const TITLES = { action: "Note", objective: "Objective", next: "Next step" };

export async function noteSession(
  scope: Scope,
  text: string,
  kind: Note["kind"],
  post: boolean,
): Promise<Outcome<SessionResult>> {
  const open = await currentSession(scope);
  if (!open.ok) return open;
  const refusals = await screenInput(scope, { "The note": text });
  if (refusals.length > 0) return ok({ done: false, session: open.value, findings: refusals });

  const noted = await updateSession(scope.repo, (session) => {
    const at = addNote(session, kind, text);
    const lines = text.split(/[\r\n]+/).filter((line) => line.trim() !== "");
    if (post)
      enqueue(
        session,
        `note-${at}`,
        [`${TITLES[kind]} from session \`${session.id}\`:`, ...lines.map(literal)].join("\n\n"),
      );
    logSession(scope, session, { event: "note", note_kind: kind, posted: post && session.issues.length > 0 });
    return session.issues.length;
  });
  if (!noted.ok) return noted;
  const unposted = post && noted.value === 0 ? [warning(NOWHERE_TO_POST)] : [];
  const unsaved = asWarnings(await storeContext({ scope }));
  return resultOf(scope.repo, [...unposted, ...unsaved, ...(await catchUp(scope))]);
}

const NOWHERE_TO_POST = {
  code: "note-not-posted",
  message: "The note is kept, but the session has no Issue to post it on.",
  hint: "Attach one with `vinaya session start --issue <number>`, and repeat this command.",
};

/** Gives the note's place. A command that is repeated, as after a kill, finds its note there already. */
export function addNote({ notes, commits }: Session, kind: Note["kind"], text: string): number {
  const at = notes.findLastIndex((note) => note.kind === kind && note.text === text);
  // The same thing may well be done twice, with other work in between.
  const isLatest =
    at === notes.length - 1 &&
    commits.every((commit) => Date.parse(commit.at) <= Date.parse(notes[at]?.at ?? ""));
  if (at !== -1 && (kind !== "action" || isLatest)) return at;
  return notes.push({ kind, text, at: new Date().toISOString() }) - 1;
}
