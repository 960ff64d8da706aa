/**
 * Answers from the graph of a working tree, in place of the server's.
 *
 * Invariant: they hold nothing that is stored beside the graph. The team's records are on the server, and the user's
 * own would pass for them.
 */
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chosenCacheFolder, isWatchingChosen } from '../../../app/cache-setting.js';
import { localCaller } from '../../../app/caller.js';
import { prepareCall, selectToolsets } from '../../../app/tools/catalog.js';
import { IndexedRepository } from '../../../app/indexed-repository.js';
import { OpenRepositories } from '../../../app/repositories/open-repositories.js';
import type { Answer, CallOptions } from '../../../app/types.js';
import type { Fact } from '../../../toolkit/report.js';
import type { Switch } from '../../../toolkit/tool.js';
import { discardScratch } from '../../../workspace/programs/held-files.js';
import { WAIT_MS } from '../../mcp/lifetime.js';
import type { JsonObject } from '../../mcp/request.js';
import type { Send } from '../../mcp/stdio-connection.js';
import { callTool } from '../../mcp/tool-calls.js';

export interface ToolCall {
  readonly name: string;
  readonly arguments: JsonObject;
}

export interface LocalRequest {
  readonly params: JsonObject;
  readonly send: Send;
  readonly signal: AbortSignal;
}

const NOTE: Fact = {
  text: "note: from your working tree, which differs from the server's revision; memory, reviews and other repositories are left out",
  data: { source: 'worktree' },
};
const NO_RECORDS: ReadonlySet<Switch> = new Set(['catalog', 'memory']);

export class WorktreeAnswers {
  readonly #recordsFolder = mkdtempSync(join(tmpdir(), 'sextant-bridge-'));
  readonly #open = new OpenRepositories(
    (root) =>
      new IndexedRepository(root, {
        cacheFolder: chosenCacheFolder(),
        watch: isWatchingChosen(),
        recordsFolder: this.#recordsFolder,
      }),
  );

  async answer(root: string, call: ToolCall, { params, send, signal }: LocalRequest): Promise<JsonObject> {
    signal.throwIfAborted();
    const controller = new AbortController();
    signal.addEventListener('abort', () => controller.abort());
    const result = await callTool(
      {
        repository: () => Promise.resolve({ call: (_tool, _args, options) => this.#call(root, call, options) }),
        toolsets: selectToolsets([], NO_RECORDS),
        output: 'text',
        waitMs: WAIT_MS,
      },
      call,
      {
        params,
        controller,
        notify: (method, values) => Promise.resolve(send({ jsonrpc: '2.0', method, params: values })),
      },
    );
    const [first] = result.content;
    const text = first?.type === 'text' ? first.text : '';
    // An answer has made room for the note in its budget. An error has not been given it.
    const noted = text.startsWith(NOTE.text) ? text : `${NOTE.text}\n${text}`;
    return { ...result, content: [{ type: 'text', text: noted }], _meta: { 'sextant/source': 'worktree' } };
  }

  async close(): Promise<void> {
    await this.#open.close().finally(() => discardScratch(this.#recordsFolder));
  }

  #call(root: string, { name, arguments: args }: ToolCall, options: CallOptions): Promise<Answer> {
    const call = prepareCall(name, args, 'text', NO_RECORDS);
    if (call.about !== 'one') throw new Error(`${name} is not about one repository.`);
    const asking = { signal: options.signal, onProgress: options.onProgress, caller: localCaller(options, NO_RECORDS) };
    return this.#open.use(root, (repository) =>
      repository.answer((context) => call.answer({ ...context, preface: NOTE }), asking),
    );
  }
}
