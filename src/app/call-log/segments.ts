/**
 * The log's files: lines of JSON, in numbered segments for each day.
 *
 * Invariant: a file is only appended to, in single writes, or deleted whole, so processes share them without a lock.
 */
import { mkdir, open, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { startOfLastDays } from '../../team/audit/calls.js';
import { errorCodeOf } from '../../workspace/system-error.js';

const KEPT_DAYS = 30;
const KEPT_BYTES = 16 * 1024 * 1024;
const SEGMENT_BYTES = 512 * 1024;
const NAME = /^\d{4}-\d\d-\d\d\.\d{6}\.jsonl$/;

interface Segment {
  readonly file: string;
  readonly day: string;
  readonly number: number;
  readonly bytes: number;
}

export function dayOf(ms: number): string {
  return new Date(ms).toISOString().slice(0, 10);
}

export function firstKeptMs(): number {
  return startOfLastDays(KEPT_DAYS);
}

/** Another process may delete a segment at any moment. */
function unlessMissing(error: unknown): undefined {
  if (errorCodeOf(error) === 'ENOENT') return undefined;
  throw error;
}

export class Segments {
  readonly folder: string;
  #current: Segment | undefined;

  constructor(dataFolder: string) {
    this.folder = join(dataFolder, 'calls');
  }

  async append(lines: readonly string[]): Promise<void> {
    const day = dayOf(Date.now());
    const segment = this.#current?.day === day ? this.#current : await this.#begin(day);
    this.#current = undefined;
    // The user may have deleted the folder, which is how the log is cleared.
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const handle = await open(segment.file, 'a', 0o600);
    try {
      // The first line break ends whatever a process that was killed has left half written.
      await handle.write(`\n${lines.join('\n')}`);
      if ((await handle.stat()).size < SEGMENT_BYTES) this.#current = segment;
    } finally {
      await handle.close();
    }
  }

  /** The text of each segment from that day on, the oldest first. */
  async *textsSince(day: string): AsyncGenerator<string> {
    for (const segment of await this.#list())
      if (segment.day >= day) yield (await readFile(segment.file, 'utf8').catch(unlessMissing)) ?? '';
  }

  /** While the log is so full that segments go before their time: the oldest day, which may have lost its start. */
  async dayCutShort(): Promise<string | undefined> {
    const all = await this.#list();
    return all.reduce((sum, { bytes }) => sum + bytes, 0) > KEPT_BYTES - 3 * SEGMENT_BYTES ? all[0]?.day : undefined;
  }

  /** Makes room for one more segment, and gives the one to append to. */
  async #begin(day: string): Promise<Segment> {
    const [all, firstDay] = [await this.#list(), dayOf(firstKeptMs())];
    let room = KEPT_BYTES - SEGMENT_BYTES;
    for (const segment of all.toReversed()) {
      room -= segment.bytes;
      if (room < 0 || segment.day < firstDay) await rm(segment.file, { force: true });
    }
    const last = all.findLast((segment) => segment.day === day);
    if (last && last.bytes < SEGMENT_BYTES) return last;
    const number = (last?.number ?? 0) + 1;
    return { file: join(this.folder, `${day}.${String(number).padStart(6, '0')}.jsonl`), day, number, bytes: 0 };
  }

  async #list(): Promise<Segment[]> {
    const names = (await readdir(this.folder).catch(unlessMissing)) ?? [];
    const described = async (name: string): Promise<Segment> => {
      const [file, [day = '', number]] = [join(this.folder, name), name.split('.')];
      return { file, day, number: Number(number), bytes: (await stat(file).catch(unlessMissing))?.size ?? 0 };
    };
    return Promise.all(
      names
        .filter((name) => NAME.test(name))
        .sort()
        .map(described),
    );
  }
}
