import type { Progress } from "../gate/request.js";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const CLEAR_LINE = "\r\u001B[K";
const BAR_WIDTH = 24;

interface Live<State> {
  update(state: State): void;
  stop(): void;
}

/** Names the running checks. */
export function showProgress(): Live<Progress> {
  return liveLine(
    ({ done, total, running }, frame) =>
      `${FRAMES[frame % FRAMES.length]} ${done}/${total} ${running.join(", ")}`,
  );
}

/** Shows that line while the work lasts. */
export function withProgress<T>(work: (onProgress: (progress: Progress) => void) => Promise<T>): Promise<T> {
  const { update, stop } = showProgress();
  return work(update).finally(stop);
}

/** A bar for work that comes in many like pieces. `what` names them, in the plural. */
export function showBar(what: string): Live<{ done: number; total: number }> {
  return liveLine(({ done, total }) => {
    const filled = Math.floor((BAR_WIDTH * done) / Math.max(total, done, 1));
    return `${"█".repeat(filled).padEnd(BAR_WIDTH, "░")} ${done}/${total} ${what}`;
  });
}

/** One live line on a terminal. A quick run never shows it. */
function liveLine<State>(lineOf: (state: State, frame: number) => string): Live<State> {
  let latest: State;
  let timer: NodeJS.Timeout | undefined;
  let frames = 0;
  const draw = (): void => {
    const { isTTY, columns } = process.stderr;
    if (!isTTY || process.env.TERM === "dumb") return;
    process.stderr.write(CLEAR_LINE + lineOf(latest, frames++).slice(0, (columns || 80) - 1));
  };
  return {
    update(state) {
      latest = state;
      timer ??= setInterval(draw, 200);
    },
    stop() {
      clearInterval(timer);
      if (frames > 0) process.stderr.write(CLEAR_LINE);
    },
  };
}
