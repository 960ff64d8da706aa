/**
 * One running language server, asked for diagnostics.
 *
 * Invariant: a file is clean only by an empty pull after syncing, or an empty push for its present version.
 */
import { fileURLToPath } from 'node:url';
import { ResponseError } from 'vscode-jsonrpc/node';
import { pathWithin } from '../../../workspace/paths.js';
import { isRefusal, LanguageServer } from '../../language-server.js';
import type { Launch } from '../../program.js';
import type { CheckRequest, CheckResult, Finding, Gap, Severity } from '../checker.js';
import { Documents, type TextOf } from './documents.js';
import type { ServerPlaces, ServerSpec } from './table.js';

interface Diagnostic {
  readonly range: { readonly start: { readonly line: number; readonly character: number } };
  readonly severity?: number;
  readonly code?: string | number;
  readonly message: string;
}

interface Push {
  readonly uri: string;
  readonly version?: number | null;
  readonly diagnostics: readonly Diagnostic[];
}

/** `doubt` says why they may not be all. */
interface Report {
  readonly diagnostics: readonly Diagnostic[];
  readonly doubt?: string | undefined;
}

const CAPABILITIES = {
  general: { positionEncodings: ['utf-16'] },
  window: { workDoneProgress: true },
  workspace: { configuration: true, workspaceFolders: true, didChangeWatchedFiles: { dynamicRegistration: true } },
  textDocument: {
    diagnostic: { dynamicRegistration: true },
    publishDiagnostics: { versionSupport: true },
    hover: { contentFormat: ['plaintext', 'markdown'] },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    callHierarchy: {},
  },
  experimental: { serverStatusNotification: true },
};
// Hints are left out: they are suggestions for an editor's light bulb.
const SEVERITIES: readonly Severity[] = ['error', 'warning', 'info'];
const PULL = 'textDocument/diagnostic';
const RETRIED_CODES = new Set([-32800, -32801, -32802]);
const MAX_RETRIES = 20;
const RETRY_MS = 50;
// A first request waits for the whole project to load.
const SILENCE_LIMIT_MS = 120_000;
const REGISTRATION_MS = 5000;
const PUSH_LIMIT_MS = 5000;
const FILES_AT_ONCE = 32;

export function workspacePathOfUri(root: string, uri: string): string | undefined {
  return uri.startsWith('file:') ? pathWithin(root, fileURLToPath(uri)) : undefined;
}

export class ServerSession {
  readonly documents: Documents;
  /** Why it has ended, once it has. */
  ending: Error | undefined;
  readonly #server: LanguageServer;
  readonly #started: Promise<void>;
  readonly #pushes = new Map<string, Push>();
  readonly #waiting = new Set<() => void>();
  readonly #flychecks = { running: new Set<string>(), begun: 0 };
  #status: { readonly quiescent?: boolean; readonly health?: string; readonly message?: string } = {};
  #pulls = false;

