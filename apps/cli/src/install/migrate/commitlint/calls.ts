import { posix } from "node:path";
import type { Origin, Scene, Translation } from "../source.js";

/** With one of these, the call does not go by the config that was read. */
const OTHER_RULES = /(?:^|\s)(?:-[xpd]|--extends|--parser-preset|--cwd|--options)(?![\w-])/;
const CONFIG = /(?:^|\s)(?:-g|--config)[ =]+["']?([^\s"']+)/;

/** Whether the pack conventional-commit does the work of a command that starts commitlint with these flags. */
export function isCommitlintReplaced(
  command: string,
  flags: string,
  { commitlintConfig }: Scene,
  origin: Origin,
  into: Translation,
): boolean {
  if (commitlintConfig === undefined) return false;
  const config = posix.normalize(CONFIG.exec(flags)?.[1] ?? commitlintConfig);
  const goesOn = /[;&|]/.test(flags.replace(/\d?>&\d/g, ""));
  if (goesOn || config !== commitlintConfig || OTHER_RULES.test(flags)) {
    const why = goesOn ? "does more than start commitlint" : `does not go by ${commitlintConfig} alone`;
    into.differs(
      origin,
      `"${command}" stays, since it ${why}. Take it out once conventional-commit does its work.`,
    );
    return false;
  }
  const strict = /(?:^|\s)(?:-s|--strict)\b/.test(flags)
    ? " Warnings now pass: give such rules level 2."
    : "";
  into.differs(origin, `"${command}" is left out, since conventional-commit does its work.${strict}`);
  return true;
}
