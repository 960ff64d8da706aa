// JSON Lines, plain or gzipped: the form of the truth and of the export.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';

const NEWLINE = 10;

/** Decodes a line at a time, since a large export is longer than the longest string. */
export function* readRows(file) {
  const bytes = file.endsWith('.gz') ? gunzipSync(readFileSync(file)) : readFileSync(file);
  for (let start = 0, number = 1; start < bytes.length; number++) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    const text = bytes.toString('utf8', start, end).trim();
    start = end;
    try {
      if (text) yield JSON.parse(text);
    } catch {
      throw new Error(`${file}:${number} is not JSON.`);
    }
  }
}

export function textOfRows(rows) {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

export function writeGzipped(file, content) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, gzipSync(content, { level: 9 }));
}
