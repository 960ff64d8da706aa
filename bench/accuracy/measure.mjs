// Runs the built Sextant on one corpus, with a cache and settings of its own, and scores what it says.
import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, mkdtempSync, openSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { copyWithTypings, folderOf } from './corpora.mjs';
import { readRows } from './rows.mjs';
import { callTruthFrom, isCallEdge, scoreCalls } from './score-calls.mjs';
import { scoreLabels } from './score-labels.mjs';
import { claimedRows, scoreReferences } from './score-references.mjs';

function runSextant({ dist, scratch, root }, args, stdout = 2) {
  const env = {
    ...process.env,
    SEXTANT_CACHE_DIR: join(scratch, 'cache'),
    SEXTANT_CONFIG_DIR: join(scratch, 'config'),
  };
  const { status, signal } = spawnSync(process.execPath, [join(dist, 'cli.js'), ...args, '--root', root], {
    env,
    stdio: ['ignore', stdout, 2],
  });
  if (status !== 0)
    throw new Error(`sextant ${args.join(' ')} failed on ${root} (${signal ?? `exit code ${status}`}).`);
}

function measureCalls(corpus, setting, isTyped) {
  if (isTyped) runSextant(setting, ['trust']);
  const file = join(setting.scratch, 'export.jsonl');
  const output = openSync(file, 'w');
  try {
    runSextant(setting, ['export', '--format', 'jsonl', ...(isTyped ? ['--typed'] : [])], output);
  } finally {
    closeSync(output);
  }
  const edges = [];
  for (const row of readRows(file)) if (isCallEdge(row) && row.evidence !== 'inferred') edges.push(row);
  // Without its compiler the tier falls back, and those figures must not pass for its own.
  if (isTyped && !edges.some(({ evidence }) => evidence === 'typed'))
    throw new Error(`The compiler tier gave no typed edge for ${corpus.name}; is its compiler installed?`);
  if (!existsSync(corpus.truth.calls)) return scoreLabels([...readRows(corpus.truth.labels)], edges);
  return scoreCalls(callTruthFrom(readRows(corpus.truth.calls)), edges);
}

async function measureReferences(corpus, { dist, scratch, root }) {
  const { openRepository } = await import(pathToFileURL(join(dist, 'index.js')).href);
  const repository = await openRepository({ root, cacheFolder: join(scratch, 'cache') });
  try {
    await repository.index();
    return await scoreReferences([...readRows(corpus.truth.references)], (symbol) => claimedRows(repository, symbol));
  } finally {
    await repository.close();
  }
}

/** `measures` are any of `calls`, `references` and `typed`, in that order. Few corpora have a truth for references. */
export async function* measure(corpus, measures, dist) {
  const folder = folderOf(corpus);
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'sextant-accuracy-')));
  const setting = { dist, scratch, root: folder };
  const named = (name, score) => ({ corpus, folder, measure: name, ...score });
  try {
    if (measures.includes('calls')) yield named('calls', measureCalls(corpus, setting, false));
    if (measures.includes('references') && existsSync(corpus.truth.references))
      yield named('references', await measureReferences(corpus, setting));
    if (measures.includes('typed')) {
      const root = corpus.oracle_deps ? copyWithTypings(corpus, join(scratch, corpus.name)) : folder;
      yield named('typed', measureCalls(corpus, { ...setting, root }, true));
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
