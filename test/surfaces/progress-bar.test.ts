import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ProgressBar } from '../../src/surfaces/cli/progress-bar.js';

beforeEach(() => void vi.useFakeTimers().stubEnv('TERM', 'xterm'));
afterEach(() => void vi.useRealTimers().unstubAllEnvs());

function drawn(terminal: { isTTY: boolean; columns?: number }, elapsedMs: number) {
  const writes: string[] = [];
  const bar = new ProgressBar({ ...terminal, write: (text) => writes.push(text) });
  vi.advanceTimersByTime(elapsedMs);
  bar.update({ phase: 'parsing', done: 1500, total: 3000 });
  bar.update({ phase: 'parsing', done: 1501, total: 3000 });
  bar.clear();
  return writes;
}

test('draws on a terminal, within its width, and erases itself', () => {
  expect(drawn({ isTTY: true }, 500)).toEqual([
    '\r\u001B[K[############------------] parsing 1,500 of 3,000 files',
    '\r\u001B[K',
  ]);
  expect(drawn({ isTTY: true, columns: 10 }, 500)[0]).toBe('\r\u001B[K[########');
});

test('stays silent in a pipe, and for quick work', () => {
  expect(drawn({ isTTY: false }, 500)).toEqual([]);
  expect(drawn({ isTTY: true }, 10)).toEqual([]);
});
