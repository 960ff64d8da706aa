/** Runs once, to make the thousands of processes that tests start cheaper. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export function setup() {
  const folder = mkdtempSync(join(tmpdir(), 'sextant-bytecode-'));
  // They share their bytecode, since compiling is a third of a command's time.
  process.env.NODE_COMPILE_CACHE = folder;
  // With glibc they take memory in large pages, which spares most of their page faults.
  process.env.GLIBC_TUNABLES ??= 'glibc.malloc.hugetlb=1';
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
