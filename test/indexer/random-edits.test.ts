import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Indexer } from '../../src/indexer/indexer.js';
import { dialectOf, LANGUAGES } from '../../src/languages/index.js';
import { dump, dumpFromScratch } from '../support/graph.js';
import { parseArchive, temporaryFolder, unpack } from '../support/txtar.js';

const casesFolder = join(import.meta.dirname, '..', 'cases');
const FOLDERS = readdirSync(casesFolder).filter((name) => !name.includes('.') && name !== 'files');
const archivesIn = (folder: string) =>
  readdirSync(join(casesFolder, folder))
    .sort()
    .map((name) => readFileSync(join(casesFolder, folder, name), 'utf8'))
    .filter((archive) => parseArchive(archive).files.length > 1);

const CONFIGS = ['', 'exclude: ["*main*"]\n', 'build:\n  os: windows\n'];
const ACTIONS = [
  'drop line',
  'swap lines',
  'swap word',
  'swap word',
  'delete',
  'restore',
  'undo',
  'undo',
  'rename',
  'configure',
  'restart',
] as const;
const choice = fc.noBias(fc.nat(9999));
const step = fc.record({ action: fc.constantFrom(...ACTIONS), file: choice, first: choice, second: choice });

function edited(text: string, action: string, first: number, second: number) {
  const lines = text.split('\n');
  const [a, b] = [first % lines.length, second % lines.length];
  if (action === 'drop line') return lines.toSpliced(a, 1).join('\n');
  if (action === 'swap lines') return lines.with(a, lines[b]).with(b, lines[a]).join('\n');
  const words = [...text.matchAll(/[A-Za-z]\w+/g)];
  if (words.length === 0) return text;
  const [from, to] = [words[first % words.length], words[second % words.length]];
  return text.slice(0, from.index) + to[0] + text.slice(from.index + from[0].length);
}

test('every language has cases of several files to edit', () => {
  const paths = FOLDERS.flatMap(archivesIn).flatMap((archive) => parseArchive(archive).files.map(({ path }) => path));
  const covered = new Set(paths.map((path) => dialectOf(path, () => undefined)?.language.name));
  expect(LANGUAGES.map(({ name }) => name).filter((name) => !covered.has(name))).toEqual([]);
});

test.for(FOLDERS)(
  'after any sequence of changes to %s, the graph equals that of a clean build',
  { timeout: 600_000 },
  async (folder) => {
    const archives = archivesIn(folder);
    const property = fc.asyncProperty(choice, fc.array(step, { minLength: 4, maxLength: 10 }), async (which, steps) => {
      const archive = archives[which % archives.length].replace(/ *(?:\/\/|#)@.*/g, '');
      const originals = parseArchive(archive).files;
      const root = unpack(archive, { useGit: false });
      const texts = new Map(originals.map(({ path, text }) => [path, text]));
      const write = (path: string, text: string | undefined) => {
        mkdirSync(dirname(join(root, path)), { recursive: true });
        if (text === undefined) rmSync(join(root, path), { force: true });
        else writeFileSync(join(root, path), text);
        if (text === undefined) texts.delete(path);
        else texts.set(path, text);
      };
      const cacheFolder = steps.some(({ action }) => action === 'restart') && temporaryFolder();
      let indexer = new Indexer({ root, cacheFolder });
      const stateOfFiles = () => JSON.stringify([...texts].sort(([a], [b]) => (a < b ? -1 : 1)));
      // Many steps lead back to files whose clean build is known. The first build is one too.
      const cleanBuilds = new Map([[stateOfFiles(), dump(await indexer.refresh())]]);
      for (const { action, file, first, second } of steps) {
        const changed = originals.filter((each) => texts.get(each.path) !== each.text);
        const among = action === 'undo' && changed.length > 0 ? changed : originals;
        const { path, text: original } = among[file % among.length];
        const text = texts.get(path);
        if (action === 'restart') {
          await indexer.close();
          indexer = new Indexer({ root, cacheFolder });
        } else if (action === 'configure') write('.sextant.yaml', CONFIGS[first % CONFIGS.length]);
        else if (action === 'restore' || action === 'undo' || text === undefined) write(path, original);
        else if (action === 'delete') write(path, undefined);
        else if (action === 'rename') {
          write(path, undefined);
          write(
            first % 2 === 0
              ? path.replace(/(\.\w+)$/, '/index$1').replace(/^/, 'moved/')
              : path.replace(/(\.\w+)$/, '2$1'),
            text,
          );
        } else write(path, edited(text, action, first, second));
        const [graph, state] = [dump(await indexer.refresh()), stateOfFiles()];
        if (!cleanBuilds.has(state)) cleanBuilds.set(state, await dumpFromScratch(root));
        expect(graph).toEqual(cleanBuilds.get(state));
      }
      await indexer.close();
    });
    await fc.assert(property, {
      seed: Number(process.env.SEED ?? 20_260_101),
      numRuns: Number(process.env.RUNS ?? 12),
      endOnFailure: true,
    });
  },
);
