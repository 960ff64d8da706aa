import { expect, test, vi } from 'vitest';
import { runOffloadJob } from '../../src/analysis/memory/offload/job.js';
import { queueOffload } from '../../src/analysis/memory/offload/queue.js';
import { jobsOf } from '../../src/analysis/memory/offload/worker.js';
import { chatMemory, closeChatMemory, deleteChatMemory } from '../../src/analysis/memory/spaces.js';
import { openChatModel } from '../../src/search/models/chat/open-chat-model.js';
import { listChatFacts, listDurableFacts } from '../../src/toolsets/memory/operations.js';
import { startChat } from '../support/chat.js';
import { refuse } from '../support/models.js';
import SMALL_MODEL from './small-model.json' with { type: 'json' };
import { laterBy, openMemory, statements } from './support.js';

const user = (content: string) => ({ role: 'user', content });
const fact = (subject: unknown, predicate: unknown, object: unknown) => JSON.stringify({ subject, predicate, object });
const list = (...facts: string[]) => `{"facts":[${facts.join()}]}`;

const TURNS = [user('We use Redis for the session cache. The retry limit is 3. Lunch was good. Priya owns billing.')];
const [REDIS, PRIYA] = [fact('session cache', 'USES', 'Redis'), fact('Priya', 'OWNS', 'billing')];
const BOTH = ['Priya OWNS billing', 'session cache USES Redis'];
const TWO_PARTS = [user(`Priya owns billing. ${'So it goes. '.repeat(120)}`), ...TURNS];

async function queued(reply: Parameters<typeof startChat>[0], turns = TURNS) {
  const [memory, chat] = [await openMemory(''), await startChat(reply)];
  const { records, call } = memory;
  const author = { actor: 'ana', client: 'test', session: 'one' };
  const { id } = await queueOffload(chatMemory(records, 'one'), author, { turns });
  return {
    ...memory,
    chat,
    run: (options = {}) => runOffloadJob(records, id, openChatModel(chat.setting), options),
    job: async () => (await jobsOf(records))[0],
    facts: async () => statements((await call(listChatFacts, {})).facts).sort(),
  };
}

test.each([
  ['prose and a fence', `Sure! Here they are:\n\`\`\`json\n${list(REDIS, PRIYA)}\n\`\`\`\nAnything else?`, BOTH],
  ['a cut', { cut: `{"facts":[${REDIS},${PRIYA},{"subject":"retry limit","predicate":"SET_TO","object":"3` }, BOTH],
  ['one a line', `${REDIS}\n${PRIYA}`, BOTH],
  ['lists of three', '{"triples":[["session cache","uses","Redis"],["Priya","owns","billing"]]}', BOTH],
  ['other keys', '[{"Head":"retry limit","relation":"isSetTo","tail":3}]', ['retry limit IS_SET_TO 3']],
  [
    'wrong types',
    list(fact(null, 'USES', 'Redis'), fact('Priya', 'OWNS', { a: 1 }), fact('Priya', '?', 'billing'), REDIS),
    [BOTH[1]],
  ],
  ['a loop', { cut: `{"facts":[${REDIS},${`${PRIYA},${fact('billing', 'HAS', 'Priya')},`.repeat(40)}` }, BOTH],
  [
    'the example',
    list(fact('Marisol', 'LOOKS_AFTER', 'greenhouse pump'), fact('retry limit', 'SET_TO', '45 minutes')),
    [],
  ],
  [
    'inventions',
    list(fact('Priya', 'USES', 'MongoDB'), fact('retry limit', 'SET_TO', '5'), fact('Priya', 'OWNS', 'Redis')),
    [],
  ],
  ['no facts', list(), []],
])('keeps what is whole and grounded, from %s', async (_, said, expected) => {
  const { run, facts } = await queued(() => said);
  expect([await run(), await facts()]).toEqual(['done', expected]);
});

test('keeps these of the answers that SmolLM2-360M really gave', async () => {
  const kept = [];
  for (const { turns, answers } of SMALL_MODEL)
    for (const said of answers) {
      const { run, job, facts } = await queued(() => said, turns);
      kept.push([await run(), `${(await job())?.facts_dropped} dropped`, ...(await facts())].join('; '));
    }
  expect(kept).toMatchInlineSnapshot(`
    [
      "done; 1 dropped; Connection Pool IS_TOO_SMALL 3; Priya OWNES_BILLING_SERVICE billing; Timeout CAUSED_BY PaymentClient",
      "done; 1 dropped; Connection pool IS_TOO_SMALL 3; Priya OWNES_BILLING_SERVICE billing; Retry limit IS_TOO_SMALL 3; Timeout CAUSED_BY 30 seconds",
      "done; 1 dropped",
      "done; 1 dropped",
      "done; 0 dropped; parsePrice RETURNS_STRING Node 20; total RETURNS_NUMBER Node 20",
      "done; 2 dropped",
      "done; 2 dropped; export RUNS_AT 02:00 UTC",
    ]
  `);
});

