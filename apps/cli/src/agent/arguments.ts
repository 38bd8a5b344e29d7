import { parseArgs } from "node:util";
import type { Word } from "./shell/types.js";

/** The options that take a value: each one's name, with its letter or else nothing. */
export type Valued = Readonly<Record<string, string>>;

export interface Arguments {
  operands: Word[];
  /** An option with a value goes by its name, and any other as it was spelled. Neither has dashes. */
  has(...names: string[]): boolean;
  values(name: string): Word[];
}

/** Reads the arguments of a program that follows the usual rules: clusters, `--name=value` and `--`. */
export function readArguments(args: readonly Word[], valued: Valued = {}): Arguments {
  const options = Object.fromEntries(
    Object.entries(valued).map(([name, short]) => [
      name,
      { type: "string", ...(short && { short }) } as const,
    ]),
  );
  // The library takes quadratic time over a cluster, and no real one has this many flags.
  const texts = args.map(({ text }) => (/^-[^-]/.test(text) ? text.slice(0, 64) : text));
  const { tokens } = parseArgs({ args: texts, options, strict: false, tokens: true });
  const given = tokens.filter((token) => token.kind === "option");
  return {
    operands: tokens.flatMap(({ kind, index }) => (kind === "positional" ? (args[index] ?? []) : [])),
    has: (...names) =>
      given.some(({ name, value }) => names.includes(name) && (name in valued || value !== "false")),
    values: (wanted) =>
      given.flatMap(({ name, index, value, inlineValue }) => {
        const word = args[inlineValue ? index : index + 1];
        if (name !== wanted || value === undefined || word === undefined) return [];
        return inlineValue
          ? { ...word, text: word.text.slice((texts[index]?.length ?? 0) - value.length) }
          : word;
      }),
  };
}
