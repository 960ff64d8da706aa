import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { onTestFinished } from 'vitest';

const DRIVER = createRequire(import.meta.url).resolve('libsql');

/** Starts a process that holds a lock on the file, and gives a function that kills it without a commit. */
export async function holdLock(file: string, sql: string) {
  const script = `
    const Driver = require(process.argv[1]);
    globalThis.database = new Driver(process.argv[2]);
    database.exec(process.argv[3]);
    console.log('locked');
    process.stdin.resume();`;
  const child = spawn(process.execPath, ['-e', script, DRIVER, file, sql], { stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const kill = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  onTestFinished(kill);
  await Promise.race([once(child.stdout, 'data'), exited.then(() => Promise.reject(new Error('got no lock')))]);
  return kill;
}

/** Bundles a script that uses `CacheDatabase`, and gives the arguments with which Node runs it. */
export function cacheScript(folder: string, body: string) {
  const outfile = join(folder, 'script.mjs');
  buildSync({
    stdin: {
      contents: `import { CacheDatabase } from '../../src/storage/cache-database.ts';\n${body}`,
      resolveDir: import.meta.dirname,
    },
    define: { 'import.meta.url': JSON.stringify(import.meta.url) },
    bundle: true,
    platform: 'node',
    format: 'esm',
    outfile,
  });
  return [outfile];
}
