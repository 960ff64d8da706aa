/** A server on loopback that speaks the two chat protocols. */
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface ChatRequest {
  readonly path: string;
  readonly authorization: string | undefined;
  readonly body: {
    messages: { role: string; content: string }[];
    response_format?: { type: string };
    [key: string]: unknown;
  };
}

/** Text is the model's answer, and `{ cut }` one that met the token limit. True says that the response is seen to. */
type Reply = string | { cut: string } | boolean;

export async function startChat(reply: (asked: ChatRequest, response: ServerResponse) => Reply | Promise<Reply>) {
  const asked: ChatRequest[] = [];
  const answer = async (request: IncomingMessage, response: ServerResponse) => {
    const body = (await json(request)) as ChatRequest['body'];
    asked.push({ path: request.url!, authorization: request.headers.authorization, body });
    const said = await reply(asked.at(-1)!, response);
    if (typeof said === 'boolean') return;
    const [content, reason] = typeof said === 'string' ? [said, 'stop'] : [said.cut, 'length'];
    const message = { role: 'assistant', content };
    response.end(
      JSON.stringify(
        request.url === '/api/chat'
          ? { message, done: true, done_reason: reason, prompt_eval_count: 11, eval_count: 7 }
          : { choices: [{ message, finish_reason: reason }], usage: { prompt_tokens: 11, completion_tokens: 7 } },
      ),
    );
  };
  const server = createServer((request, response) => void answer(request, response)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, asked, setting: { provider: 'openai' as const, model: 'tiny', url: `${url}/v1` } };
}
