import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { knownCodes } from "../../apps/cli/src/commands/code-tables.js";
import { emptyRepo, projectRoot } from "../support/repo.js";

/** The texts that an expression spells out as its possible values. */
function spelled(node) {
  if (node === undefined) return [];
  if (ts.isStringLiteralLike(node)) return [node.text];
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(spelled);
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.QuestionQuestionToken)
    return spelled(node.right);
  return [];
}

function nodesOf(file) {
  const nodes = [];
  const visit = (node) => {
    nodes.push(node);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest, true));
  return nodes;
}

/** The functions of a file that have a parameter named `code`, with its position. */
function takersIn(nodes) {
  return nodes
    .filter((node) => ts.isParameter(node) && node.name.getText() === "code")
    .map(({ parent }) => ({
      name: (parent.name ?? parent.parent.name)?.getText(),
      at: parent.parameters.findIndex(({ name }) => name.getText() === "code"),
      exported: ts.getCombinedModifierFlags(parent.name ? parent : parent.parent) & ts.ModifierFlags.Export,
    }));
}

/** Each text that is given to a key, variable or parameter named `code`. One made at run time is not seen. */
function codesInSource() {
  const files = readdirSync(join(projectRoot, "apps/cli/src"), { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => join(projectRoot, "apps/cli/src", file));
  const sources = [join(projectRoot, "checks/kit/outcome.ts"), ...files].map(nodesOf);
  // The doctor's `fine` says that there is nothing to cure.
  const shared = sources.flatMap(takersIn).filter(({ exported, name }) => exported && name !== "fine");
  return sources.flatMap((nodes) => {
    const imported = new Set(nodes.filter(ts.isImportSpecifier).map(({ name }) => name.text));
    const takers = [...takersIn(nodes), ...shared.filter(({ name }) => imported.has(name))];
    return nodes.flatMap((node) => {
      if (ts.isPropertyAssignment(node) || ts.isVariableDeclaration(node))
        return node.name.getText() === "code" ? spelled(node.initializer) : [];
      if (!ts.isCallExpression(node) || !ts.isIdentifier(node.expression)) return [];
      const taker = takers.find(({ name }) => name === node.expression.text);
      return taker ? spelled(node.arguments[taker.at]) : [];
    });
  });
}

const NOT_REFUSALS = [
  // The `rule` of a `scan-failed` finding.
  ...["config", "denylist-unreadable", "encoding", "too-large", "scanner", "timeout"],
  // What a new session is told, Node's own code, and no code at all.
  ...["session-briefing", "ERR_SCRIPT_EXECUTION_TIMEOUT", ""],
];

test("every code that the source spells out has an explanation", () => {
  const found = new Set(codesInSource());
  // One for each way of writing a code: through `failure`, a local helper, the doctor's, and a key.
  for (const code of ["pr-exists", "forge-truncated", "hook-not-armed", "attach-failed"])
    expect(found).toContain(code);
  const known = new Set([...knownCodes(), ...NOT_REFUSALS]);
  expect([...found].filter((code) => !known.has(code))).toEqual([]);
});

test("explain gives the meaning and cure of a code of an audit, the write path and the forge", async () => {
  const repo = await emptyRepo();
  const cures = {
    "audit-history-missing": "git fetch --unshallow",
    "branch-not-pushed": "Push the branch",
    "forge-rate-limited": "A token raises the limit",
  };
  for (const [code, cure] of Object.entries(cures)) {
    const { stdout } = await repo.vinaya("explain", code);
    expect(stdout.split("To recover: ")[1]).toContain(cure);
  }
});
