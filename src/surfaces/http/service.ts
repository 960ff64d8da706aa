/** The one session behind a server, held to its workspace roots and its limit on time. */
import { setTimeout as delay } from 'node:timers/promises';
import { CallLog } from '../../app/call-log/call-log.js';
import { switchedOnIn, toolNamed, type Toolset } from '../../app/tools/catalog.js';
import { failureOf, isWithoutRoot } from '../../app/errors.js';
import type { Scope } from '../../app/repositories/scope.js';
import { selectRepositories } from '../../app/repositories/selection.js';
import { Session } from '../../app/session.js';
import type { Answer, CallOptions } from '../../app/types.js';
import { InputError } from '../../workspace/input-error.js';
import { loggedIn, logging, type ServerSettings } from '../mcp/tool-calls.js';
import { logTierProblem } from '../tier-problems.js';
import { inTime } from './errors.js';
import { repoInPath, type Answerer, type Backend, type HttpContext } from './route.js';
import type { ServiceSettings } from './settings.js';

// A stuck git or parser must not keep a server alive that nobody can reach.
const CLOSE_LIMIT_MS = 10_000;

export class Service implements Backend {
  readonly callLog = new CallLog((repo) => this.#session.rootOf(repo));
  readonly #session: Session;
  #isClosed = false;

  constructor(readonly settings: ServiceSettings) {
    const { root, repos, typed, allowedRoots, isCodeDevIntel, isShared, switchedOff } = settings;
    // code-dev-intel knows no registry, so its users expect none to widen what is served.
    const unlisted = isCodeDevIntel ? { names: new Set<string>(), hasOwnRoot: true } : undefined;
    this.#session = new Session(
      { root, typed, onTierProblem: logTierProblem },
      {
        selection: repos ? selectRepositories(repos, root) : unlisted,
        switchedOff,
        bounds: { patterns: allowedRoots, isEachFolderARoot: isCodeDevIntel },
        // Whoever lists a server's roots, or opens it to others, has not chosen to show their own notes there.
        hidesAllowedFolders: isShared || allowedRoots.length > 0,
      },
    );
  }

  /** Indexes the own root ahead of the first question. */
  async warmUp(): Promise<void> {
    try {
      if (!this.#session.hasStartedOwn) await this.#session.own().index();
    } catch (error) {
      if (!this.#isClosed && !isWithoutRoot(error)) console.error(`sextant: ${failureOf(error).message}`);
    }
  }

  async call(tool: string, args: unknown, options?: CallOptions): Promise<Answer> {
    if (!this.settings.allowsWriting && toolNamed(tool).overwritesFiles?.(args)) {
      const remedy = 'ask for a preview, or start the server with --allow-write.';
      throw new InputError('writing_off', `This server does not let ${tool} change files; ${remedy}`);
    }
    return this.#inTime(tool, this.#session.call(tool, args, options));
  }

  /** For work in the background, which has no limit on time. */
  readonly inspect: Session['inspect'] = (...request) => this.#session.inspect(...request);

  answererOf(context: HttpContext): Answerer {
    const { req } = context;
    const origin = (options: CallOptions | undefined): CallOptions => ({
      ...options,
      session: req.header('X-Sextant-Session') ?? req.header('Mcp-Session-Id'),
      client: options?.client ?? req.header('User-Agent'),
    });
    // What a person looks at in the dashboard is no agent's work.
    const isLogged = req.header('X-Sextant-Client') !== 'dashboard';
    const call = isLogged ? logging(this.callLog, this.call.bind(this)) : this.call.bind(this);
    return {
      isLogged,
      call: (tool, args, options) => call(tool, args, origin(options)),
      inspect: (work, options) =>
        this.#inTime('The request', this.#session.inspect(repoInPath(context), work, origin(options))),
    };
  }

  scope(): Promise<Scope> {
    return this.#session.scope();
  }

  servedOf(toolsets: readonly Toolset[]): Toolset[] {
    return switchedOnIn(toolsets, this.settings.switchedOff);
  }

  async #inTime<Result>(subject: string, work: Promise<Result>): Promise<Result> {
    try {
      return await inTime(subject, this.settings.callMs, work);
    } catch (error) {
      throw this.#isClosed ? new InputError('stopping', 'The server is stopping; start it and ask again.') : error;
    }
  }

  forMcp(): ServerSettings {
    const { toolsets, output, waitMs, switchedOff } = this.settings;
    return {
      ...loggedIn(this.callLog, this.call.bind(this)),
      toolsets,
      switchedOff,
      output,
      waitMs,
    };
  }

  /** Saves every open index. Calls that are waiting reject. */
  async close(): Promise<void> {
    this.#isClosed = true;
    const closed = this.callLog.flushAround(this.#session.close());
    await Promise.race([closed, delay(CLOSE_LIMIT_MS, undefined, { ref: false })]);
  }
}
