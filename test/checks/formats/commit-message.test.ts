import fc from "fast-check";
import { expect, test } from "vitest";
import { storedMessage } from "../../../apps/cli/src/git/message.js";
import { parseCommitMessage } from "../../../checks/formats/commit-message.js";
import { emptyRepo } from "../../support/repo.js";

const textOf = (...lines) =>
  fc.array(fc.constantFrom(...lines), { maxLength: 8 }).map((some) => some.join("\n"));
const seeded = { seed: 6, numRuns: 200 };

test("the trailers are those that git finds", async () => {
  const repo = await emptyRepo();
  const lines = [
    "",
    "",
    "Key: a",
    "key-2 :b: c",
    "Empty:",
    "  folded",
    "\tmore",
    "Some prose: here",
    "---",
    "Signed-off-by: A <a@example.com>",
    "(cherry picked from commit abcdef1)",
  ];
  await fc.assert(
    fc.asyncProperty(textOf(...lines), async (rest) => {
      const input = `fix: subject\n${rest}\n`;
      const { stdout } = await repo.run("git", "interpret-trailers", "--parse", "--no-divider", { input });
      expect(
        parseCommitMessage(input)
          .trailers.map(({ key, value }) => `${key}: ${value}`)
          .join("\n"),
      ).toBe(stdout);
    }),
    seeded,
  );
});

test("a message is tidied as git tidies it", async () => {
  const repo = await emptyRepo();
  await fc.assert(
    fc.asyncProperty(
      textOf("", " ", "a", "b \t", "c\u00a0", "# note", " # kept"),
      fc.boolean(),
      async (input, edited) => {
        const { stdout } = await repo.run("git", "stripspace", ...(edited ? ["-s"] : []), {
          input,
          stripFinalNewline: false,
        });
        expect(storedMessage({ config: new Map() }, input, { edited }).text).toBe(stdout);
      },
    ),
    seeded,
  );
});
