#!/usr/bin/env node
// Refuses a changed file that holds the marker. Put your own rule in its place.
// Try it with: vinaya check @NAME@ --worktree
import { defineCheck, isRegularFile, runCheck } from "vinaya/check";

// In pieces, so that this file does not hold it.
const MARKER = ["DO", "NOT", "COMMIT"].join(" ");

await runCheck(
  defineCheck({
    name: "@NAME@",
    async run(context) {
      // With no base to compare with, the change is unknown, so every file is judged.
      const paths = context.changed?.filter(isRegularFile).map(({ path }) => path) ?? (await context.list(["**"]));
      const findings = [];
      for (const file of paths) {
        // This is the content being judged, which may differ from the file on disk.
        const text = (await context.read(file)) ?? "";
        for (const [index, line] of text.split("\n").entries()) {
          if (!line.includes(MARKER)) continue;
          findings.push({
            code: "marker-found",
            message: `This line is marked ${MARKER}.`,
            hint: "Take out the marker and what it marks, then stage the file.",
            file,
            line: index + 1,
          });
        }
      }
      return findings;
    },
  }),
);
