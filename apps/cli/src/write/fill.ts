import type { Commit } from "../../../../checks/kit/index.js";

/** A title and a text from a branch's commits. `undefined` when it has none of its own. */
export function fillFrom(
  commits: readonly Commit[],
  branch: string,
): { title: string; text: string } | undefined {
  const messages = commits.filter(({ parents }) => parents.length < 2).map(({ message }) => split(message));
  if (messages.length < 2) return messages[0];
  return { title: branch.replace(/[-_]/g, " "), text: messages.map(({ title }) => `- ${title}`).join("\n") };
}

/** As for git, the subject is the whole first paragraph. */
function split(message: string): { title: string; text: string } {
  const [subject = "", ...paragraphs] = message.trim().split("\n\n");
  return { title: subject.replaceAll("\n", " "), text: paragraphs.join("\n\n") };
}
