/** A language server over stdio, with one workspace folder. Positions are the protocol's: from 0, in UTF-16 units. */
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createMessageConnection, ErrorCodes, ResponseError, type MessageConnection } from 'vscode-jsonrpc/node';
import { Program, type Launch, type Limits } from './program.js';

/** By the section that a server asks for. */
export type ServerSettings = Readonly<Record<string, unknown>>;

/** For a client that needs more than definitions. */
export interface ServerOptions {
  readonly capabilities?: object;
  readonly initializationOptions?: object | undefined;
  /** Hears every notification, and every request that needs only to be acknowledged. */
  readonly onMessage?: (method: string, params: unknown) => void;
  readonly onEnd?: (failure: Error | undefined) => void;
}

const CAPABILITIES = {
  general: { positionEncodings: ['utf-16'] },
  workspace: { configuration: true, workspaceFolders: true },
  // A server whose diagnostics can be pulled does not compute them unasked.
  textDocument: { diagnostic: { dynamicRegistration: true } },
};

export class LanguageServer {
  readonly #program: Program;
  readonly #connection: MessageConnection;

  constructor(
    private readonly launch: Launch,
    settings: ServerSettings,
    limits: Limits,
    private readonly options: ServerOptions = {},
  ) {
    this.#program = new Program(launch, limits);
    const { stdout, stdin } = this.#program.child;
    const connection = (this.#connection = createMessageConnection(stdout, stdin));
    connection.onRequest('workspace/configuration', ({ items }: { items: readonly { section?: string }[] }) =>
      items.map(({ section = '' }) => settings[section] ?? null),
    );
    // Registrations and refreshes need only be acknowledged.
    connection.onRequest((method, params) => options.onMessage?.(method, params) ?? null);
    connection.onNotification((method, params) => options.onMessage?.(method, params));
    connection.onUnhandledProgress((params) => options.onMessage?.('$/progress', params));
    if (options.onEnd) this.#program.onEnd(options.onEnd);
    // Disposing rejects the requests that are still open.
    connection.onClose(() => connection.dispose());
    connection.listen();
  }

  get pid(): number | undefined {
    return this.#program.child.pid;
  }

  /** Gives what the server can do. */
  async initialize(): Promise<Readonly<Record<string, unknown>>> {
    const uri = pathToFileURL(this.launch.cwd).href;
    const workspaceFolders = [{ uri, name: basename(this.launch.cwd) }];
    const answer = await this.request<{ capabilities?: Record<string, unknown> } | null>('initialize', {
      processId: process.pid,
      rootUri: uri,
      workspaceFolders,
      capabilities: this.options.capabilities ?? CAPABILITIES,
      initializationOptions: this.options.initializationOptions,
    });
    await this.notify('initialized', {});
    await this.notify('workspace/didChangeConfiguration', { settings: null });
    return answer?.capabilities ?? {};
  }

  request<Result>(method: string, params: object): Promise<Result> {
    return this.#send(() => this.#connection.sendRequest<Result>(method, params));
  }

  notify(method: string, params: object): Promise<void> {
    return this.#send(() => this.#connection.sendNotification(method, params));
  }

  async stop(): Promise<void> {
    this.#connection.dispose();
    await this.#program.stop();
  }

  async #send<Result>(send: () => Promise<Result>): Promise<Result> {
    try {
      return await this.#program.expect(send());
    } catch (error) {
      if (isRefusal(error)) throw error;
      throw await this.#program.causeOfEnd();
    }
  }
}

/** An error that the server itself sent, as opposed to one of the connection. */
export function isRefusal(error: unknown): boolean {
  if (!(error instanceof ResponseError)) return false;
  return error.code !== ErrorCodes.PendingResponseRejected && error.code !== ErrorCodes.MessageWriteError;
}
