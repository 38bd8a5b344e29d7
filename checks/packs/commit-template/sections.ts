import {
  bulletsOf,
  type Line,
  NO_LIMITS,
  SECTION_NAMES,
  splitVerification,
  type TemplateMessage,
} from "../../formats/commit-template.js";
import { oddSpaceNote } from "../../formats/odd-space.js";
import { type Fault, fault, quoted } from "./codes.js";
import type { Settings } from "./options.js";

const RESULT = /\b(?:pass|passed|passes|fail|failed|ok|clean|timed out|exit \d+)\b|\bnot run: *\S/i;
const UNPROVED = /\bnot run:|\btimed out\b|(?<!\b0 )\bfailed\b/i;

const bare = (text: string): string => text.trim().toLowerCase().replace(/\.$/, "");

export function sectionFaults(message: TemplateMessage, settings: Settings): Fault[] {
  const verification = bulletsOf(message, "Verification");
  return [
    ...outlineFaults(message),
    ...message.sections.flatMap(({ name, heading, bullets, strays }) => [
      ...(bullets.length === 0 ? [fault("empty-section", heading.line, `${name} has no bullet.`)] : []),
      ...strays.map(({ text, line }) =>
        fault(
          "hard-wrap",
          line,
          `${quoted(text)} does not start with "- ".${oddSpaceNote(text.trimStart().slice(0, 2))}`,
        ),
      ),
    ]),
    ...changeFaults(bulletsOf(message, "Changes")),
    ...impactFaults(bulletsOf(message, "Impact"), settings),
    ...verificationFaults(verification),
    ...limitFaults(bulletsOf(message, "Residual limits"), verification),
  ];
}

/** Only the first, since one slip in the outline tends to cause the others. */
function outlineFaults({ preamble: [above], sections }: TemplateMessage): Fault[] {
  const missing = SECTION_NAMES.filter((name) => !sections.some((section) => section.name === name));
  if (missing.length > 0) {
    return [
      fault("sections", undefined, `The message lacks ${missing.map((name) => `"${name}:"`).join(", ")}.`),
    ];
  }
  if (above) return [fault("sections", above.line, `${quoted(above.text)} stands above the first section.`)];
  for (const [at, { name, heading }] of sections.entries()) {
    const due = SECTION_NAMES[at];
    const say = (slip: string): Fault[] => [fault("sections", heading.line, `"${heading.text}" ${slip}.`)];
    if (sections.slice(0, at).some((earlier) => earlier.name === name)) return say("is repeated");
    if (name !== due) return say(`comes before "${due}:"`);
    if (heading.text !== `${name}:`) return say(`must be spelt "${name}:"`);
  }
  return [];
}

function changeFaults(bullets: readonly Line[]): Fault[] {
  const [first] = bullets;
  const onlyPaths = bullets.every(({ text }) => !/\s/.test(text) && /[/.]/.test(text));
  return first && onlyPaths ? [fault("file-list", first.line, "Changes only lists files.")] : [];
}

function impactFaults(bullets: readonly Line[], { vaguePhrases }: Settings): Fault[] {
  const vague = new Set(vaguePhrases.map(bare));
  return bullets
    .filter(({ text }) => vague.has(bare(text)))
    .map(({ text, line }) => fault("vague-impact", line, `${quoted(text)} names no impact.`));
}

function verificationFaults(bullets: readonly Line[]): Fault[] {
  const faults: Fault[] = [];
  const seen = new Set<string>();
  for (const { text, line } of bullets) {
    // The words of the command itself, as in `make clean`, report nothing.
    const { command, report } = splitVerification(text);
    if (!RESULT.test(report)) faults.push(fault("no-result", line, `${quoted(text)} gives no result.`));
    if (command === undefined) continue;
    if (seen.has(command)) faults.push(fault("repeated-check", line, `${quoted(command)} is listed again.`));
    seen.add(command);
  }
  return faults;
}

function limitFaults(bullets: readonly Line[], verification: readonly Line[]): Fault[] {
  const none = bullets.find(({ text }) => [bare(NO_LIMITS), "none", "n/a"].includes(bare(text)));
  if (none === undefined) return [];
  const say = (slip: string): Fault[] => [fault("residual", none.line, `"${none.text}" ${slip}.`)];
  const open = verification.find(({ text }) => UNPROVED.test(splitVerification(text).report));
  if (bullets.length > 1) return say("stands beside other bullets");
  if (open) return say(`is at odds with line ${open.line}, ${quoted(open.text)}`);
  return none.text === NO_LIMITS ? [] : say(`must be spelt "${NO_LIMITS}"`);
}
