import { stripVTControlCharacters } from "node:util";

/** Drops what could move the cursor, recolour the terminal or reorder the text. Tabs and line ends stay. */
export function plain(text: string): string {
  if (!/[^\t\n -~]/.test(text)) return text;
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\t\n]|[\u202A-\u202E\u2066-\u2069]/gu, "");
}
