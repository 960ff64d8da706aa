import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { downloadModel } from '../../src/search/models/local/download.js';
import { folderOfModel, localModelOf } from '../../src/search/models/local/model-files.js';
import { temporaryFolder } from '../support/txtar.js';

const FILES = {
  'tokenizer.json': '{}',
  'onnx/model.onnx': 'large weights',
  'onnx/model_quantized.onnx': 'small weights',
  '1_Pooling/config.json': '\uFEFF{"pooling_mode_cls_token": true}',
  'sentence_bert_config.json': '{"max_seq_length": 128}',
  'config_sentence_transformers.json': '{"prompts": {"query": "ask: "}}',
  '../escape': 'never asked for',
};

async function startHub(files: Record<string, string>) {
  const hub = { breaksOff: false, asked: [] as string[] };
  const server = createServer(({ url = '' }, response) => {
    hub.asked.push(url);
    const siblings = Object.keys(files).map((rfilename) => ({ rfilename }));
    const body =
      url === '/api/models/acme/tiny'
        ? JSON.stringify({ sha: 'abc', siblings })
        : files[url.replace('/acme/tiny/resolve/abc/', '')];
    if (body === undefined) response.writeHead(404).end();
    else if (hub.breaksOff && url.endsWith('.onnx'))
      response.writeHead(200, { 'content-length': 999 }).write(body, () => response.destroy());
    else response.end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  vi.stubEnv('SEXTANT_CACHE_DIR', temporaryFolder());
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
  });
  return hub;
}

test('a download that breaks off leaves nothing, and a whole one is read as its files say', async () => {
  const hub = await startHub(FILES);
  hub.breaksOff = true;
  await expect(downloadModel('acme/tiny', () => {})).rejects.toThrow('model_quantized.onnx could not be downloaded');
  expect(readdirSync(dirname(folderOfModel('acme/tiny')))).toEqual([]);
  expect(() => localModelOf('acme/tiny')).toThrow('run `sextant config embedding acme/tiny`');

  hub.breaksOff = false;
  await downloadModel('acme/tiny', () => {});
  const model = localModelOf('acme/tiny');
  expect(model).toMatchObject({ pooling: 'first', maxTokens: 128, prefixes: { query: 'ask: ', document: '' } });
  expect(readFileSync(model.weights, 'utf8')).toBe('small weights');
  expect(readdirSync(join(model.folder, 'onnx'))).toEqual(['model_quantized.onnx']);
  hub.asked.length = 0;
  await downloadModel('acme/tiny', () => {});
  expect(hub.asked).toEqual([]);
});

test('an unknown name and a model without ONNX weights are told apart', async () => {
  await startHub({ 'tokenizer.json': '{}', 'model.safetensors': '' });
  await expect(downloadModel('acme/other', () => {})).rejects.toThrow(/answered 404 .*check the name/);
  await expect(downloadModel('acme/tiny', () => {})).rejects.toThrow('has no ONNX weights');
});
