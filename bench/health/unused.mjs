// What unused_code finds in three real projects with planted dead functions, beside each language's usual tool.
import { spawnSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openProject, PROJECTS } from '../mutation/projects.mjs';
import { runBenchmark, wholeNumber } from '../performance/command-line.mjs';
import { withServer } from '../performance/processes.mjs';
import { asRatio, asTime, printTable, recordTable } from '../performance/report.mjs';
import { median } from '../performance/statistics.mjs';
import { sextant } from '../performance/tools.mjs';
import { buildAndTest, deleteItems } from './unused/deletion.mjs';
import { PEERS } from './unused/peers.mjs';
import { plant, PLANTED } from './unused/plants.mjs';

const MIN_FOUND = 0.9;
const CONFIDENCES = ['high', 'medium', 'low'];
// Files that were written just now are read again at every question.
const SETTLE_MS = 2500;

const options = {
  projects: { type: 'string', default: Object.keys(PROJECTS).join() },
  rounds: { type: 'string', default: '3' },
  delete: { type: 'boolean' },
  list: { type: 'boolean' },
};

const keyOf = ({ file, name }) => `${file} ${name.replace(/.*\./, '')}`;

async function timed(work) {
  const began = performance.now();
  const result = await work();
  return { result, ms: performance.now() - began };
}

/** Every page of the answer. */
function itemsOf({ tool, root, env }) {
  const [program, ...first] = tool.command;
  const items = [];
  for (let isMore = true; isMore;) {
    const question = JSON.stringify({ min_confidence: 'low', max_tokens: 20_000, offset: items.length });
    const { status, stdout, stderr } = spawnSync(program, [...first, 'call', 'unused_code', question, '--json'], {
      cwd: root,
      env,
      encoding: 'utf8',
    });
    if (status !== 0) throw new Error(`unused_code failed: ${stderr || stdout}`);
    const answer = JSON.parse(stdout);
    items.push(...(answer.items ?? []));
    isMore = answer.more?.length > 0;
  }
  return items;
}

/** Each round edits a file first, so that no earlier answer can serve it. */
function timeSextant(workspace, file, rounds) {
  const work = async ({ call }) => {
    const ask = async () => {
      const { result, ms } = await timed(() => call('unused_code', {}));
      if (result.isError || !/^unused: [1-9]/m.test(result.content[0].text)) throw new Error(result.content[0].text);
      return ms;
    };
    const cold = await ask();
    const warm = [];
    for (let round = 0; round < rounds; round++) {
      appendFileSync(join(workspace.root, file), '\n');
      warm.push(await ask());
    }
    return { cold, warm: median(warm) };
  };
  return withServer(workspace, work, ['mcp', '--toolsets=cleanup']);
}

async function runPeer(peer, root, rounds) {
  const [program, ...args] = peer.command();
  const runs = [];
  // The first run fills the caches of the tool and of Go, and is not counted.
  for (let round = 0; round <= rounds; round++)
    runs.push(await timed(() => spawnSync(program, args, { cwd: root, encoding: 'utf8' })));
  const { stdout, stderr } = runs.at(-1).result;
  if (!stdout) throw new Error(`${peer.name} reported nothing: ${stderr}`);
  return { found: new Set(peer.read(stdout).map(keyOf)), ms: median(runs.slice(1).map(({ ms }) => ms)) };
}

async function measure(name, flags) {
  const project = openProject(name, flags.scratch);
  const { language } = PROJECTS[name];
  const planted = plant(project, language);
  const tool = sextant(flags.dist);
  const home = join(flags.scratch, `${name}-home`);
  const workspace = { tool, root: project.root, env: { PATH: process.env.PATH, HOME: home, ...tool.env({ home }) } };
  await sleep(SETTLE_MS);
  const rounds = wholeNumber(flags, 'rounds');
  const times = await timeSextant(workspace, planted[0].file, rounds);
  const peer = { name: PEERS[language].name, ...(await runPeer(PEERS[language], project.root, rounds)) };
  const items = itemsOf(workspace).filter(({ id }) => id !== undefined);
  const unreachable = new Map(items.filter(({ kind }) => kind === 'unreachable').map((item) => [keyOf(item), item]));
  for (const each of planted) each.confidence = unreachable.get(keyOf(each))?.confidence;
  const plantedKeys = new Set(planted.map(keyOf));
  const own = items.filter((item) => !plantedKeys.has(keyOf(item)));
  const peerOwn = [...peer.found].filter((key) => !plantedKeys.has(key));
  if (flags.list) {
    for (const item of own) console.log(`${item.confidence} ${item.kind} ${item.id}: ${item.evidence}`);
    for (const key of peerOwn) console.log(`${peer.name}: ${key}`);
  }
  const high = items.filter(({ confidence }) => confidence === 'high');
  if (flags.delete) deleteItems(project.root, high);
  const after = flags.delete ? buildAndTest(project, language) : undefined;
  return { name, planted, own, peer, peerOwn, times, high, after };
}

const byConfidence = (items) =>
  CONFIDENCES.map((level) => items.filter(({ confidence }) => confidence === level).length);

function tablesOf(results) {
  const shapes = [...new Set(results[0].planted.map(({ shape }) => shape))];
  const plantedRow = (label, isWanted) => [
    label,
    String(results[0].planted.filter(isWanted).length),
    ...results.flatMap(({ planted, peer }) => [
      byConfidence(planted.filter(isWanted)).join(' / '),
      String(planted.filter((each) => isWanted(each) && peer.found.has(keyOf(each))).length),
    ]),
  ];
  return {
    planted: [
      ['Shape', 'Planted', ...results.flatMap(({ name, peer }) => [name, peer.name.split(' ')[0]])],
      ...shapes.map((wanted) => plantedRow(wanted, ({ shape }) => shape === wanted)),
      plantedRow('all', () => true),
    ],
    peers: [
      ['Project', 'Peer', "Sextant's findings", "Peer's", 'In both', 'Cold', 'Warm', "Peer's time", 'Warm / peer'],
      ...results.map(({ name, own, peer, peerOwn, times }) => [
        name,
        peer.name,
        byConfidence(own).join(' / '),
        String(peerOwn.length),
        String(peerOwn.filter((key) => own.some((item) => keyOf(item) === key)).length),
        ...[times.cold, times.warm, peer.ms].map(asTime),
        asRatio(times.warm / peer.ms),
      ]),
    ],
    ...(results[0].after && {
      deletion: [
        ['Project', 'Deleted', 'Of them not planted', 'Build', 'Tests'],
        ...results.map(({ name, high, own, after }) => [
          name,
          String(high.length),
          String(byConfidence(own)[0]),
          after.builds ? 'passes' : 'fails',
          after.passes ? `${after.passed} pass` : 'fail',
        ]),
      ],
    }),
  };
}

await runBenchmark({ options, fixed: ['projects', 'rounds'] }, async (flags) => {
  const results = [];
  for (const name of flags.projects.split(',')) results.push(await measure(name, flags));
  for (const [name, table] of Object.entries(tablesOf(results))) {
    printTable(table);
    if (flags.record) recordTable(name, table, undefined, 'unused-code.md');
  }
  return results.every(
    ({ planted, times, peer, after }) =>
      planted.filter(({ confidence }) => confidence).length >= MIN_FOUND * PLANTED &&
      times.warm < peer.ms &&
      (!after || (after.builds && after.passes)),
  );
});
