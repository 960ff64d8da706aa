/** Starts a server as a client would, and calls a tool. Invariant: it ends in time, and leaves no process behind. */
import { setTimeout as delay } from 'node:timers/promises';
import { VERSION } from '../../app/version.js';
import { Program, type Launch } from '../../toolchain/program.js';
import { clipped } from '../../toolkit/wording.js';
import { jsonIn } from '../../workspace/strings/json.js';
import { isTable, valueAt, type Table } from './formats/format.js';

export const PROBED_TOOL = 'repo_status';

export type Probe =
  | { readonly state: 'answered' | 'indexing'; readonly tools: number; readonly version: string }
  /** The server did not get as far as the call, or the tool said what is wrong. */
  | { readonly state: 'dead' | 'refused'; readonly cause: string };

// A server that is told to go saves what it has indexed, for up to five seconds.
const EXIT_LIMIT_MS = 6000;
const MAX_QUOTE = 400;

function messageIn(line: string): Table {
  const message = jsonIn(line);
  if (isTable(message)) return message;
  throw new Error(`wrote something that is not MCP on stdout (${clipped(line, MAX_QUOTE)})`);
}

class Conversation {
  hasProgress = false;
  readonly #lines: AsyncGenerator<string>;

  constructor(private readonly program: Program) {
    this.#lines = program.lines();
  }

  send(message: Table): void {
    this.program.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  }

  async ask(method: string, params: Table): Promise<unknown> {
    this.send({ id: method, method, params });
    for (let next = await this.#lines.next(); !next.done; next = await this.#lines.next()) {
      const message = next.value.trim() === '' ? {} : messageIn(next.value);
      if (message.method === 'notifications/progress') this.hasProgress = true;
      if (message.id !== method) continue;
      if (message.error === undefined) return message.result;
      throw new Error(`refused ${method} (${clipped(String(valueAt(message, ['error', 'message'])), MAX_QUOTE)})`);
    }
    throw new Error('ended before it had answered');
  }
}

export async function probe(launch: Launch, args: Table, limitMs: number): Promise<Probe> {
  const overdue = new Error(`gave no answer within ${limitMs / 1000} s`);
  const deadline = delay(limitMs, undefined, { ref: false }).then(() => Promise.reject(overdue));
  deadline.catch(() => {});
  let program: Program | undefined;
  try {
    // A probe is no agent's session.
    const env = { ...(launch.env ?? process.env), SEXTANT_CALL_LOG: 'false' };
    program = new Program(
      { ...launch, env },
      { silenceLimitMs: limitMs + EXIT_LIMIT_MS, signal: new AbortController().signal },
    );
    const conversation = new Conversation(program);
    const ask = (method: string, params: Table): Promise<unknown> =>
      Promise.race([conversation.ask(method, params), deadline]);
    const clientInfo = { name: 'sextant-doctor', version: VERSION };
    const greeting = await ask('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
    conversation.send({ method: 'notifications/initialized' });
    const tools = valueAt(await ask('tools/list', {}), ['tools']);
    if (!Array.isArray(tools) || !tools.some((tool) => valueAt(tool, ['name']) === PROBED_TOOL))
      throw new Error(`is not Sextant, since it has no ${PROBED_TOOL}`);
    const facts = { tools: tools.length, version: String(valueAt(greeting, ['serverInfo', 'version'])) };

    const result = await ask('tools/call', { name: PROBED_TOOL, arguments: args, _meta: { progressToken: 1 } }).catch(
      (error: unknown) => (error === overdue && conversation.hasProgress ? undefined : Promise.reject(error as Error)),
    );
    program.child.stdin.end();
    await Promise.race([program.causeOfEnd(), delay(EXIT_LIMIT_MS, undefined, { ref: false })]).catch(() => {});
    const text = String(valueAt(result, ['content', 0, 'text']));
    if (valueAt(result, ['isError']) === true) return { state: 'refused', cause: clipped(text, MAX_QUOTE) };
    return { state: result === undefined || text.startsWith('indexing:') ? 'indexing' : 'answered', ...facts };
  } catch (error) {
    return { state: 'dead', cause: (error as Error).message };
  } finally {
    await program?.stop();
  }
}
