import type { Problem } from "../../../../checks/kit/index.js";
import type { ConfigProblem } from "./types.js";

export function withPlace({ code, message, hint, file, line }: ConfigProblem): Problem {
  return { code, message: `${file}:${line}: ${message}`, hint };
}

/** For a command that can do nothing with a refused config. */
export function firstProblem([first]: readonly ConfigProblem[]): Problem {
  if (first === undefined) throw new Error("A config was refused for no reason.");
  return withPlace(first);
}
