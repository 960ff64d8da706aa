// Call truth for C and C++ from libclang. A corpus's `clang` says which files a Linux build compiles, and with which flags.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cacheFolder, run } from '../../corpora.mjs';

const PACKAGES = ['python=3.11', 'python-clang=19', 'clangxx=19'];

export function callTruth({ clang }, folder) {
  const tools = join(cacheFolder, '.tools', 'clang');
  if (!existsSync(tools)) run('micromamba', ['create', '-q', '-y', '-p', tools, '-c', 'conda-forge', ...PACKAGES]);
  const resources = run(join(tools, 'bin', 'clang'), ['-print-resource-dir'])
    .toString()
    .trim();
  const flags = ['-resource-dir', resources, '--sysroot=/', '--target=x86_64-linux-gnu', ...clang.flags];
  const oracle = fileURLToPath(new URL('clang_calls.py', import.meta.url));
  const rows = run(join(tools, 'bin', 'python'), [oracle, clang.sources, ...flags], { cwd: folder });
  return JSON.parse(rows.toString());
}
