/** A backup on disk. Invariant: a file is whole and on the disk before it has its name. */
import { createReadStream, createWriteStream, existsSync, renameSync } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { pipeline as chain, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { onceReleased } from '../../workspace/programs/held-files.js';
import { InputError } from '../../workspace/input-error.js';
import { errorCodeOf } from '../../workspace/system-error.js';
import { backupIn, badBackup, linesOfBackup, type Backup } from './format.js';

function* textOf(backup: Backup): Generator<string> {
  for (const line of linesOfBackup(backup)) yield `${line}\n`;
}

export function sendBackup(backup: Backup, stream: NodeJS.WritableStream): Promise<void> {
  return pipeline(Readable.from(textOf(backup)), stream, { end: false });
}

/** Compressed if its name ends in `.gz`. Only its owner can read it. */
export async function saveBackup(backup: Backup, file: string, { overwrites = false } = {}): Promise<void> {
  const staged = `${file}.${process.pid}.tmp`;
  try {
    const [text, sink] = [Readable.from(textOf(backup)), createWriteStream(staged, { mode: 0o600, flags: 'wx' })];
    await (file.endsWith('.gz') ? pipeline(text, createGzip(), sink) : pipeline(text, sink));
    const handle = await open(staged, 'r+');
    await handle.sync().finally(() => handle.close());
    if (!overwrites && existsSync(file))
      throw new InputError('file_exists', `${file} exists; give another name, or --force.`);
    onceReleased(() => renameSync(staged, file));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError('unwritable_file', `${file} cannot be written (${errorCodeOf(error)}).`);
  } finally {
    await rm(staged, { force: true }).catch(() => {});
  }
}

async function* unzipped(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const chunks = source[Symbol.asyncIterator]();
  const first = await chunks.next();
  if (first.done) return;
  const all = Readable.from(
    (async function* () {
      yield first.value;
      yield* { [Symbol.asyncIterator]: () => chunks };
    })(),
  );
  // A failure on either side reaches whoever reads the last stream.
  yield* first.value[0] === 0x1f ? chain(all, createGunzip(), () => {}) : all;
}

/** PowerShell saves what it is piped as UTF-16. The decoder drops a byte order mark. */
async function* linesIn(source: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let rest = '';
  for await (const chunk of unzipped(source)) {
    decoder ??= new TextDecoder(chunk[0] === 0xff ? 'utf-16le' : chunk[0] === 0xfe ? 'utf-16be' : 'utf-8');
    const [first = '', ...others] = decoder.decode(chunk, { stream: true }).split(/[\r\n]+/);
    const lines = [rest + first, ...others];
    rest = lines.pop() ?? '';
    yield* lines;
  }
  yield rest;
}

/** `-` is standard input. */
export async function readBackup(file: string): Promise<Backup> {
  try {
    return await backupIn(linesIn(file === '-' ? process.stdin : createReadStream(file)));
  } catch (error) {
    throw error instanceof InputError ? error : badBackup(`${file} cannot be read (${errorCodeOf(error)})`);
  }
}
