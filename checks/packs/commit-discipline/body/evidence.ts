// The trailers `Visual` and `Verified`.
import { spellings } from "../../../formats/composed.js";
import { shortList } from "../../../kit/index.js";
import type { BodyOptions } from "../options.js";
import { isStored, lengthOf, quoted, trailer } from "../reading.js";
import { GENERATED } from "../ui.js";
import { type Fault, fault } from "./codes.js";
import { type Context, type Entry, endsInOneOf, naReason, phraseIn } from "./terms.js";

const NOT_UI = `If nobody looks at such a file, as with a fixture, give it the attribute ${GENERATED} in .gitattributes.`;

export async function visualFaults(context: Context, entry: Entry): Promise<Fault[]> {
  const { options } = context;
  const value = trailer(entry, "Visual");
  const ui = shortList(entry.uiPaths);
  if (value === undefined)
    return ui
      ? [fault("missing-visual", `The commit touches UI and has no Visual trailer: ${ui}.`, NOT_UI)]
      : [];
  const unreasoned = fault("missing-visual", needsReason("Visual", options));
  if (value === "n/a") return [unreasoned];
  const reason = naReason(value);
  if (reason === undefined) return artefactFaults(context, entry, "visual-path-not-found", value);

  const found = lengthOf(reason) < options.reasonMin ? [unreasoned] : [];
  const deferral = phraseIn(reason, options.deferrals, { whole: true });
  if (deferral)
    found.push(fault("visual-rationale-defers", `Visual puts the picture off with ${quoted(deferral)}.`));
  found.push(...vagueness("visual-rationale-vague", reason, options));
  if (ui && !options.allowVisualNaOnUi)
    found.push(fault("visual-na-on-ui-touch", `Visual is n/a, but the commit touches UI: ${ui}.`, NOT_UI));
  return found;
}

export async function verifiedFaults(context: Context, entry: Entry): Promise<Fault[]> {
  const { options } = context;
  const value = trailer(entry, "Verified");
  switch (value) {
    case undefined:
      return [fault("missing-verified", "The message has no Verified trailer.")];
    case "operator-confirmed":
      return [];
    case "agent-confirmed":
      return lengthOf(trailer(entry, "Verified-how") ?? "") >= options.verifiedHowMin
        ? []
        : [
            fault(
              "missing-verified-how",
              `agent-confirmed needs a Verified-how of ${options.verifiedHowMin} characters or more.`,
            ),
          ];
    case "red-then-green":
      return trailer(entry, "Red-then-green")?.startsWith("n/a")
        ? [fault("verified-red-then-green-mismatch", "Verified rests on Red-then-green, which is n/a.")]
        : [];
    case "build-only":
      return [fault("verified-build-only-removed", "A build alone does not show that the change works.")];
  }
  const reason = naReason(value);
  if (value === "n/a" || (reason !== undefined && lengthOf(reason) < options.reasonMin))
    return [fault("missing-verified", needsReason("Verified", options))];
  if (reason !== undefined) return vagueness("verified-rationale-vague", reason, options);
  return value.includes("/") || endsInOneOf(value, options.artefactExtensions)
    ? artefactFaults(context, entry, "verified-path-not-found", value)
    : [fault("missing-verified", `Verified is in none of its forms: ${quoted(value)}.`)];
}

function needsReason(key: string, { reasonMin }: BodyOptions): string {
  return `An n/a in ${key} needs a reason of ${reasonMin} characters or more.`;
}

function vagueness(
  code: `${"visual" | "verified"}-rationale-vague`,
  reason: string,
  { categories }: BodyOptions,
): Fault[] {
  if (phraseIn(reason, categories) !== undefined) return [];
  return [
    fault(code, `The reason ${quoted(reason)} names no category.`, `Use one of: ${categories.join(", ")}.`),
  ];
}

async function artefactFaults(
  context: Context,
  entry: Entry,
  code: `${"visual" | "verified"}-path-not-found`,
  path: string,
): Promise<Fault[]> {
  // The file stayed on the machine where the commit was made.
  if (isStored(entry)) return [];
  const found = await Promise.all(spellings(path).map((name) => context.isOnDisk(name)));
  return found.includes(true) ? [] : [fault(code, `There is no file ${quoted(path)}.`)];
}
