// Fifty agents that never pause ask about twenty repositories over MCP, with and without accounts and audit.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { corporaOf, DEFAULT_SUITE, folderOf } from '../accuracy/corpora.mjs';
import { runBenchmark, wholeNumber } from '../performance/command-line.mjs';
import { asRatio, asSize, asTime, printTable, recordTable } from '../performance/report.mjs';
import { median, percentile } from '../performance/statistics.mjs';
import { residentMemory } from '../performance/usage.mjs';
import { plainServer, teamServer } from './servers.mjs';

const MIN_RATIO = 0.5;
const ROUNDS = 3;
const SYMBOLS = [
  'Subscriber.next',
  'Observable.pipe',
  'Subscription.add',
  'mergeInternals',
  'AsyncAction.schedule',
  'innerFrom',
];
const CALLS = SYMBOLS.flatMap((symbol) => [
  ['search', { query: symbol }],
  ['get_symbol_context', { symbol }],
  ['find_references', { symbol }],
  ['read_symbol', { symbol }],
]);

const options = {
  clients: { type: 'string', default: '50' },
  repositories: { type: 'string', default: '20' },
  seconds: { type: 'string', default: '8' },
  'database-url': { type: 'string' },
};

/** Each has a commit of its own, so that no two share a snapshot. */
function copiesOf(corpus, scratch, count) {
  return Array.from({ length: count }, (_, n) => {
    const root = join(scratch, 'repositories', `copy${n}`);
    cpSync(folderOf(corpus), root, { recursive: true });
    appendFileSync(join(root, 'copy.ts'), `export const copy = ${n};\n`);
    for (const words of [
      ['init', '-q'],
      ['add', '-A'],
      ['commit', '-qm', 'Copy'],
    ])
      execFileSync('git', ['-c', 'user.name=Benchmark', '-c', 'user.email=bench@example.invalid', ...words], {
        cwd: root,
      });
    return root;
  });
}

const agent = new Agent({ keepAlive: true, timeout: 2000 });

/** Whether it got the answer, which names the symbol. */
async function ask({ url, headers }, client, repo, [name, args]) {
  const common = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
    'mcp-protocol-version': '2025-11-25',
  };
  const sent = request(`${url}/mcp`, { method: 'POST', agent, headers: { ...common, ...headers[client] } });
  sent.end(
    JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: { ...args, repo } } }),
  );
  const [response] = await once(sent, 'response');
  const body = await text(response);
  return (
    response.statusCode === 200 &&
    !body.includes('"isError"') &&
    body.includes((args.symbol ?? args.query).split('.').at(-1))
  );
}

async function round(server, names, seconds) {
  const [began, times] = [performance.now(), []];
  let errors = 0;
  const drive = async (_, client) => {
    for (let step = client; performance.now() - began < seconds * 1000; step++) {
      const sent = performance.now();
      const isRight = await ask(
        server,
        client,
        names[(step + Math.floor(step / CALLS.length)) % names.length],
        CALLS[step % CALLS.length],
      ).catch(() => false);
      errors += Number(!isRight);
      times.push(performance.now() - sent);
    }
  };
  await Promise.all(server.headers.map(drive));
  return { rate: times.length / ((performance.now() - began) / 1000), times, errors };
}

await runBenchmark({ options, fixed: ['clients', 'repositories', 'seconds'] }, async (flags) => {
  const [clients, seconds] = [wholeNumber(flags, 'clients'), wholeNumber(flags, 'seconds')];
  const roots = copiesOf(corporaOf(DEFAULT_SUITE, ['rxjs'])[0], flags.scratch, wholeNumber(flags, 'repositories'));
  const names = roots.map((root) => basename(root));
  const servers = new Map([
    ['without accounts', await plainServer(flags, roots, clients)],
    ['team, embedded', await teamServer(flags, roots, clients)],
  ]);
  if (flags['database-url'])
    servers.set('team, PostgreSQL', await teamServer(flags, roots, clients, flags['database-url']));
  for (const server of servers.values()) {
    server.firstMs = [];
    for (const name of names) {
      const began = performance.now();
      await ask(server, 0, name, CALLS[0]);
      server.firstMs.push(performance.now() - began);
    }
    await round(server, names, seconds);
    Object.assign(server, { rounds: [], earlier: await server.audited?.() });
  }
  // In turns, so that whatever else the machine does falls on all alike.
  for (let turn = 0; turn < ROUNDS; turn++)
    for (const server of servers.values()) server.rounds.push(await round(server, names, seconds));

  const rateOf = ({ rounds }) => median(rounds.map(({ rate }) => rate));
  const [load, sizes] = [
    [['Server', 'Calls a second', 'Ratio', 'p50', 'p99', 'Errors', 'Memory']],
    [['Server', 'First sync', 'First call', 'In the store', 'In the cache']],
  ];
  let isMet = true;
  for (const [label, server] of servers) {
    const times = server.rounds.flatMap((each) => each.times);
    const unaudited = server.audited ? Math.abs(times.length - ((await server.audited()) - server.earlier)) : 0;
    const errors = server.rounds.reduce((sum, each) => sum + each.errors, unaudited);
    const ratio = rateOf(server) / rateOf(servers.get('without accounts'));
    isMet &&= errors === 0 && ratio >= MIN_RATIO;
    const latencies = [asTime(median(times)), asTime(percentile(times, 0.99))];
    load.push([
      label,
      `${Math.round(rateOf(server))}`,
      asRatio(ratio),
      ...latencies,
      `${errors}`,
      asSize(residentMemory(server.pid)),
    ]);
    if (server.audited) {
      const cached = Number(execFileSync('du', ['-sb', server.cache], { encoding: 'utf8' }).split('\t')[0]);
      sizes.push([
        label,
        asTime(median(server.syncMs)),
        asTime(median(server.firstMs)),
        asSize(server.storedBytes / names.length),
        asSize(cached / names.length),
      ]);
    }
    await server.stop();
  }
  for (const [name, table] of Object.entries({ load, sizes })) {
    printTable(table);
    if (flags.record) recordTable(name, table, undefined, 'team-operations.md');
  }
  return isMet;
});
