/** The small process that runs programs for a large one. Invariant: none of them outlives that one. */
import { runHere } from './run.js';
import type { Order, Reply } from './starter.js';

const running = new Map<number, AbortController>();

function reply(message: Reply): void {
  process.send?.(message, () => {});
}

process.on('message', ({ id, invocation }: Order) => {
  if (!invocation) return running.get(id)?.abort();
  const controller = new AbortController();
  running.set(id, controller);
  void runHere(invocation, controller.signal)
    .then(
      (outcome) => reply({ id, outcome }),
      (error: unknown) => reply({ id, error }),
    )
    .finally(() => running.delete(id));
});

function end(): void {
  for (const controller of running.values()) controller.abort();
  process.exit();
}

process.on('disconnect', end);
// A service manager signals every process of a server, which still needs this one to finish its work.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
