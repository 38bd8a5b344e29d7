// What the calls that are not replayed may change.
import { basename, resolve } from "node:path";
import type { Call, GitCall, Word } from "../shell/types.js";
import { type Clone, doubt } from "./clone.js";

/** These change no file, but by redirection. What a shell or `eval` starts is a call of its own. */
const HARMLESS = new Set(
  (
    ": [ basename cat cd date diff dirname echo eval exit export false gh git grep head local ls popd printf " +
    "pushd pwd read realpath return rg set shift sleep stat tail test tr true type unset wc which"
  ).split(" "),
);

function isHarmless({ program, args }: Call): boolean {
  if (program === "gh") return !args.some(({ text }) => /^(checkout|clone|download|merge|sync)$/.test(text));
  const isInline =
    /^(ba|da|k|z)?sh$/.test(program) && args.some(({ text, known }) => known && /^-[a-z]*c$/.test(text));
  return program === "" || isInline || HARMLESS.has(program);
}

function pathOf({ cwd }: Call, { text, known }: Word): string | undefined {
  return known && (cwd !== undefined || text.startsWith("/")) ? resolve(cwd ?? "/", text) : undefined;
}

export function mayWrite(call: Call, path: string): boolean {
  if (call.writes.some((word) => (pathOf(call, word) ?? path) === path)) return true;
  return !isHarmless(call) && call.args.some(({ text }) => text.includes(basename(path)));
}

export function noteProgram(clone: Clone, call: Call): void {
  if (!isHarmless(call)) doubt(clone, call.program, "files");
  const inside = call.writes.find((word) => pathOf(call, word)?.startsWith(clone.repo.root) ?? true);
  if (inside) doubt(clone, `the writing of ${inside.text}`, "files");
}

export function noteGit(clone: Clone, { subcommand, args }: GitCall): void {
  const cause = `git ${subcommand}`;
  const [flag, name, ...more] = args.filter(({ text }) => text !== "-q" && text !== "--quiet");
  const creates = /^(switch (-[cC]|--create)|checkout -[bB])$/.test(`${subcommand} ${flag?.text}`);
  if (creates && name?.known && more.length === 0) {
    clone.repo = { ...clone.repo, branch: name.text };
    moveHead(clone, clone.head);
  } else if (/^(branch|config|fetch|remote|tag)$/.test(subcommand)) doubt(clone, cause, "refs");
  else if (subcommand === "clean") doubt(clone, cause, "files");
  else if (/^(apply|restore|update-index)$/.test(subcommand)) doubt(clone, cause, "files", "index");
  else if (!/^(gc|fsck|notes|prune)$/.test(subcommand)) doubt(clone, cause, "files", "index", "head");
}

export function moveHead(clone: Clone, head: string | undefined): void {
  const { repo } = clone;
  clone.head = head;
  if (head && repo.branch)
    clone.repo = { ...repo, refs: new Map(repo.refs).set(`refs/heads/${repo.branch}`, head) };
}
