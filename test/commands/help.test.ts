import { Command } from "commander";
import { expect, test } from "vitest";
import { addCommands } from "../../apps/cli/src/commands/table.js";
import { emptyRepo } from "../support/repo.js";

test("the help fits 24 lines of 80 columns, and names every command once", async () => {
  const program = new Command().enablePositionalOptions();
  addCommands(program, () => {});
  const { stdout } = await (await emptyRepo()).vinaya("--help");
  const lines = stdout.split("\n");
  expect(lines.length).toBeLessThan(24);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);

  const rows = lines.filter((line) => line.startsWith("  ")).map((line) => line.trim().split(/ {2,}/));
  const listed = rows.flatMap(([left, right]) => (/^[a-z]/.test(left) ? left : right.split(", ")));
  expect(listed.toSorted()).toEqual(
    program.commands
      .map((command) => command.name())
      .filter((name) => name !== "__complete")
      .sort(),
  );
});
