import { constants } from "node:os";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
export type StopSignal = (typeof SIGNALS)[number];

/** The exit code that shells give a process ended by the signal. */
export function signalExitCode(signal: StopSignal): number {
  return 128 + constants.signals[signal];
}

let exitsLate = false;

/**
 * For a command that ends soon after its interruptible work. A signal in between then ends it by way of the exit
 * handlers, which remove its temporary files.
 */
export function exitAtLateSignals(): void {
  exitsLate = true;
}

function exitUnlessHeard(name: StopSignal): void {
  if (process.listenerCount(name) === 1) process.exit(signalExitCode(name));
}

/**
 * Runs `work` with a signal that aborts, with the signal's name as its reason, when the user interrupts.
 * `cancel` does what a SIGTERM would.
 */
export async function interruptible<T>(
  work: (signal: AbortSignal) => Promise<T>,
  cancel?: AbortSignal,
): Promise<T> {
  const controller = new AbortController();
  const stop = (name: StopSignal): void => controller.abort(name);
  for (const name of SIGNALS) process.on(name, stop);
  const stopListening = cancel && onAbort(cancel, () => stop("SIGTERM"));
  try {
    return await work(controller.signal);
  } finally {
    stopListening?.();
    for (const name of SIGNALS) {
      if (exitsLate) process.off(name, exitUnlessHeard).on(name, exitUnlessHeard);
      process.off(name, stop);
    }
  }
}

/** Calls `listener` when the signal aborts, at once if it has. Gives a function that stops listening. */
export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  if (signal.aborted) listener();
  else signal.addEventListener("abort", listener, { once: true });
  return () => signal.removeEventListener("abort", listener);
}
