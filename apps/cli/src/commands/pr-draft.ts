import { appendFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { cleanText, failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { draftPath, readDraft } from "../git/drafts.js";
import { editFile } from "../git/editor.js";
import type { Repo } from "../git/repo.js";
import { printJson, printProblem, say } from "../output/print.js";
import { plain } from "../output/text.js";
import { checkedOutBranch } from "../write/head.js";
import { inRepo } from "./in-repo.js";

export interface DraftFlags {
  add?: string[];
  head?: string;
  json?: boolean;
}

export function prDraft({ add, head, json = false }: DraftFlags): Promise<number> {
  return inRepo(json, async (repo) => {
    const named = head === undefined ? checkedOutBranch(repo, "name it with --head") : ok(head);
    if (!named.ok) return printProblem(named.problem, { json });
    const branch = named.value;
    const path = draftPath(repo, branch);
    const edits = add === undefined && !json && process.stdin.isTTY && process.stdout.isTTY;
    if (add !== undefined || edits) mkdirSync(dirname(path), { recursive: true });
    const done = edits ? await editFile(repo, path) : addLines(repo, branch, add ?? []);
    if (!done.ok) return printProblem(done.problem, { json });

    const draft = readDraft(repo, branch) ?? Buffer.alloc(0);
    if (json) printJson({ branch, path, body: draft.toString() });
    else if (add !== undefined) say(process.stderr, `vinaya: the draft of ${plain(branch)} has that now`);
    else if (!edits) process.stdout.write(draft);
    return 0;
  });
}

/** Appends each line that the draft does not have yet. */
function addLines(repo: Repo, branch: string, lines: readonly string[]): Outcome<void> {
  if (lines.some((line) => line.trim() === "" || /[\r\n]/.test(line))) {
    return failure("usage", "--add takes one line of text.", "Repeat --add for each line.");
  }
  for (const line of lines) {
    const draft = readDraft(repo, branch)?.toString() ?? "";
    const text = cleanText(draft);
    if (text.split("\n").some((other) => other.trim() === line.trim())) continue;
    const eol = draft.includes("\r\n") ? "\r\n" : "\n";
    appendFileSync(draftPath(repo, branch), `${text === "" || text.endsWith("\n") ? "" : eol}${line}${eol}`);
  }
  return ok(undefined);
}
