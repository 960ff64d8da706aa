/** Writes results to stdout, no faster than its reader takes them. */

// Large enough that a write costs little beside making its lines.
const BATCH_CHARACTERS = 64 * 1024;

/** Resolves to false when the reader has gone, as `head` does once it has enough. That is no failure. */
function write(text: string): Promise<boolean> {
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (error && error.code !== 'EPIPE') reject(error);
      // A write to a file completes without the event loop, which must turn for a signal to be seen.
      else setImmediate(resolve, !error);
    });
  });
}

export async function print(text: string): Promise<void> {
  await write(text.endsWith('\n') ? text : `${text}\n`);
}

export function printJsonLines(records: Iterable<unknown>): Promise<void> {
  return printLines(records, (record) => JSON.stringify(record));
}

export async function printLines<Item>(items: Iterable<Item>, lineOf: (item: Item) => string): Promise<void> {
  let batch = '';
  for (const item of items) {
    batch += `${lineOf(item)}\n`;
    if (batch.length < BATCH_CHARACTERS) continue;
    if (!(await write(batch))) return;
    batch = '';
  }
  await write(batch);
}
