import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../src/search/syntax/protocol.js';
import { decodeText } from '../../src/workspace/decoding.js';
import { lineChangesOf, type TextEdit } from '../../src/workspace/rewriting/line-changes.js';
import { spliceLines } from '../../src/workspace/rewriting/splice.js';
import { writeAll } from '../../src/workspace/rewriting/transaction.js';
import { temporaryFolder } from '../support/txtar.js';

function edited(bytes: Buffer, edits: TextEdit[]) {
  const text = decodeText(bytes)!;
  return spliceLines('a.py', bytes, lineChangesOf(text, edits), applyEdits(text, edits));
}

function replaced(bytes: Buffer, old: string, text: string) {
  const start = decodeText(bytes)!.indexOf(old);
  return edited(bytes, [{ start, end: start + old.length, text }]);
}

const latin = (text: string) => Buffer.from(text, 'latin1');
const utf32 = (text: string) => Buffer.from(Uint32Array.from(Array.from(text, (each) => each.codePointAt(0)!)).buffer);
const SAVINGS: Record<string, (text: string) => Buffer> = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark and CRLF': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
  'CR alone, and Ctrl-Z': (text) => Buffer.from(`${text.replaceAll('\n', '\r')}\x1A`),
  'UTF-16LE with a mark and CRLF': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'UTF-16BE without one': (text) => Buffer.from(text, 'utf16le').swap16(),
  'UTF-32LE': (text) => utf32(`\uFEFF${text}`),
  'UTF-32BE': (text) => utf32(`\uFEFF${text}`).swap32(),
  'Windows-1252': (text) => latin(text.replaceAll('€', '\x80')),
};

test.each(Object.keys(SAVINGS))('editing a file saved as %s gives the bytes of the edited text saved so', (name) => {
  const save = SAVINGS[name];
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n', 'é ', '€ '), maxLength: 12 });
  const header = '# é, and enough of a line to tell the encoding by\n';
  fc.assert(
    fc.property(fc.array(fc.tuple(text, text, text), { maxLength: 4 }), text, (parts, rest) => {
      let before = header;
      const edits = parts.map(([kept, old, added]) => {
        before += kept + old;
        return { start: before.length - old.length, end: before.length, text: added };
      });
      before += rest;
      expect(edited(save(before), edits)).toEqual(save(applyEdits(before, edits)));
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('mixed line ends and mixed encodings stay on their lines', () => {
  expect(replaced(latin('a\r\nf(\n1\r\n)\nz'), 'f(\n1\n)', 'g(\n1\n).h(\n)')).toEqual(
    latin('a\r\ng(\n1\r\n).h(\r\n)\nz'),
  );
  const mixed = latin('# \xE9\nf("\xC3\xA9")\n');
  expect(replaced(mixed, 'f', 'ü')).toEqual(latin('# \xE9\n\xC3\xBC("\xC3\xA9")\n'));
});

test("a Python file's declared encoding is kept, even while the file is all ASCII", () => {
  const japanese = latin('# coding: shift_jis\nf("\x93\xFA")\n');
  expect(replaced(japanese, 'f(', '本(')).toEqual(latin('# coding: shift_jis\n\x96\x7B("\x93\xFA")\n'));
  expect(() => replaced(japanese, 'f(', 'é(')).toThrow('saved as shift_jis, which has no "é"');
  expect(replaced(latin('# coding: latin-1\nf\n'), 'f', 'é')).toEqual(latin('# coding: latin-1\né\n'));
  expect(() => replaced(latin('# coding: ascii\nf\n'), 'f', 'é')).toThrow('saved as ascii');
});

function twoChanges() {
  const root = temporaryFolder();
  const changes = ['a', 'b'].map((path) => ({ path, before: latin(`old ${path}`), after: latin(`new ${path}`) }));
  for (const { path, before } of changes) writeFileSync(join(root, path), before);
  return { root, changes, contents: () => readdirSync(root).map((name) => readFileSync(join(root, name), 'utf8')) };
}

test('a file that was saved since it was read stops the write', () => {
  const { root, changes, contents } = twoChanges();
  writeFileSync(join(root, 'b'), 'saved');
  expect(() => writeAll(root, changes)).toThrow('b changed after it was read; no file was changed');
  expect(contents()).toEqual(['old a', 'saved']);
});

test('a failure after the first file is in place puts it back', () => {
  const { root, changes, contents } = twoChanges();
  // All three can be staged, and the last is then no longer as it was read.
  expect(() => writeAll(root, [...changes, changes[1]])).toThrow('no file was changed');
  expect(contents()).toEqual(['old a', 'old b']);
});
