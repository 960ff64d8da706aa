/** A language model behind an OpenAI-compatible endpoint or Ollama. */
import { readSettings, type LlmSetting } from '../../../toolchain/settings/settings.js';
import { InputError } from '../../../workspace/input-error.js';
import { ModelError, RefusedError } from '../embedder.js';
import { baseUrlOf, isLoopback, postToModel } from '../endpoint.js';
import type { ChatModel, Completion, CompletionRequest } from './chat-model.js';
import { PROTOCOLS, type Dialect } from './protocols.js';

// Node's `fetch` gives up on a server that is silent for five minutes.
const LONGEST_CALL_MS = 295_000;
const DEFAULT_CONTEXT_TOKENS = 8192;
const PATIENCE = { attempts: 4, outlastsSilence: false, longestPauseMs: 30_000 };
const FULLEST: Dialect = { format: 'schema', limitName: 'max_tokens', takesTemperature: true };
const TOO_LONG = /context.(?:length|size|window)|too (?:large|long)/i;

/** The user's word comes first: a port of this machine may be a proxy. Ollama forwards its cloud models. */
function isLocal(setting: LlmSetting): boolean {
  return setting.local ?? (isLoopback(new URL(baseUrlOf(setting))) && !/[:-]cloud$/.test(setting.model));
}

/** What to try after a refusal. Undefined when nothing is left to give up. */
function plainerThan(dialect: Dialect, refusal: string, hasSchema: boolean): Dialect | undefined {
  if (TOO_LONG.test(refusal)) return undefined;
  if (dialect.limitName === 'max_tokens' && refusal.includes('max_completion_tokens'))
    return { ...dialect, limitName: 'max_completion_tokens' };
  if (dialect.takesTemperature && refusal.includes('temperature')) return { ...dialect, takesTemperature: false };
  if (!hasSchema || dialect.format === 'text') return undefined;
  return { ...dialect, format: dialect.format === 'schema' ? 'json' : 'text' };
}

/** Sends nothing until it is asked. It remembers what its server refused, so keep it for the calls of one job. */
export function openChatModel(setting: LlmSetting): ChatModel {
  const protocol = PROTOCOLS[setting.provider];
  const model = {
    provider: setting.provider,
    name: setting.model,
    endpoint: new URL(baseUrlOf(setting)).origin,
    isLocal: isLocal(setting),
    contextTokens: setting.context_tokens ?? DEFAULT_CONTEXT_TOKENS,
  };
  let accepted = FULLEST;

  async function ask(request: CompletionRequest, dialect: Dialect, signal: AbortSignal): Promise<Completion> {
    const message = { path: protocol.path, body: protocol.bodyOf(model, request, dialect) };
    let answer: unknown;
    try {
      answer = await postToModel(setting, message, { ...PATIENCE, timeLimitMs: LONGEST_CALL_MS }, signal);
    } catch (error) {
      const plainer =
        error instanceof RefusedError && plainerThan(dialect, error.message, request.schema !== undefined);
      if (plainer) return ask(request, plainer, signal);
      throw error;
    }
    const completion = protocol.completionIn(answer);
    if (!completion)
      throw new ModelError(`${model.endpoint} gave no message; check that ${model.name} is a chat model.`, false);
    accepted = dialect;
    return completion;
  }

  async function complete(request: CompletionRequest): Promise<Completion> {
    const limit = Math.min(request.timeLimitMs ?? LONGEST_CALL_MS, LONGEST_CALL_MS);
    const overdue = new AbortController();
    const failure = new ModelError(`${model.endpoint} gave no answer in ${limit / 1000} seconds.`, true);
    const timer = setTimeout(() => overdue.abort(failure), limit);
    try {
      return await ask(
        request,
        accepted,
        AbortSignal.any([overdue.signal, ...(request.signal ? [request.signal] : [])]),
      );
    } finally {
      clearTimeout(timer);
    }
  }

  return { ...model, complete };
}

/** The user's model, for work on the workspace at `root`. Throws `no_model`, saying that `purpose` needs one. */
export function configuredChatModel(root: string | undefined, purpose: string): ChatModel {
  const { llm } = readSettings(root);
  if (llm) return openChatModel(llm);
  const remedy = 'choose one with `sextant config llm ollama:NAME` or `sextant config llm openai:NAME --url ADDRESS`';
  throw new InputError('no_model', `${purpose} needs a language model, and none is set; ${remedy}.`);
}
