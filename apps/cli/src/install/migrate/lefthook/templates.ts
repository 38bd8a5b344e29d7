import type { Fields } from "../../../../../../checks/formats/json.js";

export const FILE_TEMPLATE: RegExp = /(?<!\$)\{(staged_files|push_files|all_files|files)\}/g;
const ARGUMENT = /(?<!\$)\{(\d)\}/g;

/** The templates whose text is known before any hook runs. */
export function withOwnTemplates(script: string, templates: Fields, name: string): string {
  const all: Fields = { ...templates, lefthook_job_name: name };
  return script.replace(/\{([\w-]+)\}/g, (whole, key: string) =>
    Object.hasOwn(all, key) ? String(all[key] ?? "") : whole,
  );
}

/** `files` is the word that stands for the files. Quotes right around a template quote each name. */
export function withFiles(script: string, files: string): string {
  return script.replace(new RegExp(`(["']?)${FILE_TEMPLATE.source}\\1`, "g"), () => files);
}

/** `{0}` is all of git's arguments and `{1}` the first. They reach the script as values, never as code. */
export function withArguments(script: string, hook: string): { script: string; lines: string[] } {
  const whole = new RegExp(`(?<=^|\\s)(["']?)\\{${hook === "commit-msg" ? "[01]" : "0"}\\}\\1(?=$|\\s)`, "g");
  const simple = script.replace(whole, (found, _quote, at: number) =>
    quoteAt(script, at) ? found : "{args}",
  );
  const lines = new Set<string>();
  const filled = simple.replace(ARGUMENT, (_whole, number: string, at: number) => {
    const variable = `git_arg_${number}`;
    lines.add(`${variable}=$(set -- {args}; printf %s "$${number === "0" ? "*" : number}")`);
    const quote = quoteAt(simple, at);
    return `${quote}"$${variable}"${quote}`;
  });
  return { script: filled, lines: [...lines] };
}

/** The quote that is open at this point of a script, or the empty text. */
export function quoteAt(script: string, at: number): string {
  const rest = script
    .slice(0, at)
    .replace(/\\.|(?<=^|\s)#[^\n]*\n|'[^']*'|"(?:[^"\\]|\\.)*"|(["']).*/gs, "$1");
  return /["']$/.exec(rest)?.[0] ?? "";
}
