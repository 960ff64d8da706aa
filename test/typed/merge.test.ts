/** What each kind of answer does to a file's rows. */
import { expect, test } from 'vitest';
import { isLink } from '../../src/graph/link-table.js';
import { commit } from '../../src/indexer/typed/commit.js';
import { Merger } from '../../src/indexer/typed/merge.js';
import { questionsOf } from '../../src/indexer/typed/questions.js';
import type { Resolution } from '../../src/toolchain/compiler.js';
import { openIndexer } from '../support/graph.js';
import { unpack } from '../support/txtar.js';
import { edit } from './support.js';

const PROJECT = `
-- lib.ts --
export function first() {}
export function second(parameter) {}
-- main.ts --
import { first } from './lib';
export function run(unknown, text: string) {
  first();
  unknown.gap();
  text.trim();
  return unknown.read;
}
`;

const at = (line: number, column: number, name: string, path = 'lib.ts') => ({
  definitions: [{ path, line, column, name }],
  isExternal: false,
});
const [FIRST, SECOND, PARAMETER] = [at(1, 17, 'first'), at(2, 17, 'second'), at(2, 24, 'parameter')];
const EXTERNAL = { definitions: [], isExternal: true };
const COUNTS = { resolved: 1, external: 1, throughValues: 0, unresolved: 1 };

async function merged(answers: Record<string, Resolution>) {
  const root = unpack(PROJECT, { useGit: false });
  const indexer = openIndexer(root);
  const { files } = await indexer.refresh();
  const file = files.get('main.ts')!;
  const questions = questionsOf(file, indexer.sitesOf(file.info)!);
  const result = new Merger(files, { name: 'test' }).merge(
    file,
    questions,
    questions.map(({ name }) => answers[name] ?? null),
  );
  return { root, indexer, files, file, result };
}

test.each([
  ['confirms an edge', 'first', FIRST, ['calls first typed'], {}],
  ['replaces an edge', 'first', SECOND, ['calls second typed'], {}],
  ['drops an edge to what is external', 'first', EXTERNAL, [], { resolved: 0, external: 2 }],
  ['drops an edge to what is local', 'first', PARAMETER, ['function-value'], { resolved: 0, throughValues: 1 }],
  ['keeps an edge against build output', 'first', at(1, 1, 'first', 'dist/lib.d.ts'), ['calls first syntactic'], {}],
  ['fills a gap', 'gap', SECOND, ['calls second typed'], { resolved: 2, unresolved: 0 }],
  ['closes a gap that is external', 'gap', EXTERNAL, [], { external: 2, unresolved: 0 }],
  ['corrects a site that seemed external', 'trim', SECOND, ['calls second typed'], { resolved: 2, external: 0 }],
  ['fills a gap that is no call', 'read', SECOND, ['references second typed'], {}],
])('an answer %s', async (_, name, resolution, expected, counts) => {
  const { indexer, files, result } = await merged({ [name]: resolution });
  expect(await commit(indexer, files, [result])).toBe(1);
  const snapshot = await indexer.refresh();
  const isAsked = (site: { name: string; line: number }) => site.name === name && site.line > 1;
  expect([
    ...snapshot
      .edgesIn('main.ts')
      .filter(isAsked)
      .map((edge) => `${edge.kind} ${edge.target.name} ${edge.evidence}`),
    ...snapshot
      .unresolvedIn('main.ts')
      .filter(isAsked)
      .map(({ reason }) => reason),
  ]).toEqual(expected);
  expect(result.links.calls).toEqual({ ...COUNTS, ...counts });
});

test('without an answer every row stays', async () => {
  const { file, result } = await merged({});
  const rows = file.links.allRows();
  expect(new Set(result.links.links)).toEqual(new Set(rows.filter(isLink)));
  expect(new Set(result.links.gaps)).toEqual(new Set(rows.filter((row) => !isLink(row))));
});

test.each(['main.ts', 'lib.ts'])('an answer is discarded when %s has changed since the question', async (path) => {
  const { root, indexer, files, result } = await merged({ gap: SECOND });
  edit(root, path, (text) => `// moved\n${text}`);
  expect(await commit(indexer, files, [result])).toBe(0);
  expect((await indexer.refresh()).files.get('main.ts')?.links.summary().typedBy).toBe('');
});
