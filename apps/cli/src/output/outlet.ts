// Standard output and error. Node needs several milliseconds to set up its streams for them, so they are a last resort.
import { fstatSync, writeSync } from "node:fs";
import { errorCode } from "../system/files.js";

export type Outlet = "stdout" | "stderr";

const DESCRIPTORS = { stdout: 1, stderr: 2 } as const;
const streamed = new Set<Outlet>();
const failures = new Map<Outlet, unknown>();

export function isTerminal(outlet: Outlet): boolean {
  // Only Node's stream can tell a Windows console from other devices.
  if (process.platform === "win32") return process[outlet].isTTY === true;
  return fstatSync(DESCRIPTORS[outlet]).isCharacterDevice();
}

/** A reader that has gone, as in `vinaya check | head`, changes no verdict. */
export function write(outlet: Outlet, text: string): void {
  let rest = Buffer.from(text);
  try {
    // A Windows console takes UTF-8 only through the stream.
    const direct = process.platform !== "win32" && !streamed.has(outlet);
    while (direct && rest.length > 0) rest = rest.subarray(writeSync(DESCRIPTORS[outlet], rest));
  } catch (error) {
    if (errorCode(error) !== "EAGAIN") return void failures.set(outlet, error);
  }
  if (rest.length === 0) return;
  if (!streamed.has(outlet)) process[outlet].on("error", (error) => failures.set(outlet, error));
  streamed.add(outlet);
  process[outlet].write(rest);
}

/** Why it is no use to print more, such as `EPIPE` or `ENOSPC`. */
export function failureOf(outlet: Outlet): string | undefined {
  return errorCode(failures.get(outlet) ?? (streamed.has(outlet) ? process[outlet].errored : undefined));
}

/** Whether all that was printed has left the process, so that it may exit at once. */
export function isFlushed(): boolean {
  return [...streamed].every((outlet) => process[outlet].writableLength === 0);
}
