/** The one session behind a server, held to its workspace roots and its limit on time. */
import { setTimeout as delay } from 'node:timers/promises';
import { switchedOnIn, toolNamed } from '../../app/catalog.js';
import { failureOf, isWithoutRoot } from '../../app/errors.js';
import { selectRepositories } from '../../app/repositories/selection.js';
import { Session } from '../../app/session.js';
import type { Answer, CallOptions } from '../../app/types.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';
import type { ServerSettings } from '../mcp/tool-calls.js';
import { logTierProblem } from '../tier-problems.js';
import type { ServiceSettings } from './settings.js';

// A stuck git or parser must not keep a server alive that nobody can reach.
const CLOSE_LIMIT_MS = 10_000;

export class Service {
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

  /** For a route that is no tool. */
  inspect<Result>(
    repo: string | undefined,
    work: (context: ToolContext) => Result | Promise<Result>,
    options?: CallOptions,
  ): Promise<Result> {
    return this.#inTime('The request', this.#session.inspect(repo, work, options));
  }

  async #inTime<Result>(subject: string, work: Promise<Result>): Promise<Result> {
    const { callMs } = this.settings;
    let timer: NodeJS.Timeout | undefined;
    const overdue = new Promise<never>((_, reject) => {
      const message = `${subject} gave no answer in ${callMs / 1000} seconds; ask about less.`;
      timer = setTimeout(() => reject(new InputError('timeout', message)), callMs);
    });
    try {
      return await Promise.race([work, overdue]);
    } catch (error) {
      throw this.#isClosed ? new InputError('stopping', 'The server is stopping; start it and ask again.') : error;
    } finally {
      clearTimeout(timer);
    }
  }

  forMcp(toolsets = this.settings.toolsets): ServerSettings {
    const { output, waitMs, switchedOff } = this.settings;
    return {
      repository: () => Promise.resolve(this),
      toolsets: switchedOnIn(toolsets, switchedOff),
      switchedOff,
      output,
      waitMs,
    };
  }

  /** Saves every open index. Calls that are waiting reject. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.race([this.#session.close(), delay(CLOSE_LIMIT_MS, undefined, { ref: false })]);
  }
}
