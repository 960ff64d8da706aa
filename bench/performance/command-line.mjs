// What the benchmarks share as commands. Exit code 1 is a missed target, and 2 a run that could not measure.
import { cpSync, existsSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { root } from '../../scripts/project.mjs';

const COMMON_OPTIONS = { dist: { type: 'string', default: join(root, 'dist') }, record: { type: 'boolean' } };

export function wholeNumber(values, flag, least = 1) {
  if (!/^\d+$/.test(values[flag]) || Number(values[flag]) < least)
    throw new Error(`--${flag} takes a whole number from ${least}, not "${values[flag]}".`);
  return Number(values[flag]);
}

/** A rebuild during the run would otherwise change the code under test, and with it the index's folder. */
function frozenBuild(dist, scratch) {
  if (!existsSync(join(dist, 'cli.js'))) throw new Error(`${dist} holds no build; run npm run build.`);
  const copy = join(scratch, 'build');
  cpSync(dist, copy, { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'));
  writeFileSync(join(copy, 'package.json'), '{"type":"module"}');
  return copy;
}

/** `main` gives whether every target was met. The manual describes the defaults of `fixed`, so `--record` needs them. */
export async function runBenchmark({ options, fixed }, main) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'sextant-bench-')));
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(2));
  try {
    if (process.platform !== 'linux') throw new Error('The benchmarks read memory from /proc, so they need Linux.');
    const { values } = parseArgs({ options: { ...COMMON_OPTIONS, ...options } });
    const changed = values.record && fixed.find((flag) => values[flag] !== options[flag].default);
    if (changed) throw new Error(`--record cannot go with --${changed}: the manual describes a run without it.`);
    process.exit((await main({ ...values, scratch, dist: frozenBuild(values.dist, scratch) })) ? 0 : 1);
  } catch (error) {
    console.error(error.message);
    process.exit(2);
  }
}
