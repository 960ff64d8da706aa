/** Runs before each test file. */
import { afterAll, vi } from 'vitest';
import { setCertificatesAside } from './network.js';

setCertificatesAside();

// The next file may run in the same process.
afterAll(() => void vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals());
