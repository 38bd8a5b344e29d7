// What an agent is told as it starts. Each part has a share of the room, so that none crowds out another.
import type { Finding } from "../../../../../checks/kit/index.js";
import { shortened } from "../../output/summary.js";
import { asTyped } from "../../output/text.js";
import { oneLine } from "../../session/context/format.js";
import type { Started } from "../../session/start.js";
import type { Note, Session } from "../../session/state.js";
import { findingOf } from "../../session/violations.js";

const MOST_CHARACTERS = 4000;
const LONGEST_ITEM = 600;

interface List {
  heading: string;
  items: readonly string[];
}

export function briefing({ session, resumed, findings, previous }: Started): string {
  const open = session?.violations.filter(
    (one) => one.open && !findings.some(({ code }) => code === one.code),
  );
  const own = (kind: Note["kind"]): string[] =>
    (session?.notes ?? []).filter((note) => note.kind === kind).map(({ text }) => oneLine(text));
  const source = oneLine(previous?.path ?? "");
  const lists = [
    { heading: "Open violations:", items: (open ?? []).map(findingOf).map(withCure) },
    { heading: "From vinaya session start:", items: findings.map(withCure) },
    { heading: "This session's objectives:", items: own("objective") },
    { heading: "This session's next steps:", items: own("next") },
    {
      heading: `The previous session's objectives, as ${source} notes them:`,
      items: (previous?.objectives ?? []).map(oneLine),
    },
    {
      heading: `The next steps that it left, as ${source} notes them:`,
      items: (previous?.nextSteps ?? []).map(oneLine),
    },
  ].filter(({ items }) => items.length > 0);

  const top = shortened(standing(session, resumed), LONGEST_ITEM, "…");
  const written = new Map<List, string>();
  let room = MOST_CHARACTERS - top.length;
  // The short ones go first, and leave what they do not need to the others.
  for (const list of lists.toSorted((a, b) => a.items.join("").length - b.items.join("").length)) {
    const text = `\n\n${fitted(list, Math.floor(room / (lists.length - written.size)) - 2)}`;
    written.set(list, text);
    room -= text.length;
  }
  return top + lists.map((list) => written.get(list)).join("");
}

function standing(session: Session | undefined, resumed: boolean): string {
  if (session === undefined) return "Vinaya could not open a work session.";
  const name = `Vinaya's work session ${session.id}`;
  if (session.phase !== "active") return `${name} is not active yet.`;
  const issues = session.issues.map(({ number, title }) => `#${number} ${oneLine(title)}`.trim()).join(", ");
  const note = asTyped('Leave word for the next one with: vinaya session note "<text>" --kind next');
  return `${name} ${resumed ? "goes on" : "has begun"}. ${note}${issues && `\nIssues: ${issues}`}`;
}

function withCure({ code, message, hint }: Finding): string {
  return [`${code}: ${message}`, ...`fix: ${asTyped(hint)}`.split("\n")].map(oneLine).join("\n  ");
}

function fitted({ heading, items }: List, room: number): string {
  const rest = (count: number): string => `\n(and ${count} more)`;
  let text = shortened(heading, 200, "…");
  for (const [at, item] of items.entries()) {
    const left = room - text.length - rest(items.length).length;
    const line = shortened(`\n- ${item}`, at === 0 ? Math.min(left, LONGEST_ITEM) : LONGEST_ITEM, "…");
    if (line.length > left) return text + rest(items.length - at);
    text += line;
  }
  return text;
}
