import type { Progress } from "../gate/request.js";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const CLEAR_LINE = "\r\u001B[K";

/** One live line on a terminal, naming the running checks. A quick run never shows it. */
export function showProgress(stream: NodeJS.WriteStream): { update(progress: Progress): void; stop(): void } {
  if (!stream.isTTY || process.env.TERM === "dumb") return { update() {}, stop() {} };
  let latest: Progress | undefined;
  let frames = 0;
  const timer = setInterval(() => {
    if (latest === undefined) return;
    const line = `${FRAMES[frames++ % FRAMES.length]} ${latest.done}/${latest.total} ${latest.running.join(", ")}`;
    stream.write(CLEAR_LINE + line.slice(0, (stream.columns || 80) - 1));
  }, 200);
  return {
    update(progress) {
      latest = progress;
    },
    stop() {
      clearInterval(timer);
      if (frames > 0) stream.write(CLEAR_LINE);
    },
  };
}
