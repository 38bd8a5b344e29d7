import { type Facts, type PullRequest, shellWord } from "../../kit/index.js";

type Pull = Partial<PullRequest> | undefined;

const BY_HAND = `No commit has memory to copy. Write a section "## Memory" with text under "### Decision", "### Learnings" or "### Gotchas", and make the very last paragraph trailers such as: Decision: <why this way>
If nothing here is worth keeping and the config asks for nothing, remove the section.`;

/** A body that was refused on its way out is only in the author's hands. Any other is on the forge. */
export function cureOf(
  { stage, base, env }: Facts & { env: Readonly<Record<string, string | undefined>> },
  pull: Pull,
  canBuild: boolean,
): string {
  if (!canBuild) return BY_HAND;
  const isSent = stage !== "write" || env.VINAYA_MERGE_METHOD !== undefined;
  if (isSent && pull?.number !== undefined)
    return `To build the section and the footer from the commits, run: vinaya pr edit ${pull.number} --memory`;
  const from = shellWord(base?.name.replace(/^refs\/(remotes|heads)\//, "") ?? "HEAD");
  return `Run it again with --memory, which builds the section and the footer from the commits. For gh or glab, pipe the body through: vinaya memory pr-body --base ${from}`;
}

export function mergeCure(pull: Pull, method: string): string {
  const number = pull?.number;
  if (number === undefined) return "Give the pull request's body as the message of the merge.";
  const file = `pr-${number}.md`;
  const [save, merge] = pull?.url?.includes("/merge_requests/")
    ? [
        `glab mr view ${number} --output json | jq -r .description > ${file}`,
        `glab mr merge ${number} ${method === "squash" ? "--squash --squash-message" : "--message"} "$(cat ${file})"`,
      ]
    : [
        `gh pr view ${number} --json body --jq .body > ${file}`,
        `gh pr merge ${number} --${method === "merge" ? "merge" : "squash"} --body-file ${file}`,
      ];
  return `Merge with the body as the message. First run: ${save}\nThen, as a command of its own, run: ${merge}`;
}