test('output that cannot be read is asked for again in halves, and then fails the job', async () => {
  const { run, job, chat } = await queued(() => 'The sea is wide and blue.', [TWO_PARTS[0]!]);
  expect([await run(), chat.asked.length]).toEqual(['failed', 3]);
  expect(await job()).toMatchObject({
    parts_unreadable: 1,
    error: expect.stringContaining('nothing that could be read'),
  });
});

test('turns are redacted before the model sees them, leave the file with the job, and reach no durable fact', async () => {
  const { run, chat, storeBytes, call } = await queued(() => list(REDIS), [...TURNS, user('The password: hunter2x9')]);
  expect(storeBytes().match(/Lunch was good|hunter2x9/g)).toEqual(['Lunch was good']);
  await run();
  expect(JSON.stringify(chat.asked)).not.toContain('hunter2x9');
  expect(storeBytes()).not.toContain('Lunch was good');
  const answer = await call('recall_context', { query: 'Redis' });
  expect(answer).toMatchObject({
    facts: [{ actor: 'ana', origin_session_id: 'one' }],
    jobs: [{ status: 'done', facts_saved: 1 }],
  });
  expect([(await call(listDurableFacts, {})).total, await run()]).toEqual([0, 'skipped']);
});

test.each([closeChatMemory, deleteChatMemory])(
  'a job cannot bring back a chat that went while it ran: %o',
  async (end) => {
    const { run, job, facts, records, storeBytes } = await queued(async () => {
      await end(records, 'one');
      return list(REDIS);
    });
    expect([await run(), await job(), await facts()]).toEqual(['skipped', undefined, []]);
    expect(storeBytes()).not.toContain('Redis');
  },
);

test('a job whose run hangs is taken over where it stood, and the old run saves nothing more', async () => {
  let wake = (_said: string) => {};
  const replies = [list(PRIYA), new Promise<string>((resolve) => (wake = resolve)), list(REDIS)];
  const { run, job, facts, chat } = await queued(() => replies.shift()!, TWO_PARTS);
  const hung = run();
  await vi.waitUntil(() => chat.asked.length === 2, { timeout: 20_000 });
  expect(await run()).toBe('skipped');
  laterBy(60_000);
  expect(await run()).toBe('done');
  wake(list(fact('retry limit', 'SET_TO', '3')));
  expect([await hung, await facts(), chat.asked.length]).toEqual(['skipped', BOTH, 3]);
  expect(await job()).toMatchObject({ attempts: 2, parts_done: 2, facts_saved: 2 });
});

test('a job that has lost three processes fails, and one that is told to stop loses no attempt', async () => {
  const stop = new AbortController();
  const { run, job, records } = await queued(() => (stop.abort(), true));
  expect(await run({ signal: stop.signal })).toBe('queued');
  expect(await job()).toMatchObject({ attempts: 0 });
  await records.write((db) => db.updateTable('memory_jobs').set({ status: 'running', attempts: 3 }).execute());
  expect([await run(), (await job())?.error]).toEqual(['failed', expect.stringContaining('ended 3 times')]);
});

test('a busy model is tried again later, and a missing one fails the job with its words', async () => {
  let status = 503;
  const { run, job } = await queued((_, response) =>
    refuse(response, status, 'model not loaded', { 'retry-after': '999' }),
  );
  expect([await run(), await run()]).toEqual(['queued', 'skipped']);
  laterBy(31_000);
  status = 404;
  expect([await run(), (await job())?.error]).toEqual(['failed', expect.stringContaining('model not loaded')]);
});

test("offloading is refused without a model, or with another party's, and nothing is stored or sent", async () => {
  const [{ call, configure, records }, chat] = [await openMemory(''), await startChat(() => list())];
  await expect(call('offload_turns', { turns: TURNS })).rejects.toThrow('sextant config llm');
  configure({ llm: { ...chat.setting, local: false } });
  await expect(call('offload_turns', { turns: TURNS })).rejects.toThrow("another party's");
  await expect(async () => call('offload_turns', { turns: Array(61).fill(TURNS[0]) })).rejects.toThrow('1 to 60');
  expect([records.exist(), chat.asked]).toEqual([false, []]);
});
