import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/records/scratch-data-folder.ts'],
    // Most tests wait for a process, so two run at once even on two cores.
    maxWorkers: Math.max(availableParallelism() - 1, 2),
    // Tests start real processes, on machines that may be busy.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
