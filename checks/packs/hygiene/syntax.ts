// What json-syntax and yaml-syntax share.
import { adviceFor } from "../../core/shared/advice.js";
import { UNKNOWN_CHANGES_CODES, unknownChanges } from "../../core/shared/unknown-changes.js";
import type { SyntaxFault } from "../../formats/syntax.js";
import type { CheckContext, CodeHelp, Finding } from "../../kit/index.js";
import { changedFiles, contentsOf, hasNewContent, TOO_LARGE_CODES, tooLargeToRead } from "./files.js";

interface Language<Dialect> {
  name: "json" | "yaml";
  mostBytes: number;
  /** `undefined` for a file in another language. */
  dialectOf(path: string): Dialect | undefined;
  faultsIn(text: string, dialect: Dialect, path: string): Promise<SyntaxFault[]>;
  /** What to do about a file that is right as it is, ahead of the `exclude` that always serves. */
  wayOut: string;
}

const MOST_PER_FILE = 100;
const LFS_POINTER = "version https://git-lfs.github.com/spec/";
const GIT_CRYPT = "\0GITCRYPT";
const NOT_TEXT: SyntaxFault = {
  kind: "invalid",
  line: 1,
  message: "The file holds a NUL byte, so it is no text.",
};

const CURES = {
  invalid: "Correct the syntax there",
  "duplicate-key": "Keep one of the two entries",
  "too-complex": "Make the structure simpler",
};

export function syntaxCodes(name: Language<unknown>["name"]): Record<string, CodeHelp> {
  const aliases = name === "yaml" ? ", or aliases expand without bounds" : "";
  return {
    [`${name}-invalid`]: {
      meaning: `A file does not parse as ${name.toUpperCase()}.`,
      cure: "Correct it at the line given; the cause may be on the line before.",
    },
    [`${name}-duplicate-key`]: {
      meaning: "A mapping has a key twice, so one of its values is lost.",
      cure: "Keep one of the two entries.",
    },
    [`${name}-too-complex`]: {
      meaning: `Values are nested too deeply${aliases}.`,
      cure: "Make the structure simpler, or add the file to the check's `exclude`.",
    },
    ...TOO_LARGE_CODES,
    ...UNKNOWN_CHANGES_CODES,
  };
}

export async function judgeSyntax<Dialect>(
  context: CheckContext<unknown>,
  { name, mostBytes, dialectOf, faultsIn, wayOut }: Language<Dialect>,
): Promise<Finding[]> {
  const files = (await changedFiles(context))?.flatMap((file) => {
    const dialect = dialectOf(file.path);
    const asBefore = !hasNewContent(file) && dialect === dialectOf(file.oldPath ?? file.path);
    return dialect === undefined || asBefore ? [] : [{ ...file, dialect }];
  });
  if (files === undefined) return [unknownChanges];
  const check = `${name}-syntax`;
  const { record } = adviceFor(context);

  const findings: Finding[] = [];
  for await (const { file, text, tooLarge } of contentsOf(context, files, mostBytes)) {
    if (tooLarge) findings.push(tooLargeToRead(file.path, check, mostBytes));
    const start = text ?? String.fromCharCode(...(await context.blob(file.blob, GIT_CRYPT.length)));
    // Git holds a stand-in for the content of these.
    if (tooLarge || start.startsWith(LFS_POINTER) || start === GIT_CRYPT) continue;
    const faults = text === undefined ? [NOT_TEXT] : await faultsIn(text, file.dialect, file.path);
    for (const { kind, line, message } of faults.slice(0, MOST_PER_FILE)) {
      const otherwise = kind === "invalid" ? wayOut : "If it is meant, add the file";
      const hint = `${CURES[kind]}, and ${record}. ${otherwise} to checks.${check}.exclude in the config.`;
      findings.push({ code: `${name}-${kind}`, message, hint, file: file.path, line });
    }
  }
  return findings;
}
