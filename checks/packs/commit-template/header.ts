import type { TemplateMessage } from "../../formats/commit-template.js";
import { parseConventionalHeader } from "../../formats/conventional.js";
import { oddSpaceNote } from "../../formats/odd-space.js";
import { type Fault, fault, quoted } from "./codes.js";
import type { Settings } from "./options.js";

const TITLE_LIMIT = 72;
const NO_COMMAND =
  /^(?:add(?:s|ed|ing)|fix(?:es|ed|ing)|(?:updat|remov|chang|mak|mov|renam)(?:es|ed|ing)|made)(?![\w-])/i;

export function headerFaults(
  { lines: [first, second] }: TemplateMessage,
  { types, scopes }: Settings,
): Fault[] {
  const faults = second?.text ? [fault("header", 2, "The line below the header is not blank.")] : [];
  const header = parseConventionalHeader(first?.text ?? "");
  if (header === undefined) {
    const text = first?.text ?? "";
    return [
      fault("header", 1, `${quoted(text)} is not "type(scope): title".${oddSpaceNote(text)}`),
      ...faults,
    ];
  }

  const { type, scope, subject } = header;
  if (scope === undefined) faults.unshift(fault("header", 1, "The header has no scope."));
  else if (!/^[a-z0-9][a-z0-9._/-]*$/.test(scope))
    faults.unshift(fault("header", 1, `${quoted(scope)} cannot be a scope.`));
  else if (scopes.length > 0 && !scopes.includes(scope)) {
    faults.push(fault("scope", 1, `The scope ${quoted(scope)} is none of ${scopes.join(", ")}.`));
  }
  if (!types.includes(type))
    faults.push(fault("type", 1, `The type ${quoted(type)} is none of ${types.join(", ")}.`));

  const { length } = [...subject];
  const verb = NO_COMMAND.exec(subject)?.[0];
  if (length >= TITLE_LIMIT) {
    faults.push(
      fault("title", 1, `The title has ${length} characters, and should have fewer than ${TITLE_LIMIT}.`),
    );
  }
  if (verb !== undefined)
    faults.push(fault("title", 1, `The title opens with "${verb}", which is no command.`));
  return faults;
}
