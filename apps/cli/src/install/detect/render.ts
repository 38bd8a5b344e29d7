// The detected tools as text: entries of a new config, and lines for the person who runs `init`.
import { Document, visit } from "yaml";
import { wordsOf } from "../../gate/command/reach.js";
import { indent } from "../../output/text.js";
import { isCommand, type Policy } from "../../policy/types.js";
import type { Declaration } from "./declare.js";
import type { Detected } from "./index.js";

/** Lists and variables go on one line where they fit. */
function asYaml(data: unknown): string {
  const document = new Document(data, { aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, node) {
      node.flow = JSON.stringify(node).length < 90;
    },
    Map(_, node) {
      node.flow = node.get("optional") === true;
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false }).trimEnd();
}

export function checkEntries({ checks }: Detected): string {
  const entries = [...checks].map(([name, { comment, fields }]) => {
    const given = Object.entries(fields).filter(
      ([, value]) => typeof value !== "object" || Object.keys(value).length > 0,
    );
    const entry = asYaml({ [name]: Object.fromEntries(given) });
    return `${indent(comment === undefined ? entry : `# ${comment}\n${entry}`, "  ")}\n\n`;
  });
  return entries.join("");
}

export function scratchEntry({ skip }: Detected): string {
  if (skip.length === 0) return "";
  return `# Ignored folders that no check reads. They are neither copied nor part of a cache key.\n${asYaml({ scratch: { skip } })}\n\n`;
}

function describe({ tool, role, fields }: Declaration): string {
  const where = fields.cwd === undefined ? "" : ` in ${fields.cwd}`;
  return `${tool.title} ${role}${where}, ${role === "tests" ? "at push" : "from commit on"}`;
}

export function declaredNotes({ checks, notes }: Detected): string[] {
  const width = Math.max(...[...checks.keys()].map((name) => name.length));
  const lines = [...checks].map(([name, one]) => `  ${name.padEnd(width)}  ${describe(one)}`);
  return [
    ...(lines.length === 0 ? [] : [`The config declares the tools that were found:\n${lines.join("\n")}`]),
    ...notes,
  ];
}

/** For a config that is kept: the tools that none of its checks starts by name. */
export function undeclaredNotes({ checks }: Detected, policy: Policy): string[] {
  const words = policy.checks.flatMap(({ work }) => (isCommand(work) ? wordsOf(work) : []));
  const started = new Set(words.map((word) => word.replace(/^.*\//, "")));
  const off = new Set(policy.off.map(({ name }) => name));
  const lines = [...checks]
    .filter(([name, { tool }]) => !started.has(tool.program) && !off.has(name))
    .map(([, one]) => `  ${describe(one)}: ${one.fields.run}`);
  return lines.length === 0 ? [] : [`These tools were found, and no check names them:\n${lines.join("\n")}`];
}
