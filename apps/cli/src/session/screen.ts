// The privacy scan, for what a person gives a session and for what a session sends.
import { type Finding, failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { scanPrivacy } from "../memory/privacy.js";
import { hideTokens } from "../system/env.js";
import type { LocalScope } from "./scope.js";

const WITHHELD = "(The privacy scan withheld a line.)";

/** Any finding refuses the command, before the text is kept anywhere. Each label starts a sentence. */
export async function screenInput(
  { repo, env, policy }: LocalScope,
  given: Record<string, string | readonly string[] | undefined>,
): Promise<Finding[]> {
  const texts = Object.entries(given).flatMap(([label, values = []]) =>
    [values].flat().map((text) => ({ label, text })),
  );
  if (texts.length === 0) return [];
  const found = await scanPrivacy({ root: repo.root, env, policy }, texts);
  const tokens = texts.filter(({ text }) => hideTokens(text, env) !== text);
  return [
    ...found.map(({ code, message, hint }) => ({ code, message, hint })),
    ...tokens.map(({ label }) => ({
      code: "secret",
      message: `${label} holds the forge's token or a proxy's password.`,
      hint: "Take it out.",
    })),
  ];
}

/** The text without the lines that the scan objects to. Nobody can reword a comment once it is queued. */
export async function screenComment(
  { repo, env, policy }: LocalScope,
  comment: string,
): Promise<Outcome<{ text: string; withheld: boolean }>> {
  const scan = (text: string) => scanPrivacy({ root: repo.root, env, policy }, { label: "A comment", text });
  const whole = hideTokens(comment, env);
  const found = await scan(whole);
  if (found.length === 0) return ok({ text: whole, withheld: false });
  const broken = found.find(({ code }) => code === "scan-failed");
  if (broken !== undefined) return failure(broken.code, broken.message, broken.hint);
  const lines = new Set(found.map(({ line }) => line));
  const rest = whole
    .split("\n")
    .map((line, at) => (lines.has(at + 1) ? WITHHELD : line))
    .join("\n");
  return ok({ text: (await scan(rest)).length === 0 ? rest : WITHHELD, withheld: true });
}
