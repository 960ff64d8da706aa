import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Indexer } from '../../src/indexer/indexer.js';
import { breakageOf } from '../../src/analysis/broken/breakage.js';
import { placesOf } from '../support/ask.js';
import { slashed } from '../support/platform.js';
import { git, temporaryFolder } from '../support/txtar.js';
import { sextant } from '../surfaces/built.js';
import { committedProject } from './edited.js';
import { PROJECTS } from './projects.js';

const STORE: Record<string, string> = { typescript: 'src/store.ts', python: 'shop/store.py', go: 'store/store.go' };
const MAIN: Record<string, string> = { typescript: 'src/main.ts', python: 'shop/main.py', go: 'main.go' };
const callers = (symbol: string) => ({ symbol, direction: 'callers' });
const placesIn = (language: string, places: (number | string)[]) =>
  places.map((place) => (typeof place === 'number' ? `${MAIN[language]}:${place}` : place));

async function renamed(language: string, old: string, name: string, options = {}) {
  const project = await committedProject(PROJECTS[language], options);
  await project.replace(STORE[language], old.replace(/.*\./, ''), name.replace(/.*\./, ''));
  return project;
}

describe('after renaming only a definition', () => {
  test.each([
    ['typescript', 'encode', 'pack', ['src/index.ts:1', 1, 2, 4, 8]],
    ['typescript', 'LIMIT', 'MAX', [1, 9]],
    ['typescript', 'Store', 'Shelf', [1, 3]],
    ['typescript', 'Store.save', 'Store.persist', [5]],
    ['typescript', 'Store.size', 'Store.count', [9]],
    ['python', 'encode', 'pack', [1, 5, 9]],
    ['python', 'LIMIT', 'MAX', [1, 10]],
    ['python', 'Store', 'Shelf', [1, 4]],
    ['python', 'Store.save', 'Store.persist', [6]],
    ['python', 'Store.size', 'Store.count', [10]],
    ['go', 'Encode', 'Pack', [5]],
    ['go', 'Limit', 'Max', [8]],
    ['go', 'Store', 'Shelf', [3, 4, 'store/store.go:8', 'store/store.go:9']],
    ['go', 'Store.Save', 'Store.Persist', [6]],
    ['go', 'Store.Size', 'Store.Count', [8]],
  ])('in %s, %s and %s both list the sites', async (language, old, name, places) => {
    const { data, text } = await renamed(language, old, name);
    const id = `${STORE[language]}#${old}`;
    for (const symbol of [old.replace(/.*\./, ''), old, id, `store.${old}`, name]) {
      const answer = await data('find_references', { symbol });
      expect([symbol, placesOf(answer.broken)]).toEqual([symbol, placesIn(language, places)]);
      expect(answer.removed).toMatchObject([{ id, probably_became: `${STORE[language]}#${name}` }]);
      expect(answer.states).toContain('broken');
    }
    expect(await text('get_call_graph', callers(name))).not.toContain('no callers');
    expect(await text('find_references', { symbol: name })).not.toContain('no references');
  });

  test.each([
    ['get_call_graph', 'symbol'],
    ['get_symbol_context', 'symbol'],
    ['get_implementations', 'symbol'],
    ['read_symbol', 'symbol'],
    ['find_definition', 'symbol'],
    ['find_path', 'to'],
  ])('%s shows the text of the sites, with or without a namesake', async (tool, argument) => {
    const { text } = await renamed('typescript', 'save', 'persist');
    for (const symbol of ['Store.save', 'save', 'persist']) {
      const answer = await text(tool, { ...(tool === 'find_path' && { from: 'checkout' }), [argument]: symbol });
      expect(answer).toContain('probably renamed to src/store.ts#Store.persist');
      expect(answer).toMatch(/broken uses of the old Store.save: 1 site\n[^]*5 checkout: store.save\('b'\);/);
    }
  });

  test('the old name is answered when the namesakes that remain are ambiguous', async () => {
    const { replace, data } = await renamed('typescript', 'save', 'persist');
    await replace('src/draft.ts', 'export const', 'class Note { save() {} }\nexport const');
    const answer = await data('get_call_graph', callers('save'));
    expect(placesOf(answer.broken)).toEqual(['src/main.ts:5']);
    expect(answer.notes.join()).toContain('src/draft.ts#Note.save');
    expect((await data('get_call_graph', callers('Draft.save'))).broken).toBeUndefined();
  });

  test("a mixin's call and a call on an unknown value are only possible", async () => {
    const python = await (await renamed('python', 'save', 'persist')).data('find_references', { symbol: 'Store.save' });
    expect(placesOf(python.possibly_broken)).toEqual(['shop/draft.py:6']);
    const script = await (
      await renamed('typescript', 'save', 'persist')
    ).data('find_references', { symbol: 'persist' });
    expect(placesOf(script.possibly_broken)).toEqual(['src/main.ts:7']);
  });

  test('a method of a class with a base in a dependency still shows its calls', async () => {
    const { data, text } = await renamed('python', 'publish', 'post');
    expect(placesOf((await data('get_call_graph', callers('publish'))).possibly_broken)).toEqual(['shop/main.py:8']);
    expect(await text('get_call_graph', callers('post'))).not.toContain('no callers');
  });

  test.each([
    ['typescript', 'close() { return 2', 'shut() { return 2', 'Store.close', 6, 'src/store.ts#Base.close'],
    [
      'python',
      'close(self):\n        return 2',
      'shut(self):\n        return 2',
      'Store.close',
      7,
      'shop/store.py#Base.close',
    ],
    ['go', 'Store) Close', 'Store) shut', 'Store.Close', 7, 'store/store.go#Closer.Close'],
  ])('in %s, the callers of an override are shown to reach the base', async (language, from, to, old, line, now) => {
    const { replace, data, text } = await committedProject(PROJECTS[language]);
    await replace(STORE[language], from, to);
    for (const symbol of [old, 'shut'])
      expect((await data('get_call_graph', callers(symbol))).rerouted).toMatchObject([
        { file: MAIN[language], line, now },
      ]);
    expect(await text('get_call_graph', callers('shut'))).not.toContain('no callers');
  });

  test("the members of a renamed class point to the class's sites", async () => {
    const { data } = await renamed('typescript', 'Store', 'Shelf');
    expect(placesOf((await data('get_call_graph', callers('Shelf.close'))).broken)).toEqual([
      'src/main.ts:1',
      'src/main.ts:3',
    ]);
    expect((await data('get_call_graph', callers('Store.size'))).removed[0].probably_became).toBe(
      'src/store.ts#Shelf.size',
    );
  });

  test('two renames at once are told apart, and an unrelated addition is no successor', async () => {
    const { replace, data } = await committedProject(
      '-- a.py --\ndef first(a): pass\ndef second(a, b): pass\ndef kept(): pass\ndef dropped(c): pass\ndef last(): pass\n',
    );
    await replace('a.py', 'def first(a): pass\ndef second(a, b): pass', 'def two(a, b): pass\ndef one(a): pass');
    await replace('a.py', 'def dropped(c): pass\ndef last(): pass', 'def last(): pass\ndef fresh(x, y): pass');
    const fateOf = async (symbol: string) => (await data('read_symbol', { symbol })).removed[0].probably_became;
    expect(await Promise.all(['first', 'second', 'dropped'].map(fateOf))).toEqual(['a.py#one', 'a.py#two', undefined]);
  });

  test('search says what became of it', async () => {
    const { text } = await renamed('go', 'Encode', 'Pack');
    expect(await text('search', { query: 'Encode' })).toContain('probably renamed to store/store.go#Pack');
  });

  test('nothing is left to say once the sites are mended', async () => {
    const { replace, data, text } = await renamed('go', 'Encode', 'Pack');
    await replace('main.go', 'Encode', 'Pack');
    expect(await data('get_call_graph', callers('Pack'))).not.toHaveProperty('removed');
    expect(await text('get_call_graph', callers('Encode'))).toContain('no site is known to use it still');
  });

  test.each([
    ['[crlf] [bom]', 'utf8'],
    ['[latin1]', 'latin1'],
    ['[utf16le]', 'utf16le'],
  ] as const)('a file saved as %s is compared like any other', async (tags, encoding) => {
    const { replace, data } = await committedProject(
      `-- a b.ts ${tags} --\n// café\nexport function old() {}\n-- c.ts --\nimport { old } from './a b';\n`,
    );
    await replace('a b.ts', 'old', 'fresh', encoding);
    expect((await data('read_symbol', { symbol: 'old' })).removed[0].probably_became).toBe('a b.ts#fresh');
  });

  test('the budget holds, and paging reaches every site', async () => {
    const calls = Array.from({ length: 300 }, (_, n) => `old(${n});`).join('\n');
    const { replace, answer, data } = await committedProject(
      `-- a.ts --\nexport function old(n) {}\n-- b.ts --\nimport { old } from './a';\n${calls}\n`,
    );
    await replace('a.ts', 'old', 'fresh');
    for (const tool of ['find_references', 'read_symbol', 'get_symbol_context'])
      for (const symbol of ['old', 'fresh']) {
        const { text } = await answer(tool, { symbol, max_tokens: 256 }, 'text');
        const json = JSON.stringify((await answer(tool, { symbol, max_tokens: 256 }, 'json')).data);
        expect(Math.max(Buffer.byteLength(text), Buffer.byteLength(json))).toBeLessThanOrEqual(1024);
        expect(text).toContain('301 sites');
      }
    for (const symbol of ['old', 'fresh']) {
      const lines = new Set();
      for (let next: object | undefined = {}; next;) {
        const page = await data('find_references', { symbol, ...next });
        for (const { line } of page.broken) lines.add(line);
        next = page.more?.[0].continue_with;
      }
      expect(lines.size).toBe(301);
    }
  });
});

