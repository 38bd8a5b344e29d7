import { lasting } from "../../cli/src/report/amounts.js";
import type { Timeline } from "../../cli/src/report/types.js";

export { amount, lasting, number } from "../../cli/src/report/amounts.js";

export const NONE = "–";

const inUtc = (options: Intl.DateTimeFormatOptions): ((at: string) => string) => {
  const format = new Intl.DateTimeFormat("en-GB", { ...options, timeZone: "UTC" });
  return (at) => format.format(new Date(at));
};
const clock = inUtc({ hour: "2-digit", minute: "2-digit" });
const shortDay = inUtc({ day: "numeric", month: "short" });
const day = inUtc({ day: "numeric", month: "short", year: "numeric" });

export function moment(at: string): string {
  return `${day(at)}, ${clock(at)}`;
}

export function between(from: string, to: string): string {
  if (moment(from) === moment(to)) return `${moment(from)} UTC`;
  return `${moment(from)} to ${day(from) === day(to) ? clock(to) : moment(to)} UTC`;
}

export function bucketName(start: string, unit: Timeline["unit"]): string {
  if (unit === "week") return `Week of ${day(start)}`;
  return unit === "day" ? day(start) : `${shortDay(start)}, ${clock(start)}`;
}

export function tickName(start: string, unit: Timeline["unit"]): string {
  if (unit === "minute") return clock(start);
  if (unit === "hour") return bucketName(start, unit);
  return unit === "day" ? shortDay(start) : day(start);
}

export function time(ms: number | null): string {
  return ms === null ? NONE : lasting(ms);
}

/** Only none is 0%, and only all is 100%. */
export function share(part: number, whole: number): string {
  const percent = Math.round((100 * part) / Math.max(whole, 1));
  if (percent === 0 && part > 0) return "under 1%";
  return percent === 100 && part < whole ? "over 99%" : `${percent}%`;
}

/** Spells out the characters that would break a line or reorder it unseen. */
export function visible(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu,
    (char) => `<U+${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`,
  );
}

/** Keeps both ends, since names often differ only in one. */
export function shortened(text: string, most: number): string {
  const chars = [...text];
  if (chars.length <= most) return text;
  const half = Math.floor((most - 1) / 2);
  return `${chars.slice(0, most - 1 - half).join("")}…${chars.slice(-half).join("")}`;
}
