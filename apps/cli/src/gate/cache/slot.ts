// One JSON value in a file of its own, as `<checksum> <JSON>`. The checksum covers the build, so that no
// build reads what another wrote.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeCacheFile } from "../../system/cache-file.js";
import { digest } from "../../system/digest.js";
import { ownBuild } from "../../system/self.js";
import { prune, storeIn } from "./store.js";

/** A larger value is not kept. */
const MOST_LENGTH = 8 * 1024 * 1024;

export interface Slot {
  /** `undefined` for a miss, which damage is too. */
  read(): unknown;
  write(value: unknown): void;
}

/** Neither call ever throws. With no cache the slot is always empty. */
export function openSlot(cache: string | undefined, subject: unknown): Slot {
  if (cache === undefined) return { read: () => undefined, write: () => {} };
  const folder = storeIn(cache);
  const file = join(folder, `slot-${digest(subject)}`);
  const checksum = (json: string): string => digest([ownBuild(), subject, json]);
  return {
    read() {
      try {
        const text = readFileSync(file, "utf8");
        const json = text.slice(text.indexOf(" ") + 1);
        return text.startsWith(`${checksum(json)} `) ? JSON.parse(json) : undefined;
      } catch {
        return undefined;
      }
    },
    write(value) {
      const json = JSON.stringify(value ?? null);
      if (json.length > MOST_LENGTH) return;
      const isNew = !existsSync(file);
      try {
        if (writeCacheFile(file, `${checksum(json)} ${json}`) && isNew) prune(folder);
      } catch {
        // The folder is someone else's to tidy.
      }
    },
  };
}
