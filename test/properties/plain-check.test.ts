import { Command } from "commander";
import fc from "fast-check";
import { expect, test } from "vitest";
import { addCheck } from "../../apps/cli/src/commands/flags/check.js";
import { plainCheck } from "../../apps/cli/src/commands/flags/plain-check.js";

function parsed(args) {
  const program = new Command().enablePositionalOptions().exitOverride();
  program.configureOutput({ writeErr: () => {} });
  addCheck(program, () => {});
  const check = program.commands[0].action(() => {});
  program.parse(args, { from: "user" });
  const { cache: _byDefault, ...flags } = check.opts();
  return { names: check.args, flags };
}

const word = fc.constantFrom(
  ..."--all --all-files --diff-only --fix --json --local --skip-full --staged --verbose --worktree".split(
    " ",
  ),
  ..."--message-file --stage pre-push ci a/b lint --plan --stage=ci - constructor".split(" "),
  "",
);

test("a line that is read without the parser means what the parser says", () => {
  let read = 0;
  fc.assert(
    fc.property(fc.array(word, { maxLength: 4 }), (words) => {
      const plain = plainCheck(["check", ...words]);
      if (plain === undefined) return;
      read++;
      expect(plain).toEqual(parsed(["check", ...words]));
    }),
    { seed: 1, numRuns: 600 },
  );
  expect(read).toBeGreaterThan(200);
});
