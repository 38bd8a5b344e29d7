// A line may be added to these lists, with `vitest -u`. One that goes or changes breaks somebody's program.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeProgram } from "../../apps/cli/src/commands/table.js";
import { agentGuards, builtinChecks } from "../../checks/registry.js";
import { projectRoot } from "../support/repo.js";

const readJson = (path) => JSON.parse(readFileSync(join(projectRoot, path), "utf8"));
const pinned = (lines, file) =>
  expect(`${[...new Set(lines)].sort().join("\n")}\n`).toMatchFileSnapshot(file);

function usages(command, above = "vinaya") {
  return command
    .createHelp()
    .visibleCommands(command)
    .filter((sub) => command.commands.includes(sub))
    .flatMap((sub) => {
      const name = `${above} ${sub.name()}`;
      const operands = sub.registeredArguments.map(
        ({ required, variadic }) => ` ${required ? "<value>" : "[value]"}${variadic ? "..." : ""}`,
      );
      const flags = sub.options
        .filter(({ hidden }) => !hidden)
        .map(({ short, long, required, optional, argChoices }) => {
          const value = required || optional ? ` <${argChoices?.join("|") ?? "value"}>` : "";
          return `${name} ${[long, short].filter(Boolean).join(", ")}${value}`;
        });
      return [name + operands.join(""), ...flags, ...usages(sub, name)];
    });
}

function keysOf(schema, root, path = "") {
  if (typeof schema !== "object") return [];
  if (schema.$ref)
    return keysOf(
      schema.$ref
        .split("/")
        .slice(1)
        .reduce((at, key) => at[key], root),
      root,
      path,
    );
  const below = (name) => (path ? `${path}.${name}` : name);
  return [
    ...Object.entries(schema.properties ?? {}).flatMap(([name, inner]) => [
      below(name),
      ...keysOf(inner, root, below(name)),
    ]),
    ...keysOf(schema.additionalProperties, root, below("*")),
    ...keysOf(schema.items, root, `${path}[]`),
    ...[schema.anyOf, schema.oneOf, schema.allOf].flat().flatMap((choice) => keysOf(choice, root, path)),
  ];
}

test("commands and flags", async () => {
  const program = makeProgram();
  await pinned(usages(program), "commands.txt");
});

test("config keys", async () => {
  const schema = readJson("config/vinaya.schema.json");
  await pinned(keysOf(schema, schema), "config-keys.txt");
});

test("the names of built-in checks and guards", async () => {
  await pinned(
    [...builtinChecks, ...agentGuards].map(({ name }) => name),
    "checks.txt",
  );
});

test("what the package exports", async () => {
  const kit = Object.keys(await import(join(projectRoot, "dist/check.js")));
  const entries = Object.keys(readJson("package.json").exports);
  await pinned([...entries, ...kit.map((name) => `./check ${name}`)], "exports.txt");
});
