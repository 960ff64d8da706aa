/** What the bridge does with a call that is about the checked-out repository. */
import { resolve } from 'node:path';
import { prepareCall, toolNamed } from '../../../app/tools/catalog.js';
import { hasPermanentId } from '../../../app/identity/permanent-ids.js';
import { isWrittenAsFolder } from '../../../app/repositories/names.js';
import { readGitState } from '../../../workspace/git-state.js';
import { InputError } from '../../../workspace/input-error.js';
import { worktreesOf } from '../../../workspace/repositories/worktrees.js';
import { targetOf } from '../../install/formats/text-file.js';
import type { JsonObject } from '../../mcp/request.js';
import type { Checkout } from '../checkout.js';
import type { Upstream } from './upstream.js';
import type { LocalRequest, ToolCall, WorktreeAnswers } from './worktree-answers.js';

interface Synced {
  readonly name: string;
  /** Null before its first sync. */
  readonly revision: string | null;
}

/** Those whose answers come from the code alone. */
const WORKTREE_TOOLS: ReadonlySet<string> = new Set([
  'minimal_context',
  'get_symbol_context',
  'get_call_graph',
  'get_implementations',
  'file_outline',
  'search',
  'get_pr_context',
  'verify_plan',
  'change_checklist',
  'handoff_context',
]);
// Each look at the server is an entry in its audit log, and an agent's calls come in bursts.
const SYNCED_LIFE_MS = 5000;

/** Undefined for whatever this version cannot read, which is left to the server. */
function unlessUnreadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Some tools have other names for `repo`. */
function repoIn({ name, arguments: args }: ToolCall): unknown {
  const call = unlessUnreadable(() => prepareCall(name, args, 'text', new Set()));
  return call ? call.answer.repo : args.repo;
}

export class CheckoutCalls {
  #answers: Promise<WorktreeAnswers> | undefined;
  #synced: { readonly at: number; readonly state: Promise<Synced | undefined> } | undefined;

  /** With `upstream`, which says what the server has synced, the working tree may answer. */
  constructor(
    private readonly checkout: Checkout,
    private readonly upstream: Upstream | undefined,
  ) {}

  /** The call as the server needs it, which knows of no folder here. */
  aimed(call: ToolCall): ToolCall {
    const [tool, repo] = [unlessUnreadable(() => toolNamed(call.name)), repoIn(call)];
    // For a tool about several repositories, no `repo` means all.
    if (!tool || (repo === undefined && tool.about === 'several') || this.#worktreeMeantBy(repo) === undefined)
      return call;
    return { ...call, arguments: { ...call.arguments, repo: this.checkout.name } };
  }

  /** Undefined when it is for the server to answer. */
  async answerLocally(call: ToolCall, request: LocalRequest): Promise<JsonObject | undefined> {
    if (!this.upstream || !WORKTREE_TOOLS.has(call.name) || hasPermanentId(call.arguments)) return undefined;
    const repo = repoIn(call);
    const root = this.#worktreeMeantBy(repo) ?? ((await this.#isOwnName(repo)) ? this.checkout.root : undefined);
    if (root === undefined || !(await this.#differs(root))) return undefined;
    this.#answers ??= import('./worktree-answers.js').then(({ WorktreeAnswers }) => new WorktreeAnswers());
    return (await this.#answers).answer(root, call, request);
  }

  async close(): Promise<void> {
    await (await this.#answers)?.close();
  }

  #worktreeMeantBy(repo: unknown): string | undefined {
    const { root } = this.checkout;
    if (repo === undefined) return root;
    if (typeof repo !== 'string' || !isWrittenAsFolder(repo)) return undefined;
    const folder = targetOf(resolve(root, repo));
    return folder === root || worktreesOf(root).some((each) => each.root === folder) ? folder : undefined;
  }

  /** The end of a name may be another repository's whole name, so only whole names count. */
  async #isOwnName(repo: unknown): Promise<boolean> {
    return repo === this.checkout.name || repo === (await this.#syncedState())?.name;
  }

  async #differs(root: string): Promise<boolean> {
    const state = await readGitState(root);
    if (!state) return false;
    if (state.changed.length > 0) return true;
    const synced = await this.#syncedState();
    return synced !== undefined && synced.revision !== state.commit;
  }

  /** Undefined when the server does not say. The call then goes to it, and brings back the reason. */
  #syncedState(): Promise<Synced | undefined> {
    if (this.#synced && performance.now() - this.#synced.at < SYNCED_LIFE_MS) return this.#synced.state;
    const asked = this.upstream?.call<{ repositories: Synced[] }>('repo_list', { repo: this.checkout.name });
    const state = Promise.resolve(asked)
      .then((answer) => answer?.repositories[0])
      .catch(() => undefined);
    this.#synced = { at: performance.now(), state };
    return state;
  }
}
