import type { Progress } from "../gate/request.js";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const CLEAR_LINE = "\r\u001B[K";

/** One live line on a terminal, naming the running checks. A quick run never shows it. */
export function showProgress(): { update(progress: Progress): void; stop(): void } {
  let latest: Progress;
  let timer: NodeJS.Timeout | undefined;
  let frames = 0;
  const draw = (): void => {
    const { isTTY, columns } = process.stderr;
    if (!isTTY || process.env.TERM === "dumb") return;
    const line = `${FRAMES[frames++ % FRAMES.length]} ${latest.done}/${latest.total} ${latest.running.join(", ")}`;
    process.stderr.write(CLEAR_LINE + line.slice(0, (columns || 80) - 1));
  };
  return {
    update(progress) {
      latest = progress;
      timer ??= setInterval(draw, 200);
    },
    stop() {
      clearInterval(timer);
      if (frames > 0) process.stderr.write(CLEAR_LINE);
    },
  };
}
