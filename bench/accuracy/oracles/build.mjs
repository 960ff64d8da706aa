// build.mjs calls|references NAME...: rewrites the truth of those corpora from their compilers or language servers.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { corporaOf, DEFAULT_SUITE, folderOf, installed, run, typingsOf } from '../corpora.mjs';
import { textOfRows, writeGzipped } from '../rows.mjs';
import { referenceTruthOf } from './references/truth.mjs';
import { PYRIGHT, TYPESCRIPT } from './versions.mjs';

async function callTruthOf(corpus) {
  const oracle = (file) => fileURLToPath(new URL(`calls/${file}`, import.meta.url));
  const folder = folderOf(corpus);
  if (corpus.language === 'python')
    return run('python3', [oracle('python.py'), folder, installed('pyright', [PYRIGHT])]);
  if (corpus.language === 'go')
    return run('go', ['run', oracle('go.go'), folder], {
      env: { GOTOOLCHAIN: 'local', GOPROXY: 'off', CGO_ENABLED: '0' },
    });
  if (corpus.language === 'java') return run('java', [oracle('Java.java'), folder]);
  if (!['typescript', 'javascript'].includes(corpus.language)) {
    const { callTruth } = await import(`./calls/${corpus.language}.mjs`);
    return textOfRows(await callTruth(corpus, folder, join(scratch, corpus.name)));
  }
  const tools = installed(corpus.name, [TYPESCRIPT, ...typingsOf(corpus)]);
  return run(process.execPath, ['--max-old-space-size=6000', oracle('typescript.cjs'), folder, tools]);
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'sextant-truth-')));
try {
  const { values, positionals } = parseArgs({
    options: { suite: { type: 'string', default: DEFAULT_SUITE } },
    allowPositionals: true,
  });
  const [subject, ...names] = positionals;
  if (!['calls', 'references'].includes(subject) || names.length === 0)
    throw new Error('Usage: npm run bench:truth -- calls|references NAME... [--suite DIR]');
  for (const corpus of corporaOf(values.suite, names)) {
    const content =
      subject === 'calls'
        ? await callTruthOf(corpus)
        : textOfRows(await referenceTruthOf(corpus, join(scratch, corpus.name)));
    writeGzipped(corpus.truth[subject], content);
    console.log(corpus.truth[subject]);
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
