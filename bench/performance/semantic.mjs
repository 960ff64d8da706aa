// A warm search over 100,000 real chunks against the time to embed its query, and the flat array against sqlite-vec.
import { cpSync, existsSync, readdirSync, renameSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import Database from 'libsql';
import { corporaOf, DEFAULT_SUITE, folderOf, installed } from '../accuracy/corpora.mjs';
import { loadInnerParts } from '../retrieval/inner-parts.mjs';
import { embedded, environmentWith, KEPT_FOLDER, RECOMMENDED_MODEL } from '../retrieval/models.mjs';
import { questionsIn } from '../retrieval/semantic.mjs';
import { runBenchmark } from './command-line.mjs';
import { withServer } from './processes.mjs';
import { asTime, printTable, recordTable } from './report.mjs';
import { median, percentile } from './statistics.mjs';

const CORPORA = ['go-std', 'jdk', 'django', 'effect', 'rxjs'];
const LEAST_CHUNKS = 100_000;
const ALLOWANCE_MS = 50;
const NEAREST = 10;

function largeRepository() {
  const root = join(KEPT_FOLDER, 'large');
  if (existsSync(root)) return root;
  for (const corpus of corporaOf(DEFAULT_SUITE, CORPORA))
    cpSync(folderOf(corpus), join(`${root}.draft`, corpus.name), { recursive: true });
  renameSync(`${root}.draft`, root);
  return root;
}

async function timed(times, work) {
  const began = performance.now();
  const result = await work();
  times.push(performance.now() - began);
  return result;
}

/** The two alternate, so that a busy moment slows both. */
function timeSearches(workspace, embedder, [warmUp, queries]) {
  const timeAll = async ({ call }) => {
    const times = { embed: [], search: [] };
    for (const [at, query] of [...warmUp, ...queries].entries()) {
      if (at === warmUp.length) Object.assign(times, { embed: [], search: [] });
      await timed(times.embed, () => embedder.embed([query], 'query'));
      const { structuredContent: data, content } = await timed(times.search, () => call('search_codebase', { query }));
      if (data?.ranked_by !== 'fused' || data.items.length < 10)
        throw new Error(`Not a fused search: ${content[0].text}`);
    }
    return times;
  };
  return withServer(workspace, timeAll, [
    'mcp',
    '--toolsets',
    'semantic',
    '--output',
    'json',
    '--root',
    workspace.root,
  ]);
}

/** Both get the stored vectors. The recall is against a comparison with every one of them. */
async function compareStores({ FlatIndex, quantised }, file, queries) {
  const rows = new Database(file).prepare('SELECT scale, numbers FROM vectors').all();
  const dimensions = queries[0].length;
  const [flat, sqlite] = [new FlatIndex(dimensions), new Database(':memory:')];
  sqlite.loadExtension(
    createRequire(join(installed('sqlite-vec', ['sqlite-vec@0.1.9']), 'x'))('sqlite-vec').getLoadablePath(),
  );
  sqlite.exec(`CREATE VIRTUAL TABLE vectors USING vec0(numbers int8[${dimensions}] distance_metric=cosine); BEGIN`);
  const insert = sqlite.prepare('INSERT INTO vectors (rowid, numbers) VALUES (CAST(? AS INTEGER), vec_int8(?))');
  for (const { scale, numbers } of rows)
    insert.run([flat.add({ scale, numbers: new Int8Array(numbers) }), Buffer.from(numbers)]);
  sqlite.exec('COMMIT');
  const select = sqlite.prepare('SELECT rowid FROM vectors WHERE numbers MATCH vec_int8(?) AND k = 200');
  const stores = {
    'the flat array': (query) => flat.nearest(query, 200).map(({ row }) => row),
    'sqlite-vec': (query) => select.all([Buffer.from(quantised(query).numbers.buffer)]).map(({ rowid }) => rowid),
  };
  const exact = queries.map((query) => flat.nearest(query, flat.size).slice(0, NEAREST));
  const table = [];
  for (const [name, nearest] of Object.entries(stores)) {
    const times = [];
    let found = 0;
    for (const [at, query] of queries.entries()) {
      const own = new Set(await timed(times, () => nearest(query)));
      found += exact[at].filter(({ row }) => own.has(row)).length;
    }
    const recall = `${((100 * found) / (NEAREST * queries.length)).toFixed(1)}% of the ${NEAREST} nearest`;
    table.push([`200 candidates from ${name}`, asTime(median(times)), asTime(percentile(times, 0.95)), recall]);
  }
  return table;
}

await runBenchmark({ options: {}, fixed: [] }, async ({ dist, scratch, record }) => {
  const env = await environmentWith(RECOMMENDED_MODEL, dist, scratch);
  const { workspace, chunks } = await embedded(largeRepository(), env, dist);
  if (chunks < LEAST_CHUNKS) throw new Error(`${workspace.root} has only ${chunks} chunks.`);
  Object.assign(process.env, env);
  const parts = await loadInnerParts(dist, [
    'search/models/open-embedder',
    'search/vectors/flat-index',
    'analysis/semantic/status',
  ]);
  const embedder = await parts.openEmbedder({ provider: 'local', model: RECOMMENDED_MODEL });
  const questions = ['questions-tuning.jsonl', 'questions.jsonl'].map((file) =>
    questionsIn(file).map(({ question }) => question),
  );
  const { embed, search } = await timeSearches(workspace, embedder, questions);
  const limit = 2 * median(embed) + ALLOWANCE_MS;
  const { folder } = new parts.StatusBoard(env.SEXTANT_CACHE_DIR, workspace.root);
  const file = join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.db')),
  );
  const cells = (times) => [asTime(median(times)), asTime(percentile(times, 0.95))];
  const table = [
    ['Measure', 'Median', 'p95', 'Note'],
    ['embedding the query', ...cells(embed), ''],
    ['`search_codebase`', ...cells(search), `${chunks.toLocaleString('en-US')} chunks; must be under ${asTime(limit)}`],
    ...(await compareStores(parts, file, await embedder.embed(questions[1], 'query'))),
  ];
  printTable(table);
  if (record) recordTable('speed', table, undefined, 'semantic-search.md');
  return median(search) <= limit;
});
