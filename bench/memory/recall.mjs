// Recall over 100,000 facts against recall over 10,000, through the real MCP server.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { runBenchmark } from '../performance/command-line.mjs';
import { withServer } from '../performance/processes.mjs';
import { asRatio, asTime, printTable, recordTable } from '../performance/report.mjs';
import { median } from '../performance/statistics.mjs';
import { loadInnerParts } from '../retrieval/inner-parts.mjs';
import { memoryOf, vectorOf } from './facts.mjs';

const SIZES = [10_000, 100_000];
const MAX_RATIO = 3;
const DIMENSIONS = 384;
const QUESTIONS_A_KIND = 11;
const FIRST_CALLS = 3;
const LOAD_BATCH = 20_000;
const SERVE = ['mcp', '--toolsets', 'memory', '--output', 'json'];

/** It answers at once, so the times are those of the search. A real model would add the same to both sizes. */
async function startModel() {
  const answer = async (request, response) => {
    const { input } = await json(request);
    response.end(JSON.stringify({ embeddings: input.map((text) => [...vectorOf(text, DIMENSIONS)]) }));
  };
  const server = createServer((request, response) => void answer(request, response)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { provider: 'ollama', model: 'words', url: `http://127.0.0.1:${server.address().port}` };
}

/** Each size has a store of its own, filled by the code that every write goes through. */
async function fill(parts, scratch, size, model) {
  const [root, data] = ['repository', 'data'].map((name) => join(scratch, `${name}-${size}`));
  mkdirSync(root);
  writeFileSync(join(root, 'main.ts'), 'export const main = 1;\n');
  execFileSync('git', ['init', '-q'], { cwd: root });
  process.env.SEXTANT_DATA_DIR = data;
  const records = parts.localRecordsAt(root);
  const memory = parts.durableMemory(records);
  const { triples, questions } = memoryOf(size, QUESTIONS_A_KIND);
  const provenance = parts.provenanceOf({ actor: 'bench', client: 'bench', session: 'bench' });
  const drafts = triples.map((triple) => ({ ...triple, provenance, anchors: [] }));
  const names = [...new Set(triples.flatMap(({ subject, object }) => [subject, object]))];
  const vectors = names.map((name) => ({ id: parts.entityIdOf(name), vector: vectorOf(name, DIMENSIONS) }));
  await records.write(async (db) => {
    for (let at = 0; at < size; at += LOAD_BATCH) await parts.saveDrafts(db, memory, drafts.slice(at, at + LOAD_BATCH));
    await parts.storeVectors(db, memory, model, vectors);
  });
  const { total } = await parts.listFacts(memory, { limit: 1 });
  records.close();
  if (total !== size) throw new Error(`The store holds ${total} facts, not ${size}.`);
  console.log(`${size} facts about ${names.length} entities`);
  return { root, data, questions };
}

async function timeRecall({ call }, query, ranking) {
  const began = performance.now();
  const { structuredContent: answer } = await call('recall_context', { query, memory_scope: 'repository', depth: 2 });
  const time = performance.now() - began;
  if (!answer?.facts?.length || answer.ranking !== ranking)
    throw new Error(`"${query}" gave ${JSON.stringify(answer)}`);
  return time;
}

/** The sizes alternate, so that a busy moment slows both. */
async function measure(stores, workspaceOf, ranking) {
  const rows = [];
  await withServer(
    workspaceOf(stores[0]),
    (small) =>
      withServer(
        workspaceOf(stores[1]),
        async (large) => {
          for (const kind of Object.keys(stores[0].questions)) {
            const times = [[], []];
            for (let at = 0; at < QUESTIONS_A_KIND; at++)
              for (const [size, server] of [small, large].entries())
                times[size].push(await timeRecall(server, stores[size].questions[kind][at], ranking));
            rows.push([`warm, ${kind}`, ...times.map(median)]);
          }
        },
        SERVE,
      ),
    SERVE,
  );
  const times = [[], []];
  for (let at = 0; at < FIRST_CALLS; at++)
    for (const [size, store] of stores.entries()) {
      const first = async (server) => {
        // The wait for the index would be the same for both, and would hide a difference.
        await server.call('search', { query: 'main' });
        return timeRecall(server, store.questions['very common words'][at], ranking);
      };
      times[size].push(await withServer(workspaceOf(store), first, SERVE));
    }
  return [...rows, ['first of a process, very common words', ...times.map(median)]];
}

await runBenchmark({ options: {}, fixed: [] }, async ({ dist, scratch, record }) => {
  const parts = await loadInnerParts(dist, [
    'analysis/records',
    'search/models/open-embedder',
    ...['facts', 'keeping', 'model', 'sketches', 'spaces'].map((name) => `analysis/memory/${name}`),
  ]);
  const embedding = await startModel();
  const { identity } = await parts.openEmbedder(embedding);
  const stores = [];
  for (const size of SIZES) stores.push(await fill(parts, scratch, size, identity));

  const rows = [];
  for (const [ranking, settings] of Object.entries({ lexical: {}, fused: { embedding } })) {
    const folder = join(scratch, ranking);
    mkdirSync(folder);
    writeFileSync(join(folder, 'settings.json'), JSON.stringify(settings));
    const workspaceOf = ({ root, data }) => ({
      root,
      tool: { command: [process.execPath, join(dist, 'cli.js')] },
      env: {
        ...process.env,
        SEXTANT_DATA_DIR: data,
        SEXTANT_CONFIG_DIR: folder,
        SEXTANT_CACHE_DIR: join(scratch, 'cache'),
      },
    });
    for (const [label, ...times] of await measure(stores, workspaceOf, ranking))
      rows.push([`${ranking}, ${label}`, ...times]);
  }
  const table = [
    ['Recall', '10,000 facts', '100,000 facts', 'Ratio'],
    ...rows.map(([label, small, large]) => [label, asTime(small), asTime(large), asRatio(large / small)]),
  ];
  printTable(table);
  if (record) recordTable('recall', table, undefined, 'memory.md');
  return rows.every(([, small, large]) => large <= MAX_RATIO * small);
});
