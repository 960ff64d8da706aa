/** A real embedding model, and a server that speaks the two remote protocols. */
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { onTestFinished, type TestContext } from 'vitest';
import { hashText } from '../../src/facts/hash.js';
import { CHECKOUT, CLI, scratchEnv } from '../surfaces/built.js';
import { forDownloads } from './network.js';

export const MODEL = 'Xenova/all-MiniLM-L6-v2';
const KEPT = join(CHECKOUT, 'node_modules', '.cache', 'sextant-models');

/** A user's environment after the one command that chooses the model. Its downloads are kept between runs. */
export function envWithModel({ skip }: TestContext) {
  const env = scratchEnv(forDownloads());
  for (const name of ['extras', 'models']) {
    mkdirSync(join(KEPT, name), { recursive: true });
    symlinkSync(join(KEPT, name), join(env.SEXTANT_CACHE_DIR!, name), 'junction');
  }
  const { status, stderr } = spawnSync(process.execPath, [CLI, 'config', 'embedding', MODEL], {
    env,
    encoding: 'utf8',
  });
  if (status === 0) return env;
  if (process.env.CI || !/could not be (?:downloaded|installed)/.test(stderr)) throw new Error(stderr);
  console.warn(`SKIPPED, for want of ${MODEL}: ${stderr}`);
  return skip();
}

export function saveSettings(env: Record<string, string | undefined>, settings: object) {
  writeFileSync(join(env.SEXTANT_CONFIG_DIR!, 'settings.json'), JSON.stringify(settings));
}

export interface Asked {
  readonly path: string;
  readonly authorization: string | undefined;
  readonly body: { model: string; input: string[]; dimensions?: number };
}

/** Texts that share words get vectors that are close. */
export function vectorOfWords(text: string, size: number) {
  const vector = Array.from({ length: size }, () => 0);
  for (const word of text.toLowerCase().match(/[a-z]+/g) ?? []) vector[hashText(word) % size]! += 1;
  return vector;
}

/** `intercept` answers a request itself by returning true. OpenAI's vectors come in reverse, as its protocol allows. */
export async function startEndpoint() {
  const endpoint = {
    url: '',
    size: 64,
    asked: [] as Asked[],
    intercept: (_asked: Asked, _response: ServerResponse): boolean | Promise<boolean> => false,
    /** The chunks that it has embedded since this was last called. */
    takeDocuments: () => answered.splice(0).filter((text) => text.includes('\n')),
  };
  const answered: string[] = [];
  const answer = async (request: IncomingMessage, response: ServerResponse) => {
    const asked = {
      path: request.url!,
      authorization: request.headers.authorization,
      body: (await json(request)) as Asked['body'],
    };
    endpoint.asked.push(asked);
    if (await endpoint.intercept(asked, response)) return;
    answered.push(...asked.body.input);
    const embeddings = asked.body.input.map((text) => vectorOfWords(text, asked.body.dimensions ?? endpoint.size));
    const data = embeddings.map((embedding, index) => ({ index, embedding })).reverse();
    response.end(JSON.stringify(asked.path === '/api/embed' ? { embeddings } : { data }));
  };
  const server = createServer((request, response) => void answer(request, response)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  endpoint.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return endpoint;
}

export function refuse(response: ServerResponse, status: number, error: unknown, headers = {}) {
  response.writeHead(status, headers).end(JSON.stringify({ error }));
  return true;
}
