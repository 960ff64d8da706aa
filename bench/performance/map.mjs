// How soon the map of Go's standard library can be used in Chromium, and how much it draws.
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { corporaOf, DEFAULT_SUITE } from '../accuracy/corpora.mjs';
import { runBenchmark, wholeNumber } from './command-line.mjs';
import { writeCopies } from './copies.mjs';
import { coldIndex } from './measures.mjs';
import { run, start } from './processes.mjs';
import { asRatio, asSize, asTime, printTable, recordTable } from './report.mjs';
import { median } from './statistics.mjs';
import { sextant } from './tools.mjs';
import { createWorkspace } from './workspace.mjs';

const MAX_MS = 2000;
const SETTLE_MS = 1000;
const MAX_NODES = 36;
const PLACES = ['', 'runtime', 'net/http', 'runtime/proc.go'];

const options = {
  rounds: { type: 'string', default: '5' },
  chromium: { type: 'string', default: process.env.SEXTANT_TEST_CHROMIUM ?? '/usr/bin/chromium' },
};

/** From the request for the page, in a profile with nothing cached, until it is drawn and has answered a click. */
async function timeLoad(browser, link) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  const page = await context.newPage();
  // A new window starts the browser's own interface, which would otherwise share the cores with the page.
  await sleep(SETTLE_MS);
  await page.goto(link, { waitUntil: 'commit' });
  const usable = await page.waitForFunction(() => {
    const nodes = document.querySelector('[data-drawn-nodes]')?.dataset.drawnNodes;
    if (nodes === undefined) return false;
    if (document.querySelector('[aria-label="Chosen part"]')) return { ms: performance.now(), nodes: Number(nodes) };
    document.querySelector('.node-list button').click();
    return false;
  });
  return usable.jsonValue().finally(() => context.close());
}

async function withUi(workspace, work) {
  const { child, ended } = start(workspace, ['ui', '--no-open', '--port', '0']);
  const [url] = /http:[^#]+/.exec(await once(child.stdout, 'data'));
  try {
    return await work(url);
  } finally {
    child.kill();
    await ended;
  }
}

await runBenchmark({ options, fixed: ['rounds'] }, async (flags) => {
  const [corpus] = corporaOf(DEFAULT_SUITE, ['go-std']);
  const workspace = await createWorkspace(flags.scratch, sextant(flags.dist), corpus.language, (root) =>
    writeCopies(corpus, 1, root),
  );
  await coldIndex(workspace);
  const file = join(flags.scratch, 'map.html');
  const written = await run(workspace, ['map', file]);
  const { files } = JSON.parse(/id="atlas">(.*?)<\/script>/s.exec(readFileSync(file, 'utf8'))[1]);
  const prefix = files.find(({ path }) => path.endsWith('runtime/proc.go')).path.slice(0, -'runtime/proc.go'.length);

  const browser = await chromium.launch({ executablePath: flags.chromium });
  const loads = new Map();
  const measure = async (label, link) => loads.set(label, [...(loads.get(label) ?? []), await timeLoad(browser, link)]);
  for (let round = 0; round < wholeNumber(flags, 'rounds'); round++) {
    await withUi(workspace, async (url) => {
      await measure('the root, as the server starts', `${url}ui/map`);
      for (const place of PLACES)
        await measure(place ? `\`${place}\`` : 'the root', `${url}ui/map?path=${prefix}${place}`);
    });
    await measure(`the offline file (${asSize(statSync(file).size)})`, pathToFileURL(file).href);
  }
  await browser.close();

  const results = [...loads].map(([label, all]) => ({
    label,
    ms: median(all.map(({ ms }) => ms)),
    nodes: Math.max(...all.map(({ nodes }) => nodes)),
  }));
  const table = [
    ['Load', 'Usable after', 'Of 2 seconds', 'Nodes drawn'],
    ...results.map(({ label, ms, nodes }) => [label, asTime(ms), asRatio(ms / MAX_MS), `${nodes}`]),
  ];
  printTable(table);
  console.log(`\n${files.length} files; sextant map took ${asTime(written.wallMs)}.`);
  if (flags.record) recordTable('map', table, undefined, 'dashboard.md');
  // The first load of a server also reads the index from disk, so it is not a warm one.
  return results.slice(1).every(({ ms }) => ms <= MAX_MS) && results.every(({ nodes }) => nodes <= MAX_NODES);
});
