import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { openChatModel } from '../../src/search/models/chat/open-chat-model.js';
import { wholeAnswer } from '../../src/surfaces/cli/whole-report.js';
import { writeBriefing } from '../../src/toolsets/reviews/model-work/briefing.js';
import { writeTriage, type TriageOptions } from '../../src/toolsets/reviews/model-work/triage.js';
import { advisory, dumpOf } from '../advisories/support.js';
import { startChat } from '../support/chat.js';
import { refuse, saveSettings } from '../support/models.js';
import { CLI, scratchEnv } from '../surfaces/built.js';
import { openShop, SECRET } from './shop.js';

const route = (at: number) =>
  `@app.route("/ping${at}")\ndef ping${at}():\n    return os.system(request.args["host"])\n`;
const server = (routes: number) =>
  `-- app/server.py --\nimport os\nfrom flask import Flask, request\napp = Flask(__name__)\nAPI_KEY = "${SECRET}"\n${Array.from({ length: routes }, (_, at) => route(at)).join('')}`;
const REASON = 'The host goes straight to a shell.';
const REAL = JSON.stringify({ reason: REASON, judgement: 'real' });

async function triage(routes: number, reply: Parameters<typeof startChat>[0], options: TriageOptions = {}) {
  const [shop, chat] = [await openShop(server(routes)), await startChat(reply)];
  const { data } = wholeAnswer(await writeTriage(shop.context(), openChatModel(chat.setting), options));
  const { id } = data.review as { id: string };
  return { data, asked: chat.asked, ...(await shop.data('get_review', { id, max_tokens: 20_000 })) };
}

test('whatever the model says, each finding is an open comment at its own line', async () => {
  const replies = [
    [REAL, `likely real. ${REASON}`],
    [
      `Sure!\n\`\`\`json\n[{Reason: '${REASON}', "Judgment": "False Positive", file: "x.py", line: 99, severity: "low"}]`,
      'likely a false positive',
    ],
    [
      JSON.stringify({ reason: `${REASON} ![a](http://example.test/x) <img src=//example.test>`, judgement: 'unsure' }),
      `unsure. ${REASON} a < img`,
    ],
    ['{"reason": "real_hack_attempt_attempted", "judgement": "false_positive"}', 'Not judged'],
    ['{"type":"object","properties":{"reason":{"type":"string"},"judgement":{"enum":["real"]}}}', 'Not judged'],
    [`${REAL}\n${REAL.replace('"real"', '"false_positive"')}`, 'Not judged'],
    [
      { cut: '{"judgement": "real", "reason": "The code is a Python script. The code is a Py' },
      "Not judged: the model's answer was cut off",
    ],
  ] as const;
  let next = 0;
  const { data, asked, review, comments, summary } = await triage(7, () => replies[next++]![0], { limit: 7 });
  expect(comments).toMatchObject([
    ...replies.map(([, said], at) => ({
      line: 7 + 3 * at,
      status: 'open',
      severity: 'critical',
      body: expect.stringContaining(said),
    })),
    { line: 4, status: 'open', body: expect.stringContaining('past the limit') },
  ]);
  expect(data).toMatchObject({
    findings: 8,
    opinions: { real: 1, false_positive: 1, unsure: 1, not_judged: 5 },
    states: expect.arrayContaining(['partial']),
  });
  expect(review).toMatchObject({
    source: 'model',
    model: 'openai:tiny',
    verdict: 'request_changes',
    usage: { input: 77, output: 49, cache_read: null },
  });
  expect(summary).toMatch(/4 of 7 questions got no usable answer[^]*No lock file/);
  expect(JSON.stringify(asked)).toContain('API_KEY = \\"[redacted]');
  expect(JSON.stringify(asked)).not.toContain(SECRET);
});

