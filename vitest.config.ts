import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Tests wait on real processes, so a busy machine must not fail them.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // One more than there are cores, to use the time that a test spends waiting.
    maxWorkers: availableParallelism() + 1,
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
