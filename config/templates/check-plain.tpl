#!/usr/bin/env node
// Refuses a changed file that holds the marker. Put your own rule in its place.
// Try it with: vinaya check @NAME@ --worktree
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

// In pieces, so that this file does not hold it.
const MARKER = ["DO", "NOT", "COMMIT"].join(" ");

const { root, tree, changed } = JSON.parse(readFileSync(process.env.VINAYA_CONTEXT, "utf8"));
const git = (...args) => execFileSync("git", args, { cwd: root, encoding: "utf8", maxBuffer: Infinity });

function everyFile() {
  const rows = git("ls-tree", "-r", "-z", tree).split("\0");
  return rows.map((row) => ({ mode: row.slice(0, 6), path: row.slice(row.indexOf("\t") + 1) }));
}

// With no base to compare with, the change is unknown, so every file is judged.
for (const { path, mode } of changed ?? everyFile()) {
  // Deleted files, symlinks and submodules have other modes.
  if (!mode.startsWith("100")) continue;
  // This is the content being judged, which may differ from the file on disk.
  const text = git("cat-file", "blob", `${tree}:${path}`);
  for (const [index, line] of text.split("\n").entries()) {
    if (!line.includes(MARKER)) continue;
    const finding = {
      schema: 1,
      check: "@NAME@",
      severity: "error",
      code: "marker-found",
      message: `This line is marked ${MARKER}.`,
      agent_recovery_prompt: "Take out the marker and what it marks, then stage the file.",
      file: path,
      line: index + 1,
    };
    console.error(JSON.stringify(finding));
    process.exitCode = 1;
  }
}
