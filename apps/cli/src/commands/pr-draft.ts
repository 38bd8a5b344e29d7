import { appendFileSync } from "node:fs";
import { cleanText, ok } from "../../../../checks/kit/index.js";
import { draftPath, startDraft, workingBranch } from "../git/drafts.js";
import { editFile } from "../git/editor.js";
import { printJson, printProblem, say } from "../output/print.js";
import { plain } from "../output/text.js";
import { readIfExists } from "../system/files.js";
import { checkedOutBranch } from "../write/head.js";
import { inRepo } from "./in-repo.js";

export interface DraftFlags {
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
    let path = draftPath(repo, branch);
    if (add !== undefined || edits) {
      path = await startDraft(repo, branch);
      const done = edits ? await editFile(repo, path) : ok(addLines(path, add ?? []));
      if (!done.ok) return printProblem(done.problem, { json });
    }

    const draft = (path && readIfExists(path)) || Buffer.alloc(0);
    if (json) printJson({ branch, path: path ?? null, body: draft.toString() });
    else if (add !== undefined) say("stderr", `vinaya: the draft of ${plain(branch)} has that now`);
    else if (!edits) process.stdout.write(draft);
    return 0;
  });
}

/** Appends each line that the draft does not have yet. */
function addLines(path: string, lines: readonly string[]): void {
  for (const line of lines) {
    const draft = readIfExists(path)?.toString() ?? "";
    const text = cleanText(draft);
    if (text.split("\n").some((other) => other.trim() === line.trim())) continue;
    const eol = draft.includes("\r\n") ? "\r\n" : "\n";
    appendFileSync(path, `${text === "" || text.endsWith("\n") ? "" : eol}${line}${eol}`);
  }
}
