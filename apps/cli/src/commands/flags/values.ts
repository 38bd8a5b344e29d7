import { type Command, InvalidArgumentError } from "commander";
import { commaList } from "../../../../../checks/kit/index.js";

/** Takes the exit code of the command that ran. */
export type Finish = (exitCode: number) => void;

/** Adds a command that takes `--json`, as all do whose output is their own. */
export function addCommand(parent: Command, name: string, description: string): Command {
  return parent.command(name).description(description).option("--json", "print one JSON document");
}

export function commaSeparated(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...commaList(value)];
}

export function positiveInteger(value: string): number {
  if (/^[1-9]\d{0,8}$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Give a whole number from 1.");
}

/** That of an Issue or a pull request, as in `12` or `#12`. */
export function forgeNumber(value: string): number {
  return positiveInteger(value.trim().replace(/^#/, ""));
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export const GIVEN_TWICE = "It may be given only once.";

/** For a flag whose earlier value must not be dropped without a word. */
export function single(value: string, earlier: string | undefined): string {
  if (earlier === undefined) return value;
  throw new InvalidArgumentError(GIVEN_TWICE);
}

/** For a flag that chooses something. An unset shell variable must not choose nothing, or everything. */
export function filled(value: string): string {
  if (/[^\s,]/.test(value)) return value;
  throw new InvalidArgumentError("Give a value, or leave the flag out.");
}

export function filledList(value: string, earlier?: string[]): string[] {
  return commaSeparated(filled(value), earlier);
}

export function filledEach(value: string, earlier?: string[]): string[] {
  return repeated(filled(value), earlier);
}
