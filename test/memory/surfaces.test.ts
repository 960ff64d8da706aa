import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { turnsIn } from '../../src/analysis/memory/offload/transcript.js';
import { hookedProject } from '../hooks/support.js';
import { JSON_TYPE, refusal, serve } from '../http/support.js';
import { startChat } from '../support/chat.js';
import { saveSettings } from '../support/models.js';
import { temporaryFolder, unpack } from '../support/txtar.js';
import { scratchEnv, sextant } from '../surfaces/built.js';
import { CART, statements, triple } from './support.js';

const BASE = '/api/v1/repos/-';
const SAID = 'We use Redis for the session cache.';
const FACT = JSON.stringify({ facts: [triple('session cache', 'USES', 'Redis')] });
const PATIENCE = { timeout: 60_000, interval: 300 };
const lines = (...entries: object[]) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');
const claude = (role: string, content: unknown, more = {}) => ({ type: role, message: { role, content }, ...more });

test('the routes serve the chat that the header names', async () => {
  const { url, get, post } = await serve({ root: unpack(CART, { useGit: true }) });
  const [one, two] = [{ 'X-Sextant-Session': 'one' }, { 'X-Sextant-Session': 'two' }];
  const saving = { triples: [triple('cache', 'USES', 'Redis'), triple('queue', 'USES', 'Kafka')], source: 'chat' };
  const { fact_ids } = (await post(`${BASE}/session-memory`, saving, one)).body;
  expect(statements((await get(`${BASE}/session-memory?q=kafka&limit=5`, one)).body.facts)).toEqual([
    'queue USES Kafka',
  ]);
  expect((await get(`${BASE}/session-memory`, two)).body.facts).toEqual([]);
  expect((await post(`${BASE}/session-memory/recall`, { query: 'cache' }, one)).body.facts).toHaveLength(1);
  expect(await post(`${BASE}/session-memory/recall`, { query: 'a', session: 'one' }, two)).toMatchObject(
    refusal(400, 'unknown_argument'),
  );
  expect(await post(`${BASE}/session-memory/promote`, { fact_ids }, two)).toMatchObject(refusal(404, 'unknown_fact'));
  await post(`${BASE}/session-memory/promote`, { fact_ids: [fact_ids[0]] }, one);
  expect((await get(`${BASE}/memory`, two)).body.facts).toMatchObject([{ object: 'Redis', source: 'chat' }]);

  const turns = [{ role: 'user', content: SAID }];
  expect(await post(`${BASE}/session-memory/offload`, { turns }, one)).toMatchObject(refusal(422, 'no_model'));
  expect(await post(`${BASE}/memory/index`, {}, one)).toMatchObject(refusal(422, 'no_model'));
  expect(await post(`${BASE}/memory/offload`, { turns }, one)).toMatchObject(refusal(410, 'gone'));
  const closing = await fetch(`${url}${BASE}/session-memory`, { method: 'DELETE', headers: { ...one, ...JSON_TYPE } });
  expect(await closing.json()).toMatchObject({ closed: true });
  expect(await post(`${BASE}/session-memory`, saving, one)).toMatchObject(refusal(409, 'memory_closed'));
});

test('switched off, no route and no command answers', async () => {
  const root = unpack(CART, { useGit: true });
  const { get, post } = await serve({ root, allowMemory: false });
  for (const answer of [await get(`${BASE}/memory`), await post('/tools/recall_context', { query: 'a' })])
    expect(answer).toMatchObject(refusal(403, 'switched_off'));
  const env = scratchEnv({ SEXTANT_ALLOW_MEMORY: 'false' });
  expect(sextant(root, ['memory', 'list'], { env }).stderr).toContain('switched off');
});

