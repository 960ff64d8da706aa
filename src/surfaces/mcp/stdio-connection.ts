/** Messages on stdin and stdout, one a line. The client's first message decides which session serves them. */
import { PassThrough } from 'node:stream';
import { isObject } from '../../workspace/strings/json.js';
import { DirectSession } from './direct-session.js';
import type { JsonObject } from './request.js';
import type { ServerSettings } from './tool-calls.js';

// The SDK's own limit on a message.
const MAX_LINE_CHARACTERS = 10 * 1024 * 1024;

export type Send = (message: JsonObject) => void;

export interface Session {
  receive(message: JsonObject): void;
  close(): void;
}

function logProtocolError(message: string): void {
  console.error(`sextant: protocol error: ${message.replace(/\s+/g, ' ').slice(0, 200)}`);
}

function messageIn(line: string): JsonObject | undefined {
  if (line.trim() === '') return undefined;
  try {
    const message: unknown = JSON.parse(line);
    if (isObject(message) && message.jsonrpc === '2.0') return message;
    logProtocolError('a line is not a JSON-RPC 2.0 message');
  } catch (error) {
    logProtocolError((error as SyntaxError).message);
  }
  return undefined;
}

function sdkSession(settings: ServerSettings, onClientReady: () => void): Session {
  const input = new PassThrough();
  void Promise.all([import('@modelcontextprotocol/server/stdio'), import('./server.js')]).then(
    ([{ serveStdio, StdioServerTransport }, { createServer }]) =>
      serveStdio(() => createServer(settings, onClientReady), {
        transport: new StdioServerTransport(input),
        onerror: ({ message }) => logProtocolError(message),
      }),
  );
  return { receive: (message) => input.write(`${JSON.stringify(message)}\n`), close: () => input.end() };
}

/** Serves whichever era the first message that it gets is of. */
export function serverSession(settings: ServerSettings, onClientReady: () => void, send: Send): Session {
  let session: Session | undefined;
  return {
    receive(message) {
      const isDirect = message.method === 'initialize';
      session ??= isDirect ? new DirectSession(settings, onClientReady, send) : sdkSession(settings, onClientReady);
      session.receive(message);
    },
    close: () => session?.close(),
  };
}

/** Resolves when the client has gone. */
export async function serveConnection(open: (send: Send) => Session): Promise<void> {
  const { stdin, stdout } = process;
  const session = open((message) => void stdout.write(`${JSON.stringify(message)}\n`));
  let unfinished = '';
  await new Promise<void>((resolve) => {
    stdin.setEncoding('utf8').on('data', (chunk: string) => {
      const lines = chunk.split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      for (const line of lines) {
        const message = messageIn(line);
        if (message) session.receive(message);
      }
      if (unfinished.length <= MAX_LINE_CHARACTERS) return;
      logProtocolError(`a message is longer than ${MAX_LINE_CHARACTERS} characters`);
      stdin.destroy();
    });
    for (const event of ['end', 'close', 'error']) stdin.on(event, () => resolve());
    stdout.on('error', () => resolve());
  });
  session.close();
}
