/** Sends thousands of requests cheaply. */
import { once } from 'node:events';
import { request } from 'node:http';

/** Many at once, since requests that wait together share one commit of the audit log. */
export async function inBatches<Item>(items: Item[], work: (item: Item) => Promise<void>) {
  const queue = items.values();
  const run = async () => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: 96 }, run));
}

/** `fetch` would take longer than the server does. */
export async function sendTo(url: string, given: object, method: string, path: string, body?: unknown) {
  const headers = { 'content-type': 'application/json', ...given };
  const sent = request(url + path, { method, headers }).end(body === undefined ? undefined : JSON.stringify(body));
  const [response] = await once(sent, 'response');
  let text = '';
  for await (const part of response.setEncoding('utf8')) text += part;
  const isFailure = response.statusCode >= 400;
  return { text, errorCode: isFailure ? String(JSON.parse(text).error?.code ?? '') : '' };
}
