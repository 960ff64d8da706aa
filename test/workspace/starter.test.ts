import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { assetPath } from '../../src/languages/common/asset-path.js';
import { runHere } from '../../src/workspace/programs/run.js';
import { Starter } from '../../src/workspace/programs/starter.js';
import { has } from '../support/platform.js';
import { temporaryFolder } from '../support/txtar.js';

const never = new AbortController().signal;
const starter = new Starter(assetPath('starter-helper.js'));
const shell = (script: string, more = {}) => ({
  program: 'sh',
  args: ['-c', script],
  cwd: '/',
  env: { PATH: process.env.PATH, WORD: 'wörd' },
  input: '',
  maxBytes: Infinity,
  hasOwnGroup: true,
  ...more,
});

describe.runIf(has('a fork that slows a large process'))('a program', () => {
  describe.each([
    ['this process', runHere],
    ['the helper', starter.run.bind(starter)],
  ])('started by %s', (_, run) => {
    test('gives its bytes, its errors and its code, or why it did not start', async () => {
      expect(await run(shell(String.raw`cat; printf '\377'; echo $WORD >&2; exit 3`, { input: 'a' }), never)).toEqual({
        code: 3,
        stdout: Buffer.from([97, 255]),
        stderr: 'wörd\n',
        isTooLong: false,
      });
      expect((await run(shell('', { program: 'no-such-program' }), never)).code).toBe('ENOENT');
      await expect(run(shell('\0'), never)).rejects.toThrow('null bytes');
    });

    test('is ended when it says too much or is no longer wanted', async () => {
      expect((await run(shell('yes', { maxBytes: 1000 }), never)).isTooLong).toBe(true);
      const [cwd, controller] = [temporaryFolder(), new AbortController()];
      const ended = run(shell('sleep 600 & echo $! > new; mv new pid; wait', { cwd }), controller.signal);
      await vi.waitUntil(() => existsSync(join(cwd, 'pid')), { timeout: 30_000 });
      controller.abort();
      expect((await ended).code).toBeNull();
      // Until it is reaped, an ended process has an empty command line.
      const command = `/proc/${readFileSync(join(cwd, 'pid'), 'utf8').trim()}/cmdline`;
      await expect.poll(() => (existsSync(command) ? readFileSync(command, 'utf8') : ''), { timeout: 30_000 }).toBe('');
    });
  });

  test('fails if its helper is killed, and the next has a new helper', async () => {
    const parent = async () => Number((await starter.run(shell('echo $PPID'), never)).stdout);
    const first = await parent();
    expect(first).not.toBe(process.pid);
    const ended = starter.run(shell('sleep 1'), never);
    process.kill(first, 'SIGKILL');
    expect(await ended).toMatchObject({ code: null, stderr: 'its helper process was ended' });
    expect([first, process.pid]).not.toContain(await parent());
  });
});
