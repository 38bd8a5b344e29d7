import { InvalidArgumentError } from "commander";

/** Takes the exit code of the command that ran. */
export type Finish = (exitCode: number) => void;

export function commaSeparated(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(",").map((item) => item.trim())].filter(Boolean);
}

export function positiveInteger(value: string): number {
  if (/^[1-9]\d{0,8}$/.test(value)) return Number(value);
  throw new InvalidArgumentError("It must be a whole number from 1.");
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
