/** The command keeps its own bytecode in the cache, and runs none that it cannot vouch for. */
import { spawnSync } from 'node:child_process';
import { chmodSync, copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { needs } from '../support/platform.js';
import { temporaryFolder, unpack } from '../support/txtar.js';
import { CHECKOUT, OWN_BYTECODE, scratchEnv, sextant, SHOP } from './built.js';

function openToOthers(file: string) {
  needs('permission bits');
  chmodSync(file, 0o644);
}

test.for([
  ['whole', false, () => {}],
  ['damaged', true, (file: string) => writeFileSync(file, readFileSync(file).fill(7, 5000, 6000))],
  ['empty', true, (file: string) => writeFileSync(file, '')],
  ['open to others', true, openToOthers],
] as const)('bytecode that is %s is replaced: %s', ([, isReplaced, change]) => {
  const [root, env] = [unpack(SHOP), scratchEnv(OWN_BYTECODE)];
  const first = sextant(root, ['callers', 'encodeItem'], { env });
  const names = readdirSync(env.SEXTANT_CACHE_DIR, { recursive: true, encoding: 'utf8' });
  const file = join(
    env.SEXTANT_CACHE_DIR,
    names.find((name) => /bytecode.callers/.test(name))!,
  );
  change(file);
  const { ino } = statSync(file);
  expect(sextant(root, ['callers', 'encodeItem'], { env })).toEqual(first);
  expect(statSync(file).ino !== ino).toBe(isReplaced);
});

test('bytecode in NODE_COMPILE_CACHE serves every cache, unless caching is off', () => {
  const [root, folder] = [unpack(SHOP), temporaryFolder()];
  const run = (extra = {}) =>
    sextant(root, ['callers', 'encodeItem'], { env: scratchEnv({ NODE_COMPILE_CACHE: folder, ...extra }) });
  const uncached = run({ SEXTANT_CACHE: 'off' });
  expect(readdirSync(folder)).not.toContain('sextant');
  expect(run()).toEqual(uncached);
  const file = join(folder, 'sextant', `callers-${process.versions.modules}`);
  const { ino } = statSync(file);
  expect(run()).toEqual(uncached);
  expect(statSync(file).ino).toBe(ino);
});

test('bytecode grows by the chunks that a later run needs, and is then left alone', () => {
  const [root, folder] = [unpack(SHOP), temporaryFolder()];
  const env = scratchEnv({ NODE_COMPILE_CACHE: folder });
  const savedAfter = (tool: string) => {
    expect(sextant(root, ['call', tool, '{}'], { env }).status).toBe(0);
    return statSync(join(folder, 'sextant', `call-${process.versions.modules}`));
  };
  const [first, second] = [savedAfter('repo_status'), savedAfter('repo_metrics')];
  expect(second.size).toBeGreaterThan(first.size);
  expect(savedAfter('repo_status').ino).toBe(second.ino);
});

test('chunks of another build are not run', () => {
  const folder = temporaryFolder();
  copyFileSync(join(CHECKOUT, 'dist', 'cli.cjs'), join(folder, 'cli.cjs'));
  writeFileSync(
    join(folder, 'program.chunks'),
    `/* newer */${readFileSync(join(CHECKOUT, 'dist', 'program.chunks'), 'utf8')}`,
  );
  const options = { env: scratchEnv(), encoding: 'utf8' } as const;
  const { status, stderr } = spawnSync(process.execPath, [join(folder, 'cli.cjs'), '--version'], options);
  expect(status).toBe(1);
  expect(stderr).toContain('program.chunks is of another build, or cut short; restart Sextant');
});
