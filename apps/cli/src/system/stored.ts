// Small records that last from run to run.

import { mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { type Fields, stringsOf } from "../../../../checks/formats/json.js";
import { replaceFile } from "./replace-file.js";

/** A file that is missing, damaged or of another version has no record. The caller checks each field. */
export function readRecord(file: string): Fields | undefined {
  try {
    const record = JSON.parse(readFileSync(file, "utf8"));
    return record?.schema === 1 ? record : undefined;
  } catch {
    return undefined;
  }
}

export function writeRecord(file: string, fields: Fields): void {
  mkdirSync(dirname(file), { recursive: true });
  replaceFile(file, `${JSON.stringify({ schema: 1, ...fields })}\n`);
}

export function textsIn(value: unknown): string[] {
  return stringsOf(value) ?? [];
}
