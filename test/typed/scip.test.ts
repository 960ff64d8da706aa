/** Indexes from scip-typescript, and written ones for the encodings that it does not use. */
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import fc from 'fast-check';
import protobuf from 'protobufjs/minimal.js';
import { expect, test } from 'vitest';
import { loadScip, placeDocuments, ScipAnswers } from '../../src/toolchain/scip/answers.js';
import { damageTo, runs } from '../strain/mutations.js';
import { scratchEnv, sextant } from '../surfaces/built.js';
import { parseArchive, unpack } from '../support/txtar.js';
import { callsIn, edit, open, REMAPPED } from './support.js';

const INDEXER = createRequire(import.meta.url).resolve('@sourcegraph/scip-typescript');
const MANIFESTS = `-- package.json --
{ "name": "shop", "version": "1.0.0" }
-- tsconfig.json --
{ "compilerOptions": { "target": "esnext", "moduleResolution": "node" } }
`;
const PROJECT = `${REMAPPED}${MANIFESTS}-- clock.ts --
import { alone as aliased } from './other';
export class Clock { constructor() {} static now() {} now() {} }
class Watch extends Clock {}
/* é😀 */ new Clock().now(); aliased(); new Watch();
`;
const SAVE = 'save calls model.ts#User.save typed';

const placeOf = ({ path, line, column, name }) => `${path}:${line}:${column} ${name}`;

// The indexer takes a second, so each project's index is made once.
const indexes = new Map<string, Buffer>();

function indexed(archive: string, folder = '') {
  const root = unpack(archive, { useGit: false });
  const [file, made] = [join(root, folder, 'index.scip'), indexes.get(archive)];
  if (made) writeFileSync(file, made);
  else execFileSync(process.execPath, [INDEXER, 'index', '--no-progress-bar'], { cwd: join(root, folder) });
  indexes.set(archive, readFileSync(file));
  return { root, file };
}

test('an index fills gaps without trust, and later commands use it', async () => {
  const { root, file } = indexed(PROJECT);
  const env = scratchEnv();
  expect(sextant(root, ['import', 'index.scip', '--root', '.'], { env })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Imported 4 documents from scip-typescript [\d.]+\n$/),
  });
  expect(sextant(root, ['status', '--root', '.'], { env }).stdout).toContain('typed in 4 of 4 files (scip-typescript');
  const repository = await open(root);
  await repository.importScip(file);
  expect(await callsIn(repository, 'main.ts')).toContain(SAVE);
  expect(await callsIn(repository, 'clock.ts')).toEqual([
    'Clock instantiates clock.ts#Clock typed',
    'now calls clock.ts#Clock.now~2 typed',
    'aliased calls other.ts#alone typed',
    expect.stringContaining('Watch instantiates clock.ts#Watch'),
  ]);
});

test.each([
  ['a line is added', 'main.ts', (text: string) => `\n${text}`],
  ['a call takes a name of the same length', 'main.ts', (text: string) => text.replace('.save', '.load')],
  ['the target is renamed', 'model.ts', (text: string) => text.replace('save', 'load')],
])('a document is skipped and counted when %s', async (_, path, change) => {
  const { root, file } = indexed(PROJECT);
  edit(root, path, change);
  const repository = await open(root);
  expect(await repository.importScip(file)).toMatchObject({ imported: 3, stale: [path], unknown: 0 });
  expect(await callsIn(repository, 'main.ts')).toEqual(['wrap calls model.ts#wrap syntactic']);
});

test('an index of one folder is placed there', async () => {
  const { root, file } = indexed(`${REMAPPED}${MANIFESTS}`.replaceAll(/^-- /gm, '-- web/'), 'web');
  const repository = await open(root);
  await repository.importScip(file);
  expect(await callsIn(repository, 'web/main.ts')).toContain('save calls web/model.ts#User.save typed');
});

