import { printProblem, wantsJson } from "../output/print.js";
import { problemOf } from "../output/thrown.js";
import { fillFromPipeline } from "../system/pipeline.js";

/** Runs a command to its exit code. No error leaves it as a stack trace. */
export async function runToExit(command: (args: string[]) => Promise<number>): Promise<void> {
  const args = process.argv.slice(2);
  // Collecting a stack for each expected error, such as a missing file, adds up.
  if (!process.env.VINAYA_DEBUG) Error.stackTraceLimit = 0;
  // Should the process ever run out of work before there is a verdict, that must not read as a pass.
  process.exitCode = 2;
  fillFromPipeline(process.env);
  try {
    process.exitCode = await command(args);
  } catch (error) {
    printProblem(problemOf(error), { json: wantsJson(args) });
  }
}
