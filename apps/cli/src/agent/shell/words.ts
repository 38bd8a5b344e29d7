import { homedir } from "node:os";
import type * as Bash from "unbash";
import type { Word } from "./types.js";

/** `$0`, `$1` and so on. Absent when they are not known. */
export type Parameters = readonly Word[] | undefined;

export const literal = (text: string): Word => ({ text, known: true });
export const unknown = (text: string): Word => ({ text, known: false });

export function joinWords(words: readonly Word[], separator = ""): Word {
  return { text: words.map(({ text }) => text).join(separator), known: words.every(({ known }) => known) };
}

/** The characters that a `$1` or `$@` brings in. It is asked before any word is put together. */
export function expandedLength(node: Bash.SyntaxNode, parameters: Parameters): number {
  if (!parameters || (node.type !== "SimpleExpansion" && node.type !== "ParameterExpansion")) return 0;
  const name = /^\$\{?([\d@])\}?$/.exec(node.text)?.[1];
  if (name !== "@") return parameters[Number(name)]?.text.length ?? 0;
  return parameters.reduce((sum, { text }) => sum + text.length + 1, 0);
}

/** The arguments that a word becomes, which are several only for `"$@"`. */
export function readArguments(node: Bash.CommandArgument, parameters: Parameters): readonly Word[] {
  if (node.type === "Assignment") {
    return [joinWords([literal(`${node.name}=`), readAssigned(node, parameters)])];
  }
  if (parameters && /^"\$(@|\{@\})"$/.test(node.text)) return parameters.slice(1);
  return [readWord(node, parameters)];
}

export function readAssigned({ value, append, text }: Bash.Assignment, parameters: Parameters): Word {
  return value.type === "Word" && !append ? readWord(value, parameters, true) : unknown(text);
}

/** `isWhole` says that the shell neither splits nor globs in this place. */
export function readWord(node: Bash.Word, parameters: Parameters, isWhole = false): Word {
  const word = node.parts ? readParts(node.parts, parameters, isWhole) : literal(node.value);
  if (!node.text.startsWith("~")) return word;
  if (/^~(\/|$)/.test(node.text)) return { ...word, text: homedir() + word.text.slice(1) };
  return /^~[\w.+-]+(\/|$)/.test(node.text) ? unknown(word.text) : word;
}

function readParts(parts: readonly Bash.WordPart[], parameters: Parameters, isQuoted: boolean): Word {
  return joinWords(parts.map((part) => readPart(part, parameters, isQuoted)));
}

function readPart(part: Bash.WordPart, parameters: Parameters, isQuoted: boolean): Word {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return literal(part.value);
    case "DoubleQuoted":
    case "LocaleString":
      return readParts(part.parts, parameters, true);
    case "Glob":
      return { text: part.text, known: isQuoted };
    case "SimpleExpansion":
    case "ParameterExpansion": {
      const position = /^\$\{?(\d)\}?$/.exec(part.text)?.[1];
      if (!isQuoted || !parameters || position === undefined) return unknown(part.text);
      return parameters[Number(position)] ?? literal("");
    }
    case "CommandExpansion": {
      const [only, ...others] = part.script?.commands ?? [];
      const output = only && others.length === 0 && isQuoted ? outputOf(only.command, parameters) : undefined;
      return output ? { ...output, text: withoutFinalNewlines(output.text) } : unknown(part.text);
    }
    default:
      return unknown(part.text);
  }
}

function withoutFinalNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return text.slice(0, end);
}

/** What a command prints, if it is a `cat` that only repeats a heredoc or a here-string. */
export function outputOf(node: Bash.SyntaxNode, parameters: Parameters): Word | undefined {
  if (node.type !== "Command" || !/^(\/usr)?(\/bin\/)?cat$/.test(node.name?.value ?? "")) return undefined;
  const [only, ...others] = node.redirects;
  if (!only || others.length > 0 || node.args.some(({ text }) => text !== "-")) return undefined;
  return readInput(only, parameters);
}

export function readsInput({ descriptor, operator }: Bash.Redirection): boolean {
  const isDefault =
    descriptor === undefined || (descriptor.type === "FileDescriptor" && descriptor.value === 0);
  return isDefault && operator.startsWith("<");
}

export function readInput(node: Bash.Redirection, parameters: Parameters): Word | undefined {
  if (node.type === "Redirect" || !readsInput(node)) return undefined;
  if (node.type === "HereString") {
    return node.target && joinWords([readWord(node.target, parameters, true), literal("\n")]);
  }
  const { body, delimiter, operator } = node;
  const word = body.parts
    ? readParts(body.parts, parameters, true)
    : literal(delimiter?.quoted ? body.text : body.text.replace(/\\(?:\n|([\\$`]))/g, "$1"));
  return operator === "<<-" ? { ...word, text: word.text.replace(/(^|\n)\t+/g, "$1") } : word;
}
