import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/** Vitest starts with the largest files. These are small and take long, so they would end alone. */
const LONG = /\/test\/(docs|stress|properties|e2e)\//;

class LongFilesFirst extends BaseSequencer {
  async sort(files) {
    const sorted = await super.sort(files);
    return sorted.sort((a, b) => LONG.test(b.moduleId) - LONG.test(a.moduleId));
  }
}

export default defineConfig({
  test: {
    // Tests wait on real processes, so a busy machine must not fail them.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // More than there are cores, to use the time that a test spends waiting.
    maxWorkers: availableParallelism() + 2,
    sequence: { sequencer: LongFilesFirst },
    // No test changes a module, so each worker loads them once.
    isolate: false,
    projects: [
      { extends: true, test: { name: "offline", include: ["test/**/*.test.ts"], exclude: ["test/real/**"] } },
      // These install other people's tools from the npm registry.
      {
        extends: true,
        test: {
          name: "real",
          include: ["test/real/**/*.test.ts"],
          testTimeout: 900_000,
          hookTimeout: 900_000,
        },
      },
    ],
  },
});
