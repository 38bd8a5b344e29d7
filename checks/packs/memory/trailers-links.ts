// Whether each `Supersedes` has something to supersede.
import { parseBody } from "../../formats/body/index.js";
import { distinct, type Link, type MessageParts, supersededLinks } from "../../formats/memory/entries.js";
import { hasContent, memoryFooter, memorySection } from "../../formats/memory/pr-memory.js";
import type { CheckContext, Finding, Forge, Message } from "../../kit/index.js";

type Dangling = Finding<"dangling-supersedes">;

export async function danglingLinks(
  { namesRecord, forge }: Pick<CheckContext, "namesRecord" | "forge">,
  messages: readonly { message: Message; parts: MessageParts }[],
): Promise<{ message: Message; finding: Dangling }[]> {
  const asks = messages.flatMap(({ message, parts }) => {
    const parents = message.commit?.parents ?? (message.parent === undefined ? [] : [message.parent]);
    return supersededLinks(distinct(parts.keyed)).map((link) => ({ message, parents, link }));
  });
  if (asks.length === 0) return [];
  const inHistory = await namesRecord(asks.map(({ parents, link }) => ({ parents, link })));
  const found = await Promise.all(
    asks.map(async ({ message, link }, at) => {
      const finding = inHistory[at] ? undefined : await beyondHistory(link, inHistory[at] === null, forge);
      return finding ? [{ message, finding }] : [];
    }),
  );
  return found.flat();
}

async function beyondHistory(link: Link, isShallow: boolean, forge: Forge): Promise<Dangling | undefined> {
  const code = "dangling-supersedes";
  const it = `Supersedes names ${"pr" in link ? `PR #${link.pr}` : link.hash}`;
  const unknown = (why: string, hint: string): Dangling => ({
    code,
    severity: "warning",
    message: `${it}, which is no earlier commit with memory here. ${why}`,
    hint,
  });
  if ("pr" in link) {
    const pull = await forge.pullRequest(link.pr);
    if (!pull.ok) return unknown(`The forge could not say more. ${pull.problem.message}`, pull.problem.hint);
    const body = pull.value?.state === "merged" ? parseBody(pull.value.body) : undefined;
    if (body && (memorySection(body)?.lines.some(hasContent) || memoryFooter(body))) return undefined;
  }
  if (isShallow) return unknown("This clone is shallow.", "To be sure, run: git fetch --unshallow");
  return {
    code,
    message: `${it}, which is no earlier commit with memory${"pr" in link ? " and no merged pull request with any" : ""}.`,
    hint: "Correct it or remove it. To find the record, run: vinaya memory recall --history",
  };
}