describe('after moving or deleting', () => {
  test.each([
    ['typescript', 'src/shelf.ts', 'encode', ['src/index.ts:1', 1, 2, 3, 4, 8, 9]],
    ['python', 'shop/shelf.py', 'encode', [1, 2, 4, 5, 9, 10]],
    ['go', 'shelf/store.go', 'Encode', [2, 3, 4, 5, 8]],
  ])('in %s, a file is answered by its old path and its new one', async (language, path, name, places) => {
    const { move, data, text } = await committedProject(PROJECTS[language]);
    await move(STORE[language], path);
    for (const symbol of [STORE[language], path]) {
      const answer = await data('find_references', { symbol });
      expect(placesOf(answer.broken)).toEqual(placesIn(language, places));
      expect(answer.removed[0].probably_became).toBe(path);
    }
    expect(await text('file_outline', { file: STORE[language] })).toContain(`probably moved to ${path}`);
    expect(await text('get_call_graph', callers(name))).toMatch(/callers: none resolved[^]*broken uses/);
  });

  test('a top-level Python module is not mistaken for a library', async () => {
    const { remove, data, text } = await committedProject(PROJECTS.python);
    await remove('util.py');
    expect(placesOf((await data('find_references', { symbol: 'slug' })).broken)).toEqual(placesIn('python', [3, 9]));
    expect(await text('get_symbol_context', { symbol: 'util' })).toContain('[at git HEAD; since removed]');
    expect((await data('get_call_graph', { symbol: 'checkout' })).broken_calls).toMatchObject([{ name: 'slug' }]);
  });

  test('a function that moves to another file breaks the imports of the first', async () => {
    const { replace, data } = await committedProject(PROJECTS.python);
    await replace('shop/store.py', 'def encode(item):\n    return item\n', '');
    await replace('util.py', 'def slug', 'def encode(item):\n    return item\ndef slug');
    const answer = await data('get_call_graph', callers('encode'));
    expect(answer.removed).toMatchObject([{ id: 'shop/store.py#encode', probably_became: 'util.py#encode' }]);
    expect(placesOf(answer.broken)).toEqual(placesIn('python', [1, 5, 9]));
  });

  test('a declaration that a syntax error hides is not called removed', async () => {
    const { replace, snapshot } = await committedProject(PROJECTS.typescript);
    await replace('src/store.ts', 'encode(item: string)', 'encode(item: string');
    expect(snapshot().symbolsNamed('encode')).toEqual([]);
    const breakage = await breakageOf(snapshot());
    expect([...breakage.removals, ...breakage.brokenIn('src/main.ts')]).toEqual([]);
  });
});

