import { type Outcome, ok } from "../../../../checks/kit/index.js";
import { readNamedFile, readStart } from "./files.js";

/** The first `most` bytes of the file that a flag names, where `-` is standard input. */
export function readInput(file: string, flag: string, most: number): Outcome<Buffer> {
  return file === "-" ? ok(readStart(0, most)) : readNamedFile(file, flag, most);
}
