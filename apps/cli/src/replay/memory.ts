// A hook's shelf is short and its slots follow HEAD. A replay would flood the one and rewind the others.
import { openSlot, type Slot } from "../gate/cache/slot.js";
import { openShelf, type Shelf } from "../gate/cache/store.js";

const PASSES_IN_A_WRITE = 2000;

export interface ReplayMemory {
  shelf?: Shelf;
  slotFor(subject: unknown): Slot;
  save(): void;
}

/** What built-in checks remember during one replay. Without a cache folder, nothing outlasts it. */
export function openMemory(cache: string | undefined): ReplayMemory {
  const stored = cache === undefined ? undefined : openShelf(cache, "replay");
  const unsaved: Parameters<Shelf["remember"]>[0][number][] = [];
  const save = (): void => stored?.remember(unsaved.splice(0));
  const values = new Map<string, unknown>();
  return {
    save,
    shelf: stored && {
      recall: stored.recall,
      remember(passes) {
        if (unsaved.push(...passes) >= PASSES_IN_A_WRITE) save();
      },
    },
    slotFor(subject) {
      const key = JSON.stringify(subject);
      if (!values.has(key)) values.set(key, openSlot(cache, subject).read());
      return { read: () => values.get(key), write: (value) => void values.set(key, value) };
    },
  };
}
