// Replays a repository's commits one by one, and counts the symbols that keep their permanent id.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { runBenchmark, wholeNumber } from '../performance/command-line.mjs';
import { asTime, printTable } from '../performance/report.mjs';
import { median, seededOrder } from '../performance/statistics.mjs';
import { loadInnerParts } from '../retrieval/inner-parts.mjs';
import { fatesOf } from './identity-truth.mjs';

const MIN_KEPT = 0.99;
const MIN_MATCHED = 0.8;
const SAMPLE_LINES = 6;

const options = {
  clone: { type: 'string' },
  head: { type: 'string', default: 'HEAD' },
  commits: { type: 'string', default: '300' },
  sample: { type: 'string', default: '0' },
  misses: { type: 'boolean' },
};

const shown = ({ locator, text }) =>
  [
    locator,
    ...text
      .split('\n')
      .slice(0, SAMPLE_LINES)
      .map((line) => `    ${line.slice(0, 140)}`),
  ].join('\n');
const share = (part, all) => `${part} of ${all}${all > 0 ? ` (${((100 * part) / all).toFixed(2)}%)` : ''}`;

/** Every symbol but files, locals and callbacks, with its text and the id that Sextant gave it. */
function symbolsOf(snapshot, baseline, path) {
  const lines = snapshot.linesOf(path);
  const identities = new Map(baseline.declarationsIn(path).map((each) => [each.locator, each]));
  return snapshot
    .symbolsIn(path)
    .filter(
      ({ parent, kind, visibility }) =>
        parent >= 0 && (kind === 'test' || (kind !== 'callback' && visibility !== 'local')),
    )
    .map(({ id: locator, name, qualifiedName, kind, startLine, endLine }) => {
      const { id, match } = identities.get(locator);
      const text = lines.slice(startLine - 1, endLine).join('\n');
      return { id, match, locator, path, name, qualifiedName, kind, text, lines: endLine - startLine + 1 };
    });
}

async function* replay({ clone, head, scratch, dist }, count) {
  const root = join(scratch, 'clone');
  execFileSync('git', ['clone', '-q', '--shared', '--no-checkout', '--', clone, root]);
  const git = (...words) => execFileSync('git', words, { cwd: root, encoding: 'utf8', maxBuffer: 1 << 28 });
  const commits = git('rev-list', '--first-parent', '--reverse', `-${count + 1}`, head, '--')
    .trim()
    .split('\n');
  process.env.SEXTANT_DATA_DIR = join(scratch, 'data');
  const { Indexer, baselineFor } = await loadInnerParts(dist, ['indexer/indexer', 'analysis/identity/sync']);
  const indexer = new Indexer({ root, cacheFolder: false });
  const files = new Map();
  for (const [at, commit] of commits.entries()) {
    git('checkout', '-q', '--force', '--detach', commit);
    const snapshot = await indexer.refresh();
    const began = performance.now();
    const baseline = await baselineFor(indexer.project, snapshot);
    const ms = performance.now() - began;
    const paths = new Set([...files.keys(), ...snapshot.files.all().map(({ info }) => info.path)]);
    const changed = [...paths].filter((path) => files.get(path)?.hash !== snapshot.files.get(path)?.info.hash);
    const olds = changed.flatMap((path) => files.get(path)?.symbols ?? []);
    for (const path of changed)
      files.set(path, { hash: snapshot.files.get(path)?.info.hash, symbols: symbolsOf(snapshot, baseline, path) });
    const renames =
      at === 0 ? '' : git('diff', '-M', '--name-status', '--diff-filter=R', '-z', commits[at - 1], commit);
    const renamed = new Map([...renames.matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g)].map(([, from, to]) => [from, to]));
    yield { commit, ms, olds, news: changed.flatMap((path) => files.get(path).symbols), renamed };
  }
  await indexer.close();
}

await runBenchmark({ options, fixed: [] }, async (flags) => {
  if (!flags.clone) throw new Error('Give --clone, the path of a git repository.');
  const [all, matched, times] = [{ persisting: [], pure: [], copies: [] }, new Map(), []];
  let symbols;
  for await (const { commit, ms, olds, news, renamed } of replay(flags, wholeNumber(flags, 'commits'))) {
    times.push(ms);
    symbols ??= news.length;
    for (const [fate, pairs] of Object.entries(fatesOf(olds, times.length > 1 ? news : [], renamed)))
      for (const pair of pairs) all[fate].push({ ...pair, commit });
    const before = new Map(olds.map((old) => [old.id, old]));
    for (const now of news) {
      const old = before.get(now.id);
      if (old && (old.path !== now.path || old.qualifiedName !== now.qualifiedName))
        matched.set(`${commit} ${now.locator}`, { old, now, commit });
    }
  }
  const keeps = ({ old, now }) => old.id === now.id;
  const taken = all.copies.filter(({ original, now }) => now.id === original.old.id || !keeps(original));
  const rowOf = (label, pairs) => [label, share(pairs.filter(keeps).length, pairs.length)];
  printTable([
    ['Measure', 'Result'],
    ['symbols at the first commit', `${symbols}`],
    rowOf('persisting symbols of changed files that keep their id', all.persisting),
    rowOf('pure renames and moves that are matched', all.pure),
    rowOf(
      '  of three lines or more',
      all.pure.filter(({ now }) => now.lines >= 3),
    ),
    ['copies that take the id of their original', `${taken.length} of ${all.copies.length}`],
    ['all matched renames and moves', `${matched.size}`],
    ['first ids, then the median commit', `${asTime(times[0])}, ${asTime(median(times.slice(1)))}`],
  ]);
  const print = (title, { old, now, commit }) =>
    console.log(`\n== ${title} ${commit.slice(0, 10)}\n- ${shown(old)}\n+ ${shown(now)}`);
  for (const key of seededOrder([...matched.keys()]).slice(0, wholeNumber(flags, 'sample', 0)))
    print(matched.get(key).now.match, matched.get(key));
  for (const fate of flags.misses ? ['persisting', 'pure'] : [])
    for (const pair of all[fate].filter((each) => !keeps(each))) print(`missed (${fate})`, pair);
  const rateOf = (pairs) => pairs.filter(keeps).length / pairs.length;
  return rateOf(all.persisting) >= MIN_KEPT && rateOf(all.pure) >= MIN_MATCHED && taken.length === 0;
});
