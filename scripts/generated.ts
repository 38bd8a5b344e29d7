// The files that are made from the code, so that they cannot drift from it.
import { readFileSync } from "node:fs";
import { toJsonSchema } from "@valibot/to-json-schema";
import { RUNNER_CODES } from "../apps/cli/src/gate/codes.js";
import { describeBuiltin, describeCodes, describeOptions } from "../apps/cli/src/output/manual.js";
import { builtinCheck } from "../apps/cli/src/policy/builtins.js";
import { configSchema } from "../apps/cli/src/policy/schema.js";
import type { AgentGuard, BuiltinCheck, Pack } from "../checks/kit/index.js";
import { agentGuards, builtinChecks, coreChecks, packs } from "../checks/registry.js";
import { commandsPage } from "./commands-page.js";
import { eventJsonSchema } from "./event-schema.js";

interface SchemaNode {
  description?: string;
  properties?: Record<string, SchemaNode>;
  additionalProperties?: SchemaNode | boolean;
  anyOf?: SchemaNode[];
}

/** Each generated file's path and content. */
export function generatedFiles(): Record<string, string> {
  const schema = jsonSchema();
  const { checks, ...others } = mappingOf(schema)?.properties ?? {};
  const checkSpec = checks?.anyOf?.[0]?.additionalProperties as SchemaNode;
  const manual = readFileSync("docs/configuration.md", "utf8");
  return {
    "config/vinaya.schema.json": `${JSON.stringify(schema, null, 2)}\n`,
    "config/event.schema.json": `${JSON.stringify(eventJsonSchema(), null, 2)}\n`,
    "docs/commands.md": commandsPage(),
    "docs/checks.md": catalogue(),
    ...Object.fromEntries(packs.map((pack) => [`docs/packs/${pack.name}.md`, packPage(pack)])),
    "docs/configuration.md": withTable(withTable(manual, "Key", { properties: others }), "Field", checkSpec),
  };
}

function jsonSchema(): SchemaNode {
  const converted = toJsonSchema(configSchema, {
    typeMode: "output",
    // An option's own test, such as that of a regular expression, has no form in JSON Schema.
    ignoreActions: ["raw_check", "check"],
    overrideSchema({ valibotSchema, jsonSchema: node }) {
      if (valibotSchema.type === "object_with_rest") return { ...node, additionalProperties: false };
      if (valibotSchema.type !== "record" || !JSON.stringify(node).includes('"run"')) return undefined;
      const owned = { pattern: "^(.+:)?(?!vinaya/)[a-z0-9][a-z0-9-]*/[a-z0-9][a-z0-9-]*$" };
      return {
        ...node,
        propertyNames: {
          anyOf: [{ enum: [...builtinChecks, ...agentGuards].map(({ name }) => name) }, owned],
        },
      };
    },
  });
  return { ...converted, title: "Vinaya config" } as SchemaNode;
}

function mappingOf(node: SchemaNode): SchemaNode | undefined {
  return node.properties ? node : node.anyOf?.map(mappingOf).find(Boolean);
}

function rows(node: SchemaNode, prefix: string): string[] {
  return Object.entries(mappingOf(node)?.properties ?? {}).flatMap(([key, child]) => {
    const description = child.description ?? child.anyOf?.[0]?.description;
    const own = description === undefined ? [] : [`| \`${prefix}${key}\` | ${description} |`];
    // A pack's options are on its own page.
    return prefix === "packs." ? own : [...own, ...rows(child, `${prefix}${key}.`)];
  });
}

/** Replaces the rows of the table whose first column has this heading. */
function withTable(page: string, heading: string, node: SchemaNode): string {
  const table = new RegExp(`^(\\| ${heading} \\| Meaning \\|\\n\\|---\\|---\\|\\n)(\\|.*\\n)*`, "m");
  return page.replace(table, (_, top) => `${top}${rows(node, "").join("\n")}\n`);
}

function page(title: string, parts: readonly string[]): string {
  const top = `<!-- Made from the checks' definitions by \`npm run generate\`. -->\n# ${title}`;
  return `${[top, ...parts].filter(Boolean).join("\n\n")}\n`;
}

/** A code or an option that several checks share is described at the first, and the others link there. */
function withoutRepeats(): (check: string, text: string) => string {
  const firstAt = new Map<string, string>();
  return (check, text) =>
    text.replace(/^(- `[\w.-]+`: .*\n?)+/gm, (list) => {
      const lines = list.trimEnd().split("\n");
      const fresh = lines.filter((line) => !firstAt.has(line));
      const links = lines
        .filter((line) => firstAt.has(line))
        .map((line) => `[${line.slice(2, line.indexOf(": "))}](#${firstAt.get(line)})`);
      for (const line of fresh) firstAt.set(line, check);
      const repeated = links.length > 0 ? [`- As above: ${links.join(", ")}.`] : [];
      return [...fresh, ...repeated].join("\n") + (list.endsWith("\n") ? "\n" : "");
    });
}

function indexAndSections(checks: readonly BuiltinCheck[], guards: readonly AgentGuard[] = []): string[] {
  const index = [...checks, ...guards].map(({ name, summary }) => `| [\`${name}\`](#${name}) | ${summary} |`);
  const once = withoutRepeats();
  const section = (name: string, text: string): string => `## ${name}\n\n${once(name, text)}`;
  return [
    ["| Check | What it does |", "|---|---|", ...index].join("\n"),
    ...checks.map((check) => section(check.name, describeBuiltin(check, builtinCheck(check, {})))),
    ...guards.map((guard) => section(guard.name, describeBuiltin(guard))),
  ];
}

function catalogue(): string {
  return page("Check catalogue", [
    "These checks run with no config. Most stay quiet until the repository has what they guard. " +
      "`vinaya explain <check or code>` prints the same text, and [Configuration](configuration.md#changing-a-check) " +
      "says how to adjust one or switch it off.",
    `Packs add more: ${packs.map(({ name }) => `[\`${name}\`](packs/${name}.md)`).join(", ")}.`,
    ...indexAndSections(coreChecks),
    `## Findings from the runner\n\n${describeCodes(RUNNER_CODES)}`,
  ]);
}

function packPage({ name, summary, details, checks, guards, options = {} }: Pack): string {
  const [index = "", ...sections] = indexAndSections(checks, guards);
  return page(`The pack \`${name}\``, [summary, index, details, ...describeOptions(options), ...sections]);
}
