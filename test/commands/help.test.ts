import { expect, test } from "vitest";
import { fullName, isGroup, usageLine } from "../../apps/cli/src/commands/help.js";
import { commandsBelow, makeProgram } from "../../apps/cli/src/commands/table.js";
import { emptyRepo } from "../support/repo.js";

test("the help fits 24 lines of 80 columns, and names every command once", async () => {
  const program = makeProgram();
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

const commands = commandsBelow(makeProgram()).filter((command) => command.name() !== "__complete");

test("the help of every command fits 40 lines of 100 columns, and explains all that it lists", () => {
  for (const command of commands) {
    const lines = command.helpInformation().trimEnd().split("\n");
    expect(lines.length, fullName(command)).toBeLessThan(40);
    expect(lines.filter((line) => line.length > 100 || /\boptions?\b/i.test(line))).toEqual([]);
    const listed = [command.registeredArguments, command.options.filter(({ hidden }) => !hidden)].flat();
    expect(
      listed.filter(({ description }) => !description),
      fullName(command),
    ).toEqual([]);
  }
});

test("a usage line names the flags that must be given", () => {
  expect(commands.map(usageLine)).toContain("vinaya memory pr-body --base <ref> [flags]");
});

test("a flag has the same short form everywhere, and takes a value everywhere or nowhere", () => {
  const forms = new Map();
  for (const command of commands) {
    for (const { long, short, required } of command.options.filter(({ hidden }) => !hidden)) {
      if (!forms.has(long)) forms.set(long, { short, required });
      expect({ short, required }, `${fullName(command)} ${long}`).toEqual(forms.get(long));
    }
  }
});

test("every command takes --json, unless another program sets the form of its output", () => {
  const lacking = commands.filter(
    (command) => !isGroup(command) && !command.options.some(({ long }) => long === "--json"),
  );
  expect(lacking.map(fullName)).toEqual(["vinaya agent hook", "vinaya mcp", "vinaya completion"]);
});
