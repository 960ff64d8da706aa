/**
 * `sextant hook EVENT --client NAME`, as a script of its own, since it runs before every edit.
 *
 * Invariant: it exits with 0 whatever happens. Clients take another code for a refusal, or hide what it said.
 */
import { readFileSync, writeSync } from 'node:fs';
import { HOOK_CLIENT_NAMES, hookClientFor } from './clients/index.js';
import type { Payload } from './hook-client.js';
import { sendHookEvent } from './send.js';

async function readInput(): Promise<string> {
  try {
    return readFileSync(0, 'utf8');
  } catch {
    // Some clients hand over a pipe that does not block.
    return (await import('node:stream/consumers')).text(process.stdin);
  }
}

async function run(words: readonly string[]): Promise<string> {
  const [eventName = ''] = words.filter((word, at) => !word.startsWith('-') && words[at - 1] !== '--client');
  const name = words.includes('--client')
    ? words[words.indexOf('--client') + 1]
    : words.find((word) => word.startsWith('--client='))?.slice(9);
  const payload: unknown = JSON.parse((await readInput()).replace(/^\uFEFF/, ''));
  if (typeof payload !== 'object' || payload === null) throw new Error('its input is not a JSON object');
  const client = hookClientFor(name, payload as Payload, process.env);
  if (!client) throw new Error(`--client takes one of ${HOOK_CLIENT_NAMES.join(', ')}`);
  let event;
  try {
    event = client.read(eventName, payload as Payload);
  } catch (error) {
    return client.write(eventName, payload as Payload, {
      notice: `A hook of Sextant's was given what it cannot read: ${(error as Error).message}`,
    });
  }
  return client.write(
    eventName,
    payload as Payload,
    event ? await sendHookEvent({ ...event, client: name ?? 'claude-code' }) : {},
  );
}

run(process.argv.slice(3)).then(
  (output) => output !== '' && process.stdout.write(output),
  (error: unknown) => writeSync(2, `sextant: the hook did nothing: ${(error as Error).message}\n`),
);
