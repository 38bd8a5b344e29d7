// What the forge is owed is written down first and sent afterwards, by `sendQueue`.
import { backticksFor } from "../../../../checks/kit/index.js";
import type { Queued, Session } from "./state.js";

/**
 * Queues a comment for each of the session's Issues; call it inside `updateSession`. `name` says what it is
 * about, such as `commit-<sha>`, and no Issue gets two of one name. `text` is Markdown, with what users wrote
 * made `literal`. It passes the privacy scan when it is sent.
 */
export function enqueue(session: Session, name: string, text: string): void {
  for (const { number } of session.issues)
    add(session, {
      kind: "comment",
      key: `${session.id}/${name}/${number}`,
      issue: number,
      tried: false,
      text,
    });
}

export function enqueueClose(session: Session, issue: number): void {
  add(session, { kind: "close", key: `${session.id}/close/${issue}`, issue, tried: false });
}

function add({ queue, sent }: Session, item: Queued): void {
  if (!sent.includes(item.key) && !queue.some(({ key }) => key === item.key)) queue.push(item);
}

/** One line of inline code, in which nothing mentions a person, makes a link or is a GitLab command. */
export function literal(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  const fence = backticksFor(line);
  return fence === "`" ? `\`${line || " "}\`` : `${fence} ${line} ${fence}`;
}