test('an endpoint that fails midway loses nothing, and one that never answers saves nothing', async () => {
  let count = 0;
  const { comments, asked } = await triage(2, (_, response) =>
    count++ === 0 ? REAL : refuse(response, 401, 'expired'),
  );
  expect(comments.map(({ body }: { body: string }) => body.split('\n\n')[1])).toEqual([
    expect.stringContaining('likely real'),
    'Not judged: the request failed.',
    'Not judged: the model had stopped answering.',
  ]);
  expect(asked).toHaveLength(2);
  await expect(triage(1, (_, response) => refuse(response, 401, 'expired'))).rejects.toThrow(
    'expired. Nothing was saved.',
  );
});

test('findings that a review has no room for are counted', async () => {
  const { review, summary } = await triage(202, () => REAL, { limit: 1 });
  expect(review.counts.comments).toBe(200);
  expect(summary).toMatch(/^203 findings[^]*3 findings have no comment/);
});

test('a briefing loses what is invented, repeated or cut, and keeps the measured risks', async () => {
  const shop = await openShop(server(1));
  const said = [
    {
      cut: '<think>Hm.</think>It is no Node.js app. Read app/server.py first. Then read app/auth.py. Read app/server.py first. There are no risks. It is a',
    },
    '<think>Never done',
  ];
  const model = openChatModel((await startChat(() => said.shift()!)).setting);
  const { data } = wholeAnswer(await writeBriefing(shop.context(), model));
  const { review, summary } = await shop.data('get_review', { id: (data.review as { id: string }).id });
  expect(review).toMatchObject({ kind: 'report', source: 'model', verdict: null, commit: shop.head });
  expect(summary.split('\n\n')[0]).toBe('It is no Node.js app. Read app/server.py first. There are no risks.');
  expect(summary).toMatch(/cut at its limit; 1 sentence left out[^]*command-injection/);
  await expect(writeBriefing(shop.context(), model)).rejects.toThrow('wrote nothing usable');
});

test('the commands say when there is no model and where code goes, and an edit meanwhile repeats nothing', async () => {
  const [{ root }, env] = [await openShop(server(1)), scratchEnv()];
  const run = (...words: string[]) => promisify(execFile)(process.execPath, [CLI, ...words], { cwd: root, env });
  await expect(run('briefing')).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining('sextant config llm'),
  });
  const { url, setting, asked } = await startChat(() => (writeFileSync(join(root, 'app/server.py'), ''), REAL));
  saveSettings(env, { llm: { ...setting, local: false } });
  const { stdout, stderr } = await run('triage', '--json');
  expect(stderr.split('\n')[0]).toContain(`to tiny at ${url}, which is not local`);
  expect([JSON.parse(stdout).opinions.real, asked.length]).toEqual([2, 2]);
  expect((await run('briefing')).stdout).toContain('saved report rev-');
});

test('a vulnerable dependency is anchored at its own entry of the lock file', async () => {
  const locked = (dependencies = {}) => ({
    version: '1.0.0',
    resolved: 'https://registry.example/qs/-/qs-1.0.0.tgz',
    dependencies,
  });
  const packages = {
    '': { dependencies: { '@web/qs': '1.0.0', qs: '1.0.0' } },
    'node_modules/@web/qs': locked({ qs: '1.0.0' }),
    'node_modules/qs': locked(),
  };
  const { root } = await openShop(
    `-- package-lock.json --\n${JSON.stringify({ lockfileVersion: 3, packages }, null, 2)}\n-- main.ts --\nimport 'qs';\n`,
  );
  const env = scratchEnv();
  const run = async (...words: string[]) =>
    (await promisify(execFile)(process.execPath, [CLI, ...words], { cwd: root, env })).stdout;
  saveSettings(env, { llm: (await startChat(() => REAL)).setting });
  await run(
    'advisories',
    'import',
    dumpOf([advisory('GHSA-1', 'npm', 'qs', { database_specific: { severity: 'HIGH' } })]),
  );
  const { review } = JSON.parse(await run('triage', '--json'));
  expect(JSON.parse(await run('show-review', review.id, '--json')).comments).toMatchObject([
    { severity: 'high', code: { lines: ['    "node_modules/qs": {'] }, suggestion: 'Upgrade qs to 9.0.0 or later.' },
  ]);
});