test('a file that is no index of this folder is a clear error', async () => {
  const { root, file } = indexed(PROJECT);
  const repository = await open(root);
  const refusal = (part: string) => ({ code: 'bad_scip', message: expect.stringContaining(part) });
  await expect(repository.importScip(join(root, 'absent.scip'))).rejects.toMatchObject(refusal('does not exist'));
  await expect(repository.importScip(root)).rejects.toMatchObject(refusal('cannot be read'));
  const elsewhere = await open(unpack('-- a.ts --\n', { useGit: false }));
  await expect(elsewhere.importScip(file)).rejects.toMatchObject(refusal('No document'));
  for (const bytes of [readFileSync(file).subarray(0, -7), '{"json": true}', '']) {
    writeFileSync(file, bytes);
    await expect(repository.importScip(file)).rejects.toMatchObject(refusal('is not a whole SCIP index'));
  }
});

test('a damaged index is refused, or gives only definitions that are spelled at their place', async () => {
  const { root, file } = indexed(PROJECT);
  const texts = new Map(parseArchive(PROJECT).files.map(({ path, text }) => [path, text]));
  const wordsIn = (text: string) =>
    text
      .split('\n')
      .flatMap((line, at) =>
        [...line.matchAll(/\w+/g)].map((word) => ({ line: at + 1, column: word.index + 1, name: word[0] })),
      );
  const declared = new Set(
    [...texts].flatMap(([path, text]) => wordsIn(text).map((word) => placeOf({ path, ...word }))),
  );
  const seen = { refusals: 0, definitions: 0 };
  const property = fc.asyncProperty(damageTo(readFileSync(file)), async (bytes) => {
    writeFileSync(file, bytes);
    const index = await loadScip(file).catch((error) => {
      if (error.code !== 'bad_scip') throw error;
      seen.refusals++;
    });
    if (!index) return;
    const answers = new ScipAnswers(index);
    const documents = placeDocuments(index, file, root, (path) => texts.has(path));
    for (const [path, document] of documents) answers.add(path, document, texts.get(path)!);
    const found = [...documents.keys()]
      .flatMap((path) => answers.resolve(path, wordsIn(texts.get(path)!)))
      .flatMap((resolution) => resolution?.definitions ?? []);
    expect(found.map(placeOf).filter((place) => !declared.has(place))).toEqual([]);
    seen.definitions += found.length;
  });
  await fc.assert(property, runs(100));
  expect(Math.min(seen.refusals, seen.definitions)).toBeGreaterThan(0);
});

function message(fields: [number, number | string | Uint8Array][]) {
  const writer = new protobuf.Writer();
  for (const [field, value] of fields) {
    if (typeof value === 'number') writer.uint32(field << 3).int32(value);
    else writer.uint32((field << 3) | 2).bytes(Buffer.from(value));
  }
  return writer.finish();
}

test.each([
  ['UTF-8', 1, (text: string) => Buffer.byteLength(text)],
  ['UTF-16', 2, (text: string) => text.length],
  ['UTF-32', 3, (text: string) => Array.from(text).length],
  ['UTF-8 that is not declared', 0, (text: string) => Buffer.byteLength(text)],
])('typed ranges in %s are read', async (_, encoding, lengthOf) => {
  const lines = ['class User:', '    def save(self): ...', 'def run(x): print("é😀😀"); x.save()'];
  const root = unpack(`-- main.py --\n${lines.join('\n')}\n`, { useGit: false });
  const occurrence = (line: number, roles: number) => {
    const start = lengthOf(lines[line].slice(0, lines[line].indexOf('save')));
    const range = message([
      [1, line],
      [2, start],
      [3, start + 4],
    ]);
    return message([
      [8, range],
      [2, 'scip-python python shop 1 main/User#save().'],
      [3, roles],
    ]);
  };
  const document = message([
    [1, 'main.py'],
    [2, occurrence(1, 1)],
    [2, occurrence(2, 8)],
    [6, encoding],
  ]);
  writeFileSync(
    join(root, 'index.scip'),
    message([
      [2, document],
      [2, message([[1, 'Main.java']])],
    ]),
  );
  const repository = await open(root);
  expect(await repository.importScip(join(root, 'index.scip'))).toMatchObject({ imported: 1, unknown: 1 });
  expect(await callsIn(repository, 'main.py')).toEqual(['save calls main.py#User.save typed']);
});
