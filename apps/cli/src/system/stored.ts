// Small records that last from run to run.

import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { type Fields, stringsOf } from "../../../../checks/formats/json.js";
import { replaceFile } from "./replace-file.js";

function parsed(file: string): Fields | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8")) ?? undefined;
  } catch {
    return undefined;
  }
}

/** A file that is missing, damaged or of another version has no record. The caller checks each field. */
export function readRecord(file: string): Fields | undefined {
  const record = parsed(file);
  return record?.schema === 1 ? record : undefined;
}

/** The version of a record that a later Vinaya wrote. */
export function newerSchema(file: string): number | undefined {
  const schema = parsed(file)?.schema;
  return typeof schema === "number" && schema > 1 ? schema : undefined;
}

/** What a later Vinaya wrote there is kept beside it. It is copied, so that a kill leaves no gap. */
export function writeRecord(file: string, fields: Fields): void {
  mkdirSync(dirname(file), { recursive: true });
  const newer = newerSchema(file);
  if (newer !== undefined) copyFileSync(file, `${file}.schema-${newer}`);
  replaceFile(file, `${JSON.stringify({ schema: 1, ...fields })}\n`);
}

export function textsIn(value: unknown): string[] {
  return stringsOf(value) ?? [];
}
