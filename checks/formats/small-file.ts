// Files that people write by hand. Of one that is too large, only the start is ever read.
import { type Candidate, cleanText, failure, type Outcome, ok } from "../kit/index.js";

export const SAVE_AS_UTF8 = "Save it as UTF-8. In PowerShell, write it with Set-Content -Encoding utf8.";

export interface SmallFile {
  path: string;
  /** A whole number of MiB. */
  mostBytes: number;
  /** That of a refusal. */
  code: string;
}

/** `undefined` if there is no such file. */
export async function readSmallFile(
  candidate: Pick<Candidate, "locate" | "blob">,
  file: SmallFile,
): Promise<Outcome<string | undefined>> {
  const place = await candidate.locate(file.path);
  if (place.kind !== "file") return ok(undefined);
  return smallText(await candidate.blob(place.entry.blob, file.mostBytes + 1), file);
}

/** Takes the file's bytes up to one past its limit. */
export function smallText(bytes: Uint8Array, { path, mostBytes, code }: SmallFile): Outcome<string> {
  if (bytes.length > mostBytes) {
    const message = `${path} is over ${mostBytes / 2 ** 20} MiB, so it was not read.`;
    return failure(code, message, "Remove what does not belong in it.");
  }
  return bytes.includes(0) ? failure(code, `${path} is not UTF-8 text.`, SAVE_AS_UTF8) : ok(cleanText(bytes));
}