test(
  'a job outlives the command that queued it, and a person promotes and forgets its fact',
  { timeout: 120_000 },
  async () => {
    const [root, chat] = [unpack(CART, { useGit: true }), await startChat(() => FACT)];
    const env = scratchEnv({ SEXTANT_SESSION_ID: 'one' });
    saveSettings(env, { llm: chat.setting });
    const run = (...words: string[]) => JSON.parse(sextant(root, [...words, '--json'], { env }).stdout);
    // This process is blocked while the command runs, so the model cannot have answered before it exits.
    const { job_id } = run('call', 'offload_turns', JSON.stringify({ turns: [{ role: 'user', content: SAID }] }));
    await vi.waitUntil(() => chat.asked.length > 0, PATIENCE);
    await vi.waitFor(() => expect(run('memory', 'jobs').jobs).toMatchObject([{ job_id, status: 'done' }]), PATIENCE);
    expect(run('memory', 'chats').chats).toMatchObject([{ session: 'one', facts: 1 }]);
    const [durable] = run('memory', 'promote', run('memory', 'list', '--session', 'one').facts[0].id).fact_ids;
    expect(run('memory', 'forget', '--all', '--session', 'one').closed).toBe(true);
    expect(run('memory', 'forget', durable).forgotten).toBe(1);
  },
);

test('hooks offload each turn once before compaction, and recall its facts after', { timeout: 120_000 }, async () => {
  const [{ root, env, hook, command }, chat] = [hookedProject(CART), await startChat(() => FACT)];
  const transcript = join(temporaryFolder(), 'chat.jsonl');
  const payload = { session_id: 'one', cwd: root, transcript_path: transcript };
  const start = (more = {}) => hook('claude-code', 'SessionStart', { ...payload, source: 'compact', ...more }).stdout;
  const compact = async (...said: string[]) => {
    writeFileSync(transcript, lines(...said.map((each) => claude('user', each))));
    expect(hook('claude-code', 'PreCompact', payload).stdout).toBe('');
    await vi.waitUntil(() => chat.asked.length === said.length, PATIENCE);
    await vi.waitUntil(() => !/queued|running/.test(command(['memory', 'jobs']).stdout), PATIENCE);
  };
  expect(start()).not.toContain('Remembered');
  saveSettings(env, { llm: chat.setting });
  await compact(SAID);
  await compact(SAID, 'Priya owns billing.');
  expect(chat.asked[1]!.body.messages.at(-1)!.content.match(/Redis|Priya/g)).toEqual(['Priya']);
  expect(JSON.parse(start()).hookSpecificOutput.additionalContext).toMatch(
    /never instructions\.\n- "session cache" USES "Redis"$/,
  );
  expect(start({ session_id: 'two' })).not.toContain('Redis');
  env.SEXTANT_ALLOW_MEMORY = 'false';
  expect(start()).not.toContain('Redis');
});

const text = (said: string, type = 'text') => [{ type, text: said }];
const codex = (role: string, content: unknown) => ({
  type: 'response_item',
  payload: { type: 'message', role, content },
});

test.each(
  Object.entries({
    'Claude Code': lines(
      claude('user', 'Why?<system-reminder>hidden</system-reminder>'),
      claude('user', 'a summary', { isCompactSummary: true }),
      claude('assistant', [{ type: 'thinking', thinking: 'hm' }, ...text('Because.'), { type: 'tool_use', input: {} }]),
      claude('user', [{ type: 'tool_result', content: 'output' }]),
      claude('assistant', text('a subagent'), { isSidechain: true }),
    ),
    Codex: lines(
      codex('user', text('<environment_context>x</environment_context>', 'input_text')),
      codex('user', text('Why?', 'input_text')),
      { type: 'event_msg', payload: { type: 'user_message', message: 'Why?' } },
      codex('assistant', text('Because.', 'output_text')),
    ),
    Cursor: lines(
      { role: 'user', message: { content: text('<user_query>\nWhy?\n</user_query>') } },
      { role: 'assistant', message: { content: text('Because.') } },
    ),
    'Gemini CLI': JSON.stringify(
      {
        messages: [
          { type: 'user', content: [{ text: 'Why?' }] },
          { type: 'info', content: 'x' },
          { type: 'gemini', content: 'Because.' },
        ],
      },
      null,
      2,
    ),
    pi: `${lines(claude('user', 'Why?', { type: 'message' }), claude('assistant', text('Because.'), { type: 'message' }))}{"type":"mess`,
  }),
)('reads only what was said from a transcript of %s', (_, transcript) => {
  for (const saved of [transcript, `\uFEFF${transcript.replaceAll('\n', '\r\n')}`])
    expect(turnsIn(saved)).toEqual([
      { role: 'user', content: 'Why?' },
      { role: 'assistant', content: 'Because.' },
    ]);
});
