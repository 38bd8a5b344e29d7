// A hook's shelf is short and its slots follow HEAD. A replay would flood the one and rewind the others.
import { openSlot } from "../gate/cache/slot.js";
import { openShelf, type Shelf } from "../gate/cache/store.js";
import type { GateRequest } from "../gate/request.js";

const PASSES_IN_A_WRITE = 2000;

interface ReplayMemory extends Omit<NonNullable<GateRequest["replay"]>, "commit"> {
  save(): void;
}

/** What built-in checks remember during one replay. Without a cache folder, nothing outlasts it. */
export function openMemory(cache: string | undefined): ReplayMemory {
  const stored = cache === undefined ? undefined : openShelf(cache, "replay");
  const unsaved: Parameters<Shelf["remember"]>[0][number][] = [];
  const save = (): void => stored?.remember(unsaved.splice(0));
  const values = new Map<string, unknown>();
  const queues = new Map<string, Promise<unknown>>();
  return {
    save,
    inOrder(subject, work) {
      const key = JSON.stringify(subject);
      const result = (queues.get(key) ?? Promise.resolve()).then(work, work);
      queues.set(key, result);
      return result;
    },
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