describe('the comparison with HEAD', () => {
  test('gives a new process the same answer, staged or not', async () => {
    const { root, text } = await renamed('python', 'save', 'persist');
    for (const symbol of ['Store.save', 'persist']) {
      const { status, stdout } = sextant(root, ['call', 'get_call_graph', JSON.stringify(callers(symbol))]);
      expect({ status, stdout }).toEqual({ status: 0, stdout: `${await text('get_call_graph', callers(symbol))}\n` });
      expect(stdout).toContain("store.save('b')");
      git(root, 'add', '-A');
    }
  });

  test('follows a commit and its undoing, which leave the snapshot as it is', async () => {
    const { root, commit, data } = await renamed('go', 'Encode', 'Pack');
    const removed = async () => (await data('find_references', { symbol: 'Encode' })).removed?.length ?? 0;
    expect(await removed()).toBe(1);
    commit();
    expect(await removed()).toBe(0);
    git(root, 'reset', '-q', '--soft', 'HEAD~');
    git(root, 'pack-refs', '--all');
    expect(await removed()).toBe(1);
  });

  test('works from a folder of a linked worktree', async () => {
    const { root } = await committedProject(PROJECTS.typescript);
    const linked = join(temporaryFolder(), 'linked');
    git(root, 'worktree', 'add', '-q', linked);
    const path = join(linked, 'src/store.ts');
    writeFileSync(path, readFileSync(path, 'utf8').replace('encode', 'pack'));
    const indexer = new Indexer({ root: join(linked, 'src'), cacheFolder: false });
    onTestFinished(() => indexer.close());
    const snapshot = await indexer.refresh();
    const removed = async () => (await breakageOf(snapshot)).removals.map(({ former }) => former.id);
    expect(await removed()).toEqual(['store.ts#encode']);
    git(linked, 'commit', '-qam', 'Rename');
    expect(await removed()).toEqual([]);
  });

  test('runs git for the first question only, while the files that change were clean then', async () => {
    const { replace, data } = await committedProject(PROJECTS.go);
    const folder = temporaryFolder();
    writeFileSync(join(folder, '.gitconfig'), `[trace2]\nnormalTarget = ${slashed(folder)}/runs\n`);
    vi.stubEnv('HOME', folder);
    onTestFinished(() => void vi.unstubAllEnvs());
    const runsOfQuestion = async () => {
      writeFileSync(join(folder, 'runs'), '');
      await data('get_call_graph', callers('checkout'));
      return readFileSync(join(folder, 'runs')).length;
    };
    expect(await runsOfQuestion()).toBeGreaterThan(0);
    expect(await runsOfQuestion()).toBe(0);
    await replace('store/store.go', 'Encode', 'Pack');
    expect(await runsOfQuestion()).toBe(0);
    await replace('store/store.go', 'Limit', 'Max');
    expect(await runsOfQuestion()).toBe(0);
  });
});

