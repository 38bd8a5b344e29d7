// Each rule must find a mistake that is planted in a real page.
import { expect, test } from "vitest";
import { commandFaults } from "./command-lines.js";
import { configFaults } from "./config-examples.js";
import { linkFaults } from "./links.js";
import { nameFaults } from "./names.js";
import { manual, parsePage, readPage } from "./pages.js";
import { runningFaults } from "./running.js";

const pages = manual();
const fenced = (lang, text) => `\`\`\`${lang}\n${text}\n\`\`\``;

// What is added to the page, the rule that must object, and a part of its objection.
test.for([
  ["[a](nowhere.md)", linkFaults, "no such file"],
  ["[a](checks.md#exec-bit)", linkFaults, "no such heading"],
  [fenced("yaml", "checks:\n  a/b: { run: x, includes: y }"), configFaults, '"includes"'],
  [fenced("yaml", "checks:\n  a/b: { run: x && y }"), configFaults, "&&"],
  ["`stages: [pre-comit]`", configFaults, "pre-comit"],
  ["`ci.shard`", configFaults, "no such config key"],
  ["`vinaya chek --all`", commandFaults, "unknown command 'chek'"],
  ["`vinaya pr reprot`", commandFaults, "unknown command 'reprot'"],
  ["`npx --no-install vinaya log --stagd`", commandFaults, "--stagd"],
  ["`vinaya check --stage push`", commandFaults, "'push' is invalid"],
  ["`vinaya check --staged --worktree`", commandFaults, "cannot be used with"],
  ["`vinaya explain not-executible`", commandFaults, "not-executible"],
  ["`vinaya test [--paths <file>]... -- <command>`", commandFaults, "--paths"],
  ["| `vinaya session …` |\n|---|\n| `finish` |", commandFaults, "unknown command 'finish'"],
  [fenced("yaml", "- run: vinaya replay"), commandFaults, "missing required argument"],
  ["`vinaya check --parallel <n> --fast`", commandFaults, "--fast"],
  ["`pr edit --fill`", commandFaults, "--fill"],
  ["`--only-newer`", commandFaults, "no command has this flag"],
  ["`doc-not-upated`", nameFaults, "doc-not-upated"],
  ["`VINAYA_SKIP=1 git commit`", nameFaults, "VINAYA_SKIP"],
  ["| Code |\n|---|\n| `pre-commit` |", nameFaults, "no such code"],
  ["`npm run tests`", nameFaults, "no such script"],
  ["`apps/cli/src/gone.ts`", nameFaults, "no such file"],
  [fenced("sh", "vinaya check --all --base nowhere"), runningFaults, "exited with 2"],
  [
    fenced("console", "$ vinaya check exec-bits\nvinaya: ok; 2 passed (against origin/main, 9 ms)"),
    runningFaults,
    "1 passed",
  ],
  [fenced("sh", "echo https://example.invalid/a"), runningFaults, "does not serve"],
  [fenced("bash", "true"), runningFaults, "list it in exceptions.ts"],
])("%s", async ([mistake, faultsOf, objection]) => {
  const { path, text } = readPage("docs/guarantees.md");
  const faults = await faultsOf(parsePage(path, `${text}\n${mistake}\n`), pages);
  expect(faults).toEqual([expect.stringContaining(objection)]);
});
