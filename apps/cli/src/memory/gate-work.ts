import type { PackWork } from "../gate/pack-work.js";
import { logConsidered } from "./considered.js";
import { withoutEchoes } from "./privacy-echoes.js";

export const memoryWork: PackWork = {
  before: async () => undefined,
  passed: async () => {},
  async after(judged) {
    await logConsidered(judged);
    return { ...judged, results: await withoutEchoes(judged.run, judged.results) };
  },
};
