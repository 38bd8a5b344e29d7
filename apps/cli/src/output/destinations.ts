import { accessSync, constants, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { counted, type Failure, failure, type Outcome, ok } from "../../../../checks/kit/index.js";
import { errorCode, errorText } from "../system/files.js";
import { replaceFile } from "../system/replace-file.js";
import type { Format } from "./formats/names.js";

export interface ReportFlags {
  format?: Format[];
  output?: string[];
  comment?: boolean;
  json?: boolean;
  verbose?: boolean;
}

/** With no file, the report goes to stdout. */
export interface Destination {
  format: Format;
  file?: string;
}

/** Pairs the formats with the files, in order. */
export function destinationsOf({ format = [], output = [], json }: ReportFlags): Outcome<Destination[]> {
  if (format.length !== output.length && !(format.length === 1 && output.length === 0)) {
    return failure(
      "usage",
      `--format was given ${counted(format.length, "time")} and --output ${counted(output.length, "time")}.`,
      "Give each --format its --output, as in: --format sarif --output vinaya.sarif",
    );
  }
  if (output.includes("")) return failure("usage", "--output is empty.", "Give it the path of a file.");
  const wanted = format.map((name, at): Destination => {
    const given = output[at] ?? "-";
    return { format: name, file: given === "-" || given === "/dev/stdout" ? undefined : given };
  });
  const all: Destination[] = json ? [...wanted, { format: "json" }] : wanted;
  const places = all.map(({ file }) => (file === undefined ? "stdout" : resolve(file)));
  const twice = places.find((place, at) => places.indexOf(place) < at);
  if (twice === undefined) return ok(all);
  return failure("usage", `Two reports would go to ${twice}.`, "Give each --format an --output of its own.");
}

/** Makes the folder, and finds out before a long run whether the file can be written. */
export function prepareFile(file: string, flag = "--output"): Outcome<void> {
  return writing(file, flag, () => {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (file === "") throw new Error("the name is empty");
    if (stats?.isDirectory() || /[\\/]$/.test(file)) throw new Error("it is a folder");
    accessSync(stats && !stats.isFile() ? file : dirname(file), constants.W_OK);
  });
}

export function writeReport(file: string, text: string, flag = "--output"): Outcome<void> {
  return writing(file, flag, () => {
    // A pipe or a device must stay what it is.
    const special = statSync(file, { throwIfNoEntry: false })?.isFile() === false;
    (special ? writeFileSync : replaceFile)(file, `${text}\n`);
  });
}

function writing(file: string, flag: string, act: () => void): Outcome<void> {
  try {
    mkdirSync(dirname(file), { recursive: true });
    return ok(act());
  } catch (error) {
    return unwritable(file, flag, errorCode(error) ?? errorText(error));
  }
}

function unwritable(file: string, flag: string, why: string): Failure {
  return failure(
    "output-unwritable",
    `${flag} names ${file}, which cannot be written (${why}).`,
    "Give it the path of a file, in a folder that you may write to and that has room.",
  );
}