  constructor(
    private readonly spec: ServerSpec,
    launch: Launch,
    private readonly places: ServerPlaces,
    signal: AbortSignal,
  ) {
    const options = {
      capabilities: CAPABILITIES,
      initializationOptions: spec.initializationOptions,
      onMessage: (method: string, params: unknown) => this.#hear(method, params),
      onEnd: (failure: Error | undefined) => {
        this.ending = failure ?? new Error('exited');
        for (const wake of this.#waiting) wake();
      },
    };
    const limits = { silenceLimitMs: SILENCE_LIMIT_MS, signal };
    this.#server = new LanguageServer({ ...launch, isResident: true }, spec.settings?.(places) ?? {}, limits, options);
    this.documents = new Documents(places.root, spec, this.#server);
    this.#started = this.#start();
    this.#started.catch(() => void this.stop());
  }

  get pid(): number | undefined {
    return this.#server.pid;
  }

  stop(): Promise<void> {
    return this.#server.stop();
  }

  /** Any request about a file, once the server has its text. */
  async ask<Result>(paths: readonly string[], textOf: TextOf, method: string, params: object): Promise<Result> {
    await this.#started;
    await this.documents.sync(paths, textOf, false);
    if (this.spec.hasFlycheck) await this.#until(() => this.#status.quiescent === true, SILENCE_LIMIT_MS);
    return this.#request(method, params);
  }

  async check(request: CheckRequest): Promise<CheckResult> {
    await this.#started;
    const [findings, gaps] = [[] as Finding[], [] as Gap[]];
    let doubt: string | undefined;
    for (let start = 0; start < request.paths.length; start += FILES_AT_ONCE) {
      request.signal.throwIfAborted();
      const paths = request.paths.slice(start, start + FILES_AT_ONCE);
      await this.documents.sync([...request.overlaid, ...paths], (path) => request.textOf(path), !this.#pulls);
      if (this.spec.hasFlycheck && start === 0) doubt = await this.#flycheck();
      for (const [path, report] of await Promise.all(
        paths.map(async (each) => [each, await this.#reportOn(each)] as const),
      )) {
        const blind = report.diagnostics.find(({ message }) => this.spec.blindness?.test(message));
        const reason = blind?.message.split('\n')[0] ?? report.doubt ?? doubt;
        if (reason !== undefined) gaps.push({ paths: [path], state: 'unconfirmed', reason });
        for (const { range, severity = 1, code, message } of report.diagnostics.filter((each) => each !== blind)) {
          const [own, place] = [
            SEVERITIES[severity - 1],
            { path, line: range.start.line + 1, column: range.start.character + 1 },
          ];
          if (own) findings.push({ ...place, severity: own, rule: code?.toString(), message });
        }
      }
    }
    return { findings, gaps };
  }

  async #start(): Promise<void> {
    const { diagnosticProvider } = await this.#server.initialize();
    this.#pulls ||= Boolean(diagnosticProvider);
    if (this.spec.pullsLate) await this.#until(() => this.#pulls, REGISTRATION_MS);
  }

  #hear(method: string, params: unknown): void {
    const { registrations, token, value } = (params ?? {}) as {
      registrations?: { method: string }[];
      token?: unknown;
      value?: { kind?: string };
    };
    if (method === 'textDocument/publishDiagnostics') {
      const path = workspacePathOfUri(this.places.root, (params as Push).uri);
      if (path !== undefined) this.#pushes.set(path, params as Push);
    } else if (method === 'experimental/serverStatus') this.#status = params as object;
    // Pyright registers anew before it takes the old registration back, so that is not listened for.
    else if (registrations?.some((each) => each.method === PULL)) this.#pulls = true;
    else if (method === '$/progress' && String(token).includes('flycheck')) {
      if (value?.kind === 'begin') this.#flychecks.begun++;
      if (value?.kind === 'end') this.#flychecks.running.delete(String(token));
      else this.#flychecks.running.add(String(token));
    }
    for (const wake of this.#waiting) wake();
  }

  /** Gives false when the time is up. Throws when the server ends. */
  async #until(holds: () => boolean, limitMs: number): Promise<boolean> {
    await new Promise<void>((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(wake);
        resolve();
      };
      const wake = (): void => (this.ending || holds() ? end() : undefined);
      const timer = setTimeout(end, limitMs);
      this.#waiting.add(wake);
      wake();
    });
    if (this.ending) throw this.ending;
    return holds();
  }

  async #request<Result>(method: string, params: object): Promise<Result> {
    for (let retries = 0; ; retries++) {
      try {
        return await this.#server.request<Result>(method, params);
      } catch (error) {
        if (!(error instanceof ResponseError && RETRIED_CODES.has(error.code)) || retries === MAX_RETRIES) throw error;
        await this.#until(() => false, RETRY_MS * retries);
      }
    }
  }

  /** Gives the doubt, if it did not run to its end. */
  async #flycheck(): Promise<string | undefined> {
    if (!(await this.#until(() => this.#status.quiescent === true, SILENCE_LIMIT_MS)))
      return 'is still loading the workspace';
    if (this.#status.health === 'error') return this.#status.message?.split('\n')[0] ?? 'could not load the workspace';
    const { begun, running } = this.#flychecks;
    await this.#server.notify('rust-analyzer/runFlycheck', { textDocument: null });
    const hasEnded = (): boolean => this.#flychecks.begun > begun && running.size === 0;
    // A run that is replaced by a later one ends too, so a pause must follow the end.
    do if (!(await this.#until(hasEnded, SILENCE_LIMIT_MS))) return '`cargo check` did not finish';
    while (await this.#until(() => !hasEnded(), 4 * RETRY_MS));
    return undefined;
  }

  async #reportOn(path: string): Promise<Report> {
    const version = this.documents.versionOf(path);
    if (version === undefined) return { diagnostics: [], doubt: 'the file cannot be read as text' };
    if (!this.#pulls) return this.#pushedFor(path, version);
    try {
      const answer = await this.#request<{ items?: Diagnostic[] | null } | null>(PULL, {
        textDocument: { uri: this.documents.uriOf(path) },
      });
      const pushed = this.spec.hasFlycheck ? (this.#pushes.get(path)?.diagnostics ?? []) : [];
      return { diagnostics: [...(answer?.items ?? []), ...pushed], doubt: answer ? undefined : 'gave no report' };
    } catch (error) {
      if (isRefusal(error)) return { diagnostics: [], doubt: (error as Error).message.split('\n')[0] };
      throw error;
    }
  }

  async #pushedFor(path: string, version: number): Promise<Report> {
    const earlier = this.#pushes.get(path);
    const latest = (): Push | undefined =>
      this.#pushes.get(path) === earlier && earlier?.version !== version ? undefined : this.#pushes.get(path);
    // Closing a file brings an empty push without a version, so only one with findings is worth ending the wait for.
    const isTelling = (push: Push | undefined): boolean =>
      push?.version === version || (typeof push?.version !== 'number' && Boolean(push?.diagnostics.length));
    const hasSpoken = await this.#until(() => isTelling(latest()), this.spec.pushLimitMs ?? PUSH_LIMIT_MS);
    if (hasSpoken) return { diagnostics: latest()?.diagnostics ?? [] };
    return {
      diagnostics: [],
      doubt: latest() ? 'did not say which version of the file it found clean' : 'stayed silent',
    };
  }
}
