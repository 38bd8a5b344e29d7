// Which files the pack's checks judge, and how they are read.
import { isBinary, SNIFFED_BYTES } from "../../formats/binary.js";
import {
  type Candidate,
  type Change,
  type CheckContext,
  type CodeHelp,
  cleanText,
  type Finding,
  isRegularFile,
} from "../../kit/index.js";

export type ChangedFile = Change & { blob: string };

interface Content<File> {
  file: File;
  /** With no BOM and LF line ends. Absent for a binary file, and for one over the limit. */
  text?: string;
  /** It is text, and was not read. */
  tooLarge: boolean;
}

export const MIB = 1024 * 1024;
export const MOST_TEXT_BYTES: number = 10 * MIB;
const BATCH = { files: 1000, bytes: 16 * MIB };

/** The variables that the base and the wording of hints depend on. */
export const ENV: readonly string[] = ["BASE_SHA", "VINAYA_PUSH_REFS"];
export const TIMEOUT_MS = 120_000;

/** What the change leaves at the paths that the check selects. When all files are judged, each counts as added. */
export async function changedEntries(context: CheckContext<unknown>): Promise<ChangedFile[] | undefined> {
  const changes = context.allFiles
    ? (await context.entries()).map((entry): Change => ({ ...entry, status: "added" }))
    : context.changed;
  return changes?.filter((change): change is ChangedFile => !!change.blob && context.selects(change.path));
}

export async function changedFiles(context: CheckContext<unknown>): Promise<ChangedFile[] | undefined> {
  return (await changedEntries(context))?.filter(isRegularFile);
}

/** False after a pure rename or a change of mode. */
export function hasNewContent({ blob, oldBlob }: Change): boolean {
  return blob !== oldBlob;
}

/** The blob that the path had in the base, unless it was a submodule. */
export function formerBlob({ oldBlob, oldMode }: Change): string | undefined {
  return oldMode === "160000" ? undefined : oldBlob;
}

/** Reads in batches, which bounds the memory that a large change takes. */
export async function* contentsOf<File extends { blob: string }>(
  candidate: Candidate,
  files: readonly File[],
  mostBytes: number = MOST_TEXT_BYTES,
): AsyncGenerator<Content<File>> {
  const sizes = files.length === 0 ? [] : await candidate.sizes(files.map(({ blob }) => blob));
  let batch: Promise<Content<File>>[] = [];
  let bytes = 0;
  for (const [at, file] of files.entries()) {
    const size = sizes[at] ?? 0;
    batch.push(contentOf(candidate, file, size <= mostBytes));
    bytes += Math.min(size, mostBytes);
    if (batch.length < BATCH.files && bytes < BATCH.bytes && at < files.length - 1) continue;
    yield* await Promise.all(batch);
    [batch, bytes] = [[], 0];
  }
}

async function contentOf<File extends { blob: string }>(
  candidate: Candidate,
  file: File,
  fits: boolean,
): Promise<Content<File>> {
  const text = decode(await candidate.blob(file.blob, fits ? undefined : SNIFFED_BYTES));
  return fits ? { file, text, tooLarge: false } : { file, tooLarge: text !== undefined };
}

/** Windows PowerShell writes UTF-16, which git takes for binary. */
function decode(bytes: Uint8Array): string | undefined {
  const [first, second] = bytes;
  if (first === 0xff && second === 0xfe) return cleanText(new TextDecoder("utf-16le").decode(bytes));
  if (first === 0xfe && second === 0xff) return cleanText(new TextDecoder("utf-16be").decode(bytes));
  return isBinary(bytes) ? undefined : cleanText(bytes);
}

export const TOO_LARGE_CODES: Readonly<Record<"too-large-to-read", CodeHelp>> = {
  "too-large-to-read": {
    meaning: "A warning: a text file is over the size that the check reads, so it was not judged.",
    cure: "Look through the file yourself, then add it to the check's `exclude`.",
  },
};

export function tooLargeToRead(
  path: string,
  check: string,
  mostBytes: number = MOST_TEXT_BYTES,
): Finding<"too-large-to-read"> {
  return {
    code: "too-large-to-read",
    severity: "warning",
    message: `${path} is over ${mostBytes / MIB} MiB, so ${check} did not read it.`,
    hint: `Look through it yourself. To end this warning, add it to checks.${check}.exclude in the config.`,
    file: path,
  };
}
