import { appendFileSync } from "node:fs";
import { lineEndOf, withLf } from "../../../../checks/formats/body/line-ends.js";
import { type Outcome, ok } from "../../../../checks/kit/index.js";
import { draftAt, draftPath, liveDraftPath, startDraft, workingBranch } from "../git/drafts.js";
import { editFile } from "../git/editor.js";
import { printJson, printProblem, say } from "../output/print.js";
import { plain } from "../output/text.js";
import { checkedOutBranch } from "../write/head.js";
import { inRepo } from "./in-repo.js";

interface DraftFlags {
  add?: string[];
  head?: string;
  json?: boolean;
}

export function prDraft({ add, head, json = false }: DraftFlags): Promise<number> {
  return inRepo(json, async (repo) => {
    const given = head ?? workingBranch(repo);
    const named = given === undefined ? checkedOutBranch(repo, "name it with --head") : ok(given);
    if (!named.ok) return printProblem(named.problem, { json });
    if (add?.some((line) => line.trim() === "" || /[\r\n]/.test(line))) {
      return printProblem(
        { code: "usage", message: "--add takes one line of text.", hint: "Repeat --add for each line." },
        { json },
      );
    }
    const branch = named.value;
    const edits = add === undefined && !json && process.stdin.isTTY && process.stdout.isTTY;
    let path = await liveDraftPath(repo, branch);
    if (add !== undefined || edits) {
      path = await startDraft(repo, branch);
      const done = edits ? await editFile(repo, path) : addLines(path, add ?? []);
      if (!done.ok) return printProblem(done.problem, { json });
    }
    if (edits) return 0;
    if (path === undefined && draftPath(repo, branch) !== undefined) {
      say("stderr", `note: The draft of ${plain(branch)} ended when that branch was pushed.`);
    }

    const draft = draftAt(path);
    if (!draft.ok) return printProblem(draft.problem, { json });
    if (json) printJson({ branch, path: path ?? null, body: draft.value });
    else if (add !== undefined) say("stderr", `vinaya: the draft of ${plain(branch)} has that now`);
    else process.stdout.write(draft.value);
    return 0;
  });
}

/** Appends each line that the draft does not have yet. */
function addLines(path: string, lines: readonly string[]): Outcome<void> {
  for (const line of lines) {
    const draft = draftAt(path);
    if (!draft.ok) return draft;
    const text = withLf(draft.value);
    if (text.split("\n").some((other) => other.trim() === line.trim())) continue;
    const eol = lineEndOf(draft.value);
    appendFileSync(path, `${text === "" || text.endsWith("\n") ? "" : eol}${line}${eol}`);
  }
  return ok(undefined);
}
