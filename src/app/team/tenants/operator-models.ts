/**
 * The operator's models, as tenants use them.
 *
 * Invariant: what a model's server or the settings file says of a failure goes to the log. A tenant learns only its kind.
 */
import { basename, isAbsolute } from 'node:path';
import { embedderFor } from '../../../analysis/semantic/model.js';
import type { TenantModels } from '../../../analysis/tenant.js';
import type { ChatModel, Usage } from '../../../search/models/chat/chat-model.js';
import { openChatModel } from '../../../search/models/chat/open-chat-model.js';
import { ModelError, RefusedError, ResizedError, type Embedder } from '../../../search/models/embedder.js';
import { readSettings, type ModelSetting, type Settings } from '../../../toolchain/settings/settings.js';
import { InputError } from '../../../workspace/input-error.js';

/** One request to a model. `provider` and `model` are the operator's words. */
export interface ModelUse {
  readonly orgId: string;
  readonly kind: 'chat' | 'embedding';
  readonly provider: string;
  readonly model: string;
  readonly outcome: 'ok' | 'failed';
  /** Of a chat that was answered. */
  readonly usage?: Usage;
}

const NOUNS = { chat: 'language model', embedding: 'embedding model' };

/** A local model may be named by its folder. */
export function publicNameOf({ model }: Pick<ModelSetting, 'model'>): string {
  return isAbsolute(model) ? basename(model) : model;
}

export class OperatorModels {
  /** For metrics. */
  readonly observers = new Set<(use: ModelUse) => void>();
  // Whoever holds an embedder tells by its promise whether it is still the one.
  readonly #embedders = new WeakMap<Promise<Embedder>, Map<string, Promise<Embedder>>>();
  #reported: string | undefined;

  constructor(private readonly onError: (error: unknown) => void) {}

  /** Read at every call, so that a change needs no restart. */
  settings(): Settings {
    try {
      const settings = readSettings(undefined);
      this.#reported = undefined;
      return settings;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // Every search would otherwise log it again.
      if (this.#reported !== error.message) this.onError(error);
      this.#reported = error.message;
      throw new InputError('model_failed', "The server's models are set up wrongly; its operator's log says how.");
    }
  }

  usedBy(orgId: string): TenantModels {
    return {
      settings: () => this.settings(),
      embedderFor: (setting) => this.#embedderFor(orgId, setting),
      chatModel: (purpose, options) => this.#chatModel(orgId, purpose, options?.isPrivate ?? false),
    };
  }

  #embedderFor(orgId: string, setting: ModelSetting): Promise<Embedder> {
    const shared = embedderFor(setting);
    const known = this.#embedders.get(shared) ?? new Map<string, Promise<Embedder>>();
    const use = { orgId, kind: 'embedding', provider: setting.provider, model: publicNameOf(setting) } as const;
    const own =
      known.get(orgId) ??
      shared.then(
        (embedder): Embedder => ({
          ...embedder,
          embed: (...request) => this.#watched(use, embedder.embed(...request)),
        }),
        (error: unknown) => this.#fail(use, error),
      );
    this.#embedders.set(shared, known.set(orgId, own));
    return own;
  }

  #chatModel(orgId: string, purpose: string, isPrivate: boolean): ChatModel {
    const { llm } = this.settings();
    if (!llm)
      throw new InputError('no_model', `${purpose} needs a language model, and the server's operator has set none.`);
    const model = openChatModel(llm);
    if (isPrivate && !model.isLocal)
      throw new InputError(
        'model_not_local',
        `${purpose} is private, and the server's language model is another party's; its operator can set a local one.`,
      );
    const use = { orgId, kind: 'chat', provider: llm.provider, model: publicNameOf(llm) } as const;
    return {
      ...model,
      name: use.model,
      endpoint: 'the team server',
      complete: (request) => this.#watched(use, model.complete(request), ({ usage }) => ({ usage })),
    };
  }

  async #watched<Result>(
    use: Omit<ModelUse, 'outcome'>,
    request: Promise<Result>,
    measure?: (result: Result) => Pick<ModelUse, 'usage'>,
  ): Promise<Result> {
    const result = await request.catch((error: unknown) => this.#fail(use, error));
    for (const observe of this.observers) observe({ ...use, outcome: 'ok', ...measure?.(result) });
    return result;
  }

  /** The class is kept, since callers decide by it whether to try again or with less. */
  #fail(use: Omit<ModelUse, 'outcome'>, error: unknown): never {
    if (!(error instanceof ModelError || error instanceof InputError)) throw error;
    this.onError(error);
    for (const observe of this.observers) observe({ ...use, outcome: 'failed' });
    const subject = `The server's ${NOUNS[use.kind]}`;
    if (error instanceof RefusedError) throw new RefusedError(`${subject} refused the request.`, false);
    if (error instanceof ResizedError) throw new ResizedError(`${subject} has changed; try again.`, false);
    throw new ModelError(
      `${subject} failed; its operator's log says why.`,
      error instanceof ModelError && error.isPassing,
    );
  }
}
