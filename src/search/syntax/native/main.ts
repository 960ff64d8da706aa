/** The helper process. It answers one request at a time, and says once that it has started. */
import { Worker } from 'node:worker_threads';
import { InputError } from '../../../workspace/input-error.js';
import type { Libraries, Operations, Request, Response } from '../protocol.js';

// V8 does not see the memory of native trees, which take some thirty times their text, so it would never collect them.
const COLLECT_AFTER_CHARACTERS = 2_000_000;

// The main thread may be held in native code when the parent is killed.
const WATCHDOG = `setInterval(() => {
  try { process.kill(${process.ppid}, 0); } catch { process.kill(process.pid, 'SIGKILL'); }
}, 1000);`;

function respond(response: Response): void {
  if (process.connected) process.send?.(response, undefined, {}, () => {});
}

function failureOf(error: unknown): Response {
  const failure = (error instanceof Error ? error.message : String(error)).replace(/\n[^]*/, '');
  return { failure, code: error instanceof InputError ? error.code : undefined };
}

async function loadOperations(): Promise<Operations> {
  const [{ register }, { compile }, { match }, { dump }] = await Promise.all([
    import('./parsing.js'),
    import('./compile.js'),
    import('./match.js'),
    import('./dump.js'),
  ]);
  register(JSON.parse(process.argv[2] ?? '{}') as Libraries);
  return { compile, match, dump };
}

try {
  const operations = await loadOperations();
  let uncollected = 0;
  process.on('message', ({ operation, grammar, input }: Request) => {
    try {
      respond({ result: operations[operation](grammar, input as never) });
    } catch (error) {
      respond(failureOf(error));
    }
    uncollected += 'text' in input ? input.text.length : 0;
    if (uncollected < COLLECT_AFTER_CHARACTERS) return;
    uncollected = 0;
    globalThis.gc?.();
  });
  respond({ result: 'started' });
  new Worker(WATCHDOG, { eval: true, execArgv: [] }).on('error', () => {}).unref();
} catch (error) {
  respond(failureOf(error));
}
