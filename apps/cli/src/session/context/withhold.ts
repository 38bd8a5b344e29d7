// One secret must not cost the whole context, so only the items that hold one are left out.
import { counted, type Finding, failure, type Outcome, ok } from "../../../../../checks/kit/index.js";
import { scanPrivacy } from "../../memory/privacy.js";
import { hideTokens } from "../../system/env.js";
import type { LocalScope } from "../scope.js";
import { eachSection, oneLine } from "./format.js";
import type { Context } from "./render.js";

const WITHHELD = "(withheld by the privacy scan)";

export async function withoutPrivateText(
  { repo, env, policy }: LocalScope,
  context: Context,
): Promise<Outcome<{ context: Context; warnings: Finding[] }>> {
  const texts = [...new Set([context.title, ...Object.values(context.sections).flat()])];
  // Putting a text on one line can break up a secret, or join one.
  const forms = texts.flatMap((text) =>
    [...new Set([text, oneLine(text)])].flatMap((form) => form.split("\n").map((line) => ({ text, line }))),
  );
  const all = { label: "The session's context", text: forms.map(({ line }) => line).join("\n") };
  const found = await scanPrivacy({ root: repo.root, env, policy }, all);
  const fault = found.find(({ line }) => line === undefined);
  if (fault) return failure(fault.code, `The context was not saved. ${fault.message}`, fault.hint);

  const held = new Set(found.map(({ line = 0 }) => forms[line - 1]?.text));
  const cleared = (text: string): string => (held.has(text) ? WITHHELD : hideTokens(text, env));
  const warning: Finding = {
    code: "context-withheld",
    severity: "warning",
    message: `The context file leaves out ${counted(held.size, "item")} with a secret or a private term.`,
    hint: 'If the next session needs it, say it without them: vinaya session note "<text>"',
  };
  return ok({
    context: {
      ...context,
      title: held.has(context.title) ? "" : cleared(context.title),
      sections: eachSection((name) => context.sections[name].map(cleared)),
    },
    warnings: held.size > 0 ? [warning] : [],
  });
}
