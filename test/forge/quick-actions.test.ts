import fc from "fast-check";
import { expect, test } from "vitest";
import { defuseQuickActions, refuseQuickActions } from "../../apps/cli/src/forge/gitlab/quick-actions.js";
import { SEEDED } from "../support/bodies.js";
import { interpret } from "../support/gitlab/edits.js";
import { answer, GITLAB, problem } from "./connect.js";

test.each([
  "/close",
  "Text\r\n/MERGE \r\n",
  "Text\n\r/cl\rose",
  "\n  /label ~bug",
  "/next_years_command now",
  "```\n/close",
  "~~~\n/close\n~~~",
  "~~~\n```\n~~~\n```\n/close\n```",
  "\uFEFF```\na\n```\n/close\n```\nb\n```",
  "```\ncode\n```\n/close",
  "- item\n  ```\n/close\n  ```",
  "<details>\n```\n\n/close\n\n```",
  ">>>\n```\n>>>\n/close\n```",
  `${"> ".repeat(200)}deep\n\n/close`,
])("%j is refused", (text) => {
  expect(refuseQuickActions(text)?.problem.code).toBe("body-quick-action");
});

test.each([
  "Run /close there.",
  "/usr/bin/env is missing",
  "Text\n\\/close\n`/close`\n> /close\n // note",
  "```sh\r\n/app # ls\r\n```\r\n",
  "<!-- A hint -->\n<details>\n\n```\n/close\n```\n</details>",
])("%j is text", (text) => {
  expect(refuseQuickActions(text)).toBeUndefined();
});

test("what is accepted or defused makes GitLab do nothing, and defusing only adds backslashes", () => {
  const piece = fc.constantFrom(
    "\n",
    "\n",
    "\n",
    "\r",
    " ",
    "/close",
    "/merge",
    "/",
    "```",
    "~~~",
    "- ",
    "x",
    "<p>",
  );
  const texts = fc.array(piece, { maxLength: 14, size: "max" }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(texts, (text) => {
      const [state, defused] = [{ obeyed: [] }, defuseQuickActions(text)];
      interpret(state, defused);
      if (refuseQuickActions(text) === undefined) interpret(state, text);
      expect([state.obeyed, refuseQuickActions(defused), defused.replaceAll("\\", "")]).toEqual([
        [],
        undefined,
        text,
      ]);
    }),
    { ...SEEDED, numRuns: 3000 },
  );
});

test("no write sends one, and the kept comment shows it as text", async () => {
  const { server, forge } = await GITLAB.connect();
  const thread = { on: "pull", number: server.addPullRequest().number } as const;
  server.addIssue();
  const [title, body] = ["Tax", "Done.\n/merge"];
  const refusals = await Promise.all(
    [
      forge.createPullRequest({ title, body, base: "main", head: "fix", draft: false }),
      forge.updatePullRequest(1, { body }),
      forge.createIssue({ title, body, labels: [], assignees: [] }),
      forge.updateIssue(1, { body }),
      forge.postComment(thread, body),
    ].map(problem),
  );
  expect([new Set(refusals.map(({ code }) => code)), server.requests]).toEqual([
    new Set(["body-quick-action"]),
    [],
  ]);

  const results = [];
  for (const text of [body, body, "/close"])
    results.push(await answer(forge.keepComment(thread, "<!-- m -->", text)));
  expect(results).toEqual(["created", "unchanged", "updated"]);
  expect([server.comments[0].body, server.obeyed]).toEqual(["<!-- m -->\n\\/close", []]);
});
