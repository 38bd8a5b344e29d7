import { shellWord } from "../../../../checks/kit/index.js";
import type { Prepared } from "./plan/prepare.js";

/** The command that runs one check again on the same candidate. */
export function repeatCommand(
  name: string,
  { request, subject, snapshot, pullRequest }: Prepared,
  flags: readonly string[] = [],
): string {
  const words = ["vinaya", "check", name, ...flags];
  const about = pullRequest.number === undefined ? "" : `PR_NUMBER=${pullRequest.number} `;
  const comparing = flags.length === 0 && request.away?.repeatWith;
  if (comparing) return about + [...words, ...comparing].map(shellWord).join(" ");
  // `git commit -a` and `git commit <path>` stage into a lock file, which is gone after a refusal.
  const isStaged = snapshot.kind === "index" && !request.repo.indexFile.endsWith(".lock");
  if (request.messageFile !== undefined) words.push("--message-file", request.messageFile);
  else if (snapshot.kind !== "commit") words.push(isStaged ? "--staged" : "--worktree");
  // Commit mode also decides which files the check is given.
  if (request.skipFull) words.push("--skip-full");
  if (request.base !== undefined) words.push("--base", request.base);
  if (request.allFiles) words.push("--all-files");
  const command = about + words.map(shellWord).join(" ");

  const { branch, refs } = request.repo;
  const named = subject.candidate.kind === "commit" && subject.candidate.name !== "HEAD";
  const judged = named ? snapshot.head?.id : undefined;
  if (judged === undefined || judged === refs.get(`refs/heads/${branch}`)) return command;
  const ref = subject.push?.ref.localRef ?? `refs/heads/${subject.branch}`;
  const local = refs.get(ref) === judged ? /^refs\/heads\/(.+)/.exec(ref)?.[1] : undefined;
  return `git switch ${local === undefined ? `--detach ${judged}` : shellWord(local)} && ${command}`;
}
