import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { type Problem, pathArgument, shellWord } from "../../../../checks/kit/index.js";
import { errorCode, errorText, isFile, isFolder } from "./files.js";

/** What to tell the user about a system call that failed. Any other error gives `undefined`. */
export function failedCall(error: unknown): Problem | undefined {
  const errno = errorCode(error) ?? "";
  if (!/^E[A-Z]+$/.test(errno)) return undefined;
  const problem = (message: string, hint: string): Problem => ({ code: "system-error", message, hint });
  const { path, dest = path, syscall } = error as NodeJS.ErrnoException & { dest?: string };
  // To any call but `mkdir`, a file that exists already may be just what belongs there.
  const obstacle =
    dest === undefined || (errno === "EEXIST" && syscall !== "mkdir") ? undefined : inTheWay(errno, dest);
  if (obstacle !== undefined) {
    const word = shellWord(pathArgument(obstacle));
    return problem(
      `${obstacle} is ${errno === "EISDIR" ? "a folder, where a file" : "a file, where a folder"} is needed.`,
      `If you gave that path, give another. Otherwise move it away: mv ${word} ${word}.damaged`,
    );
  }
  return problem(
    errorText(error),
    ["ENOSPC", "EDQUOT", "EROFS"].includes(errno)
      ? `Vinaya needs room to write in the repository and in ${tmpdir()}. Make some, or set TMPDIR to another folder.`
      : "Check that the path exists and that you may use it.",
  );
}

function inTheWay(errno: string, path: string): string | undefined {
  if (errno === "EISDIR") return isFolder(path) ? path : undefined;
  if (errno !== "ENOTDIR" && errno !== "EEXIST") return undefined;
  if (isFile(path)) return path;
  return dirname(path) === path ? undefined : inTheWay(errno, dirname(path));
}
