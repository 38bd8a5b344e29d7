import { parseCoAuthor, spellOutCoAuthor } from "../../formats/co-authors.js";
import type { PolicyView, Problem } from "../../kit/index.js";
import { rulesInForce } from "../conventional-commit/rules.js";

type Conflict = Omit<Problem, "code">;

const RULES_KEY = "packs.conventional-commit.rules";
const WRAPPING_RULES = ["body-max-line-length", "footer-max-line-length"];

const textsIn = (value: unknown): string[] => (Array.isArray(value) ? value.map(String) : []);
const asYaml = (texts: readonly string[]): string =>
  `[${texts.map((text) => JSON.stringify(text)).join(", ")}]`;

export function conflicts(policy: PolicyView): Conflict[] {
  const judging = policy.isOn("commit-template");
  return [
    ...(judging && policy.isOn("conventional-commit") ? withConventionalCommit(policy) : []),
    ...(judging ? withOtherLayout(policy) : []),
    ...(policy.isOn("ai-coauthor") ? withAiCoauthor(policy) : []),
  ];
}

function withConventionalCommit(policy: PolicyView): Conflict[] {
  const rules = rulesInForce(policy.optionsOf("conventional-commit") ?? {});
  const found: Conflict[] = [];
  const wrapping = WRAPPING_RULES.filter((name) => rules[name]?.[0]);
  if (wrapping.length > 0) {
    found.push({
      message: `The pack commit-template keeps each bullet on one line, and the pack conventional-commit limits lines with ${wrapping.join(" and ")}.`,
      hint: `Set ${wrapping.map((name) => `${RULES_KEY}.${name} to [0]`).join(", and set ")}.`,
    });
  }

  const [level, when, value] = rules["type-enum"] ?? [];
  const listed = textsIn(value);
  const types = textsIn(policy.optionsOf("commit-template")?.types);
  const refused = types.filter((type) => listed.includes(type) === (when === "never"));
  if (level && refused.length > 0) {
    const settled =
      when === "never" ? listed.filter((type) => !refused.includes(type)) : [...listed, ...refused];
    found.push({
      message: `The pack commit-template has ${refused.join(", ")} in types, which type-enum of the pack conventional-commit refuses.`,
      hint: `Set ${RULES_KEY}.type-enum to [${level}, ${when}, ${asYaml(settled)}].`,
    });
  }
  return found;
}

function withOtherLayout(policy: PolicyView): Conflict[] {
  const rivals = ["commit-body", "commit-subject"].filter((name) => policy.isOn(name));
  if (rivals.length === 0) return [];
  return [
    {
      message: `The packs commit-template and commit-discipline want different messages: the check commit-template is on beside ${rivals.join(" and ")}.`,
      hint: `Set ${rivals.map((name) => `checks.${name} to false`).join(", and set ")}. Or, to keep the other layout, set checks.commit-template to false.`,
    },
  ];
}

function withAiCoauthor(policy: PolicyView): Conflict[] {
  const domains = textsIn(policy.optionsOf("commit-discipline")?.aiCoauthorDomains);
  const required = textsIn(policy.optionsOf("commit-template")?.requiredCoAuthors);
  const refused = required.filter((given) => {
    const email = parseCoAuthor(spellOutCoAuthor(given))?.email ?? "";
    return domains.some((domain) => email.endsWith(`@${domain.toLowerCase()}`));
  });
  if (refused.length === 0) return [];
  const kept = required.filter((given) => !refused.includes(given));
  return [
    {
      message: `The pack commit-template has ${refused.join(", ")} in requiredCoAuthors, at an address that aiCoauthorDomains of the pack commit-discipline refuses.`,
      hint: `Set packs.commit-template.requiredCoAuthors to ${asYaml(kept)}. Or, to allow such co-authors, set checks.ai-coauthor to false.`,
    },
  ];
}
