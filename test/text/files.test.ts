import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makePipe } from '../support/platform.js';
import { unpack } from '../support/txtar.js';
import { open } from './session.js';

const FILES = ['.github/ci.yml', 'a.ts', 'app/(shop)/[id]/page.ts', 'dist/a.ts', 'src/a b.ts', 'src/c.h', 'src/x/d.ts'];
const TREE = `${FILES.map((file) => `-- ${file} --\n`).join('')}-- .gitignore --\ndist`;

test('glob lists by folder', async () => {
  const { text } = await open(unpack(TREE));
  expect(await text('glob', { folder_path: 'src', include_dirs: true })).toBe(
    '3 files, 1 folder\nsrc/: "a b.ts" c.h x/\nsrc/x/: d.ts',
  );
  expect(await text('glob', { max_results: 2 })).toBe(
    '7 files, 2 shown\n./: .gitignore a.ts\ntruncated: 5 of 7 omitted (offset=2 for more)',
  );
  expect(await text('glob', { pattern: 'dist/*' })).toMatch(/^nothing matches; .*include_ignored/);
});

test('glob takes its patterns and options', async () => {
  const { data, refusal } = await open(unpack(TREE));
  const paths = async (args: object) => (await data('glob', args)).paths;
  expect(await paths({ pattern: 'a.ts', include_ignored: true })).toEqual(['a.ts', 'dist/a.ts']);
  expect(await paths({ pattern: './*.ts' })).toEqual(['a.ts']);
  expect(await paths({ pattern: 'src/*.{h,ts}' })).toEqual(['src/a b.ts', 'src/c.h']);
  expect(await paths({ pattern: String.raw`src\**\d.ts` })).toEqual(['src/x/d.ts']);
  expect(await paths({ pattern: 'src/x/' })).toEqual(['src/x/d.ts']);
  expect(await paths({ pattern: 'app/(shop)/[id]/*' })).toEqual(['app/(shop)/[id]/page.ts']);
  expect(await paths({ pattern: '*.yml' })).toEqual(['.github/ci.yml']);
  expect(await paths({ pattern: '*.yml', include_hidden: false })).toEqual([]);
  expect(await paths({ recursive: false })).toEqual(['.gitignore', 'a.ts']);
  for (const pattern of ['[a', '[z-a]']) expect(await refusal('glob', { pattern })).toMatch(/^bad_glob: /);
  expect(await refusal('glob', { folder_path: 'a.ts' })).toContain('is a file');
});

test('read_file_by_lines gives a hundred lines from where it starts', async () => {
  const lines = Array.from({ length: 250 }, (_, n) => `é${n + 1}`).join('\n');
  const { text, data } = await open(unpack(`-- a.txt [utf16le] [crlf] --\n${lines}\n-- empty --`));
  const read = (args: object) => text('read_file_by_lines', { file_path: 'a.txt', ...args });
  expect(await read({ start_line: 249, end_line: 1e15 })).toBe('a.txt:249-250 of 250 lines\n249\té249\n250\té250');
  expect(await read({})).toMatch(/^a.txt:1-100 of 250 lines\n1\té1\n[^]*\n100\té100$/);
  expect((await data('read_file_by_lines', { file_path: 'a.txt', start_line: 120 })).end_line).toBe(219);
  expect(await read({ file_path: 'empty' })).toBe('empty is empty');
});

test('what cannot be read is named', async () => {
  const { refusal, root } = await open(unpack(TREE));
  writeFileSync(join(root, 'image'), Buffer.alloc(100_000));
  const read = (file_path: string, args = {}) => refusal('read_file_by_lines', { file_path, ...args });
  expect(await read('image')).toContain('"image" is binary');
  expect(await refusal('grep', { pattern: 'a', path: 'image' })).toContain('"image" is binary');
  expect(await read('src')).toContain('is a folder');
  expect(await read('gone')).toContain('does not exist');
  expect(await read('.gitignore', { start_line: 2 })).toContain('has 1 line');
  expect(await read('a.ts', { start_line: 3, end_line: 2 })).toContain('is before');
  makePipe(join(root, 'pipe'));
  expect(await read('pipe')).toContain('neither a regular file nor a folder');
});