describe('without git', () => {
  test.each([
    ['typescript', 'encode', 'pack', ['src/index.ts:1', 1, 2, 4, 8]],
    ['python', 'encode', 'pack', [1, 5, 9]],
    ['go', 'Encode', 'Pack', [5]],
    ['go', 'Store.Save', 'Persist', [6]],
    ['go', 'Save', 'Persist', [6]],
  ])('in %s, %s still lists the sites that are proved broken', async (language, old, name, places) => {
    const { data, text } = await renamed(language, old, name, { useGit: false });
    expect(placesOf((await data('find_references', { symbol: old })).broken)).toEqual(placesIn(language, places));
    expect(await text('get_call_graph', callers(name))).not.toContain('no callers');
  });

  test("a Python method's sites are listed as possible", async () => {
    const { data } = await renamed('python', 'save', 'persist', { useGit: false });
    const answer = await data('find_references', { symbol: 'Store.save' });
    expect([answer.broken, placesOf(answer.possibly_broken)]).toEqual([[], ['shop/draft.py:6', 'shop/main.py:6']]);
  });

  test.each([
    ['typescript', 'src/store.ts', ['src/index.ts:1', 1]],
    ['python', 'shop.store', [1, 2]],
    ['go', 'store/store.go', [2]],
  ])('in %s, the deleted %s lists its imports', async (language, symbol, places) => {
    const { remove, data } = await committedProject(PROJECTS[language], { useGit: false });
    await remove(STORE[language]);
    expect(placesOf((await data('get_symbol_context', { symbol })).broken)).toEqual(placesIn(language, places));
  });
});
