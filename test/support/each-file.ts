/** Runs before each test file. */
import { afterAll, vi } from 'vitest';
import { assetPath } from '../../src/languages/common/asset-path.js';
import { allowStarter } from '../../src/workspace/programs/starter.js';
import { setCertificatesAside } from './network.js';

setCertificatesAside();
// A process that has run many tests is large, and so slow to start git.
allowStarter(assetPath('starter-helper.js'));

// The next file may run in the same process.
afterAll(() => void vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals());
