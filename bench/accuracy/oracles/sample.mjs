// sample.mjs NAME [COUNT]: prints a corpus's call sites in a seeded order, to be labelled from its source.
// Sextant has no part in the draw. Only a name that the corpus declares somewhere is drawn, since no other can be missed.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Language, Parser, Query } from 'web-tree-sitter';
import { root } from '../../../scripts/project.mjs';
import { seededOrder } from '../../performance/statistics.mjs';
import { corporaOf, DEFAULT_SUITE, folderOf } from '../corpora.mjs';

/** By the tags that the grammar's authors define. */
async function taggerFor(grammar) {
  const folder = join(root, 'node_modules', `tree-sitter-${grammar}`);
  await Parser.init();
  const language = await Language.load(join(folder, `tree-sitter-${grammar}.wasm`));
  const parser = new Parser().setLanguage(language);
  const query = new Query(language, readFileSync(join(folder, 'queries', 'tags.scm'), 'utf8'));
  return (text) =>
    query.matches(parser.parse(text).rootNode).flatMap(({ captures }) => {
      const node = captures.find(({ name }) => name === 'name')?.node;
      const tag = captures.find(({ name }) => /^(?:definition\.|reference\.(?:call|class))/.test(name))?.name;
      return node && tag ? { name: node.text, line: node.startPosition.row + 1, isCall: tag[0] === 'r' } : [];
    });
}

const [name, count = '150'] = process.argv.slice(2);
const [corpus] = corporaOf(DEFAULT_SUITE, [name ?? '']);
const folder = folderOf(corpus);
const tagsOf = await taggerFor(corpus.language);
const [declared, sites] = [new Set(), new Map()];
for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
  if (!file.endsWith(corpus.extension)) continue;
  const text = readFileSync(join(folder, file), 'utf8');
  const lines = text.split('\n');
  for (const { isCall, ...site } of tagsOf(text)) {
    if (isCall) sites.set(`${file}:${site.line}:${site.name}`, { file, ...site, source: lines[site.line - 1].trim() });
    else declared.add(site.name);
  }
}
const drawn = seededOrder([...sites.keys()].filter((key) => declared.has(sites.get(key).name)));
for (const key of drawn.slice(0, Number(count))) console.log(JSON.stringify(sites.get(key)));
