import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { changeSetting } from '../../src/toolchain/settings/changes.js';
import { readSettings } from '../../src/toolchain/settings/settings.js';
import { keptMode, modeOf } from '../support/platform.js';
import { temporaryFolder } from '../support/txtar.js';
import { scratchEnv, sextant } from '../surfaces/built.js';

function settingsFileIn(folder = temporaryFolder()) {
  vi.stubEnv('SEXTANT_CONFIG_DIR', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  return join(folder, 'settings.json');
}

const TEXT = '{\n  // Mine.\n  "allowed_folders": ["/notés"],\n  "from_a_later_release": 1,\n}\n';

test.each([
  ['plain', Buffer.from(TEXT)],
  ['with a byte order mark and CRLF', Buffer.from(`\uFEFF${TEXT.replaceAll('\n', '\r\n')}`)],
  ['as UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['as Latin-1', Buffer.from(TEXT, 'latin1')],
])('settings saved %s are read, and a change keeps the rest', async (_, bytes) => {
  const file = settingsFileIn();
  writeFileSync(file, bytes);
  expect(readSettings(undefined)).toEqual({ allowed_folders: ['/notés'] });
  await changeSetting('database_url', () => 'postgres://db/x');
  expect(readSettings(undefined)).toEqual({ allowed_folders: ['/notés'], database_url: 'postgres://db/x' });
  expect(readFileSync(file, 'utf8')).toMatch(/\/\/ Mine\.[^]*from_a_later_release/);
});

test('a mistake is named with its line, and can be put right by a command', async () => {
  const file = settingsFileIn();
  writeFileSync(file, '{\n"embedding": {\n"provider": "lama", "model": "m"}}');
  expect(() => readSettings(undefined)).toThrow(`${file}:3: "embedding.provider" must be local, openai or ollama`);
  await changeSetting('embedding.provider', () => 'ollama');
  expect(readSettings(undefined).embedding).toEqual({ provider: 'ollama', model: 'm' });
  writeFileSync(file, '{\n"allowed_folders": [');
  await expect(changeSetting('database_url', () => 'postgres://db')).rejects.toThrow(`${file}:2: not valid JSON`);
  expect(readFileSync(file, 'utf8')).toBe('{\n"allowed_folders": [');
});

test('settings inside a repository decide nothing for it', () => {
  const root = temporaryFolder();
  mkdirSync(join(root, '.config'));
  writeFileSync(settingsFileIn(join(root, '.config')), '{"allowed_folders": ["/"]}');
  expect(() => readSettings(root)).toThrow('whose files must not decide');
});

test('the command sets, shows and refuses', () => {
  const [env, folder] = [scratchEnv(), temporaryFolder()];
  const config = (...words: string[]) => sextant(folder, ['config', ...words], { env });
  expect(config('allow', '.').stdout).toBe(`Agents may read ${folder}.\n`);
  expect(config('set', 'database_url', 'postgres://me:p@ss@db/x?password=two').status).toBe(0);
  expect(JSON.parse(config('--json').stdout)).toEqual({
    allowed_folders: [folder],
    database_url: 'postgres://me:***@db/x?password=***',
  });
  expect(modeOf(join(env.SEXTANT_CONFIG_DIR!, 'settings.json'))).toBe(keptMode(0o600));
  for (const [words, message] of [
    [['set', 'databse_url', 'x'], 'did you mean "database_url"?'],
    [['set', 'allowed_folders', '["notes"]'], '"allowed_folders.0" must be an absolute folder'],
    [['embedding', 'minilm'], "is no folder and no model's name"],
    [['embedding', 'openai:m', '--api-key-env', 'sk-abc'], 'and not the key itself'],
    [['embedding', '.'], 'holds no ONNX model'],
  ] as const)
    expect(config(...words)).toMatchObject({ stdout: '', stderr: expect.stringContaining(message) });
  expect(config('disallow', folder).status).toBe(0);
  expect(config('get', 'allowed_folders').stdout).toBe('[]\n');
  expect(sextant(folder, ['add', 'onx'], { env })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"onnx"'),
  });
});
