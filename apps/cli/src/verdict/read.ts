import { realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { isFields } from "../../../../checks/formats/json.js";
import { cleanText, type Failure, failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { errorCode, readStart } from "../system/files.js";
import { filesAt } from "../system/walk.js";
import { parseShard, type ShardData } from "./document.js";

export type ShardReport = ShardData & { file: string };

export const HOW_TO_WRITE =
  "Each shard writes its report with --shard <i>/<n> --format json --output <file>, to a file name of its own.";

export const MOST_REPORT_FILES = 20_000;
/** Of all reports together. */
export const MOST_REPORT_BYTES: number = 32 * 2 ** 20;

/** The shards' reports among these files and folders. In a folder, JSON of any other kind is passed over. */
export async function readShards(paths: readonly string[]): Promise<Outcome<ShardReport[]>> {
  const reports: ShardReport[] = [];
  let room = MOST_REPORT_BYTES;
  for (const path of paths) {
    const files = await jsonFilesAt(path);
    if (!files.ok) return files;
    for (const file of files.value) {
      const bytes = bytesOf(file, room);
      if (!bytes.ok) return bytes;
      const report = readShard(file, bytes.value);
      if (!report.ok) return report;
      if (report.value !== undefined) {
        reports.push(report.value);
        room -= bytes.value.length;
      } else if (file === path)
        return failure("shard-damaged", `${file} is not the report of a shard.`, HOW_TO_WRITE);
    }
  }
  return ok(reports);
}

async function jsonFilesAt(path: string): Promise<Outcome<string[]>> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats === undefined) {
    return failure(
      "shard-missing",
      `${path} does not exist.`,
      `Name the place that holds the shards' reports. ${HOW_TO_WRITE}`,
    );
  }
  if (!stats.isDirectory()) return ok([path]);
  const found = await filesAt(realpathSync(path), ".", MOST_REPORT_FILES, [".git", "node_modules"]);
  if (found === undefined) {
    return failure(
      "usage",
      `${path} holds more than ${MOST_REPORT_FILES} files.`,
      "Name a folder that holds only the reports.",
    );
  }
  return ok(
    found
      .filter((file) => /\.json$/i.test(file))
      .map((file) => join(path, file))
      .sort(),
  );
}

function damaged(file: string, why: string): Failure {
  return failure(
    "shard-damaged",
    `${file} ${why}.`,
    "Run the shard that wrote it again. If it is no shard's report, keep it out of this folder.",
  );
}

function bytesOf(file: string, room: number): Outcome<Buffer> {
  try {
    const bytes = readStart(file, room + 1);
    if (bytes.length <= room) return ok(bytes);
  } catch (error) {
    return damaged(file, `cannot be read (${errorCode(error)})`);
  }
  return failure(
    "shard-too-large",
    `With ${file}, the reports are over ${MOST_REPORT_BYTES / 2 ** 20} MiB.`,
    "Keep other files out of the folder, and have the checks print fewer findings.",
  );
}

function readShard(file: string, bytes: Buffer): Outcome<ShardReport | undefined> {
  let document: unknown;
  try {
    // Windows PowerShell's `>` writes UTF-16.
    document = JSON.parse(
      cleanText(bytes[0] === 0xff && bytes[1] === 0xfe ? bytes.toString("utf16le") : bytes),
    );
  } catch {
    return damaged(file, "is not valid JSON");
  }
  if (!isFields(document) || !isFields(document.data) || !("shard" in document.data)) return ok(undefined);
  if (document.schema !== 1) {
    return failure(
      "shard-mismatch",
      `${file} is in a format that this version of Vinaya does not read.`,
      "Use one version of Vinaya in all jobs.",
    );
  }
  const data = parseShard(document.data);
  return "wrongKey" in data ? damaged(file, `is damaged at ${data.wrongKey}`) : ok({ ...data, file });
}
