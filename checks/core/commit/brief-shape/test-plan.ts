import {
  type Body,
  fences,
  isBlank,
  saysUnitTestsOnly,
  taggedItems,
  testPlan,
} from "../../../formats/body/index.js";
import type { BriefFinding } from "./manual.js";

const FORMS =
  "the line `Test Plan: unit-tests-only`, a fence of commands to run, or items such as `- [ ] **[principal]** <step>`";

export function testPlanFaults(brief: Body): BriefFinding[] {
  const plan = testPlan(brief);
  if (plan === undefined) {
    return [fault("The brief has no Test Plan.", `Add a \`## Test Plan\` section that holds ${FORMS}.`)];
  }
  const items = taggedItems(plan);
  const unitTestsOnly = saysUnitTestsOnly(plan);
  const hasCommands = fences(plan).some(({ content }) => !content.every(isBlank));
  if (!unitTestsOnly && !hasCommands && items.length === 0) {
    return [fault("The Test Plan has nothing to carry out.", `Give it ${FORMS}.`)];
  }
  const findings = items
    .filter(({ tag, text }) => tag === "principal" && /^[\s*_:—–-]*none(?![a-z\d])/i.test(text))
    .map(({ line }) =>
      fault(
        `The principal's Test Plan item on line ${line.number} starts with "None", which is no step to take.`,
        "Name a real step or remove the item. If unit tests are the whole plan, write `Test Plan: unit-tests-only`.",
      ),
    );
  if (unitTestsOnly && items.some(({ box }) => box !== undefined)) {
    findings.push(
      fault(
        "The Test Plan says unit-tests-only, yet has tagged checkboxes.",
        "Remove either `unit-tests-only` or the checkboxes.",
      ),
    );
  }
  return findings;
}

export function agentBoxFaults(brief: Body): BriefFinding[] {
  return taggedItems(brief.lines)
    .filter(({ tag, box }) => tag === "agent" && box !== undefined)
    .map(({ line }) => ({
      code: "brief-agent-box",
      message: `Line ${line.number} is a checkbox tagged [agent].`,
      hint: "Remove the checkbox, and put the command that the agent is to run in a fence in the Test Plan.",
    }));
}

function fault(message: string, hint: string): BriefFinding {
  return { code: "brief-test-plan", message, hint };
}
