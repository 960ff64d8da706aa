/** How a completion is asked for and answered in OpenAI's protocol and in Ollama's. */
import type { ChatMessage, ChatModel, Completion, CompletionRequest } from './chat-model.js';

/** What a server takes. Servers that call themselves compatible differ, and say so only by refusing. */
export interface Dialect {
  readonly format: 'schema' | 'json' | 'text';
  readonly limitName: 'max_tokens' | 'max_completion_tokens';
  readonly takesTemperature: boolean;
}

interface Protocol {
  readonly path: string;
  bodyOf(model: Pick<ChatModel, 'name' | 'contextTokens'>, request: CompletionRequest, dialect: Dialect): object;
  /** Undefined for what is no completion. */
  completionIn(answer: unknown): Completion | undefined;
}

function at(value: unknown, ...path: (string | number)[]): unknown {
  return path.reduce((holder, key) => (holder as Record<string | number, unknown> | null | undefined)?.[key], value);
}

function countIn(...spellings: unknown[]): number | null {
  return spellings.find((count): count is number => Number.isSafeInteger(count) && Number(count) >= 0) ?? null;
}

/** Content is text, a list of parts, or null when the model only thought or declined. */
function textIn(message: unknown): string | undefined {
  if (typeof message !== 'object' || message === null) return undefined;
  const content = at(message, 'content');
  const parts = Array.isArray(content) ? content.map((part) => at(part, 'text')) : [content];
  return parts.filter((part) => typeof part === 'string').join('');
}

/** A schema that the server will not enforce is put to the model in words. A cut may have left half a character. */
function messagesOf({ messages, schema }: CompletionRequest, { format }: Dialect): ChatMessage[] {
  const plea =
    schema && format !== 'schema' ? `\n\nAnswer with JSON alone, of this schema: ${JSON.stringify(schema)}` : '';
  return messages.map(({ role, content }, index) => ({
    role,
    content: Buffer.from(index === messages.length - 1 ? content + plea : content).toString(),
  }));
}

const openai: Protocol = {
  path: '/chat/completions',
  bodyOf(model, request, dialect) {
    const formats = {
      schema: { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema: request.schema } },
      json: { type: 'json_object' },
      text: undefined,
    };
    return {
      model: model.name,
      messages: messagesOf(request, dialect),
      [dialect.limitName]: request.maxTokens,
      temperature: dialect.takesTemperature ? 0 : undefined,
      response_format: request.schema && formats[dialect.format],
    };
  },
  completionIn(answer) {
    const [choice, usage] = [at(answer, 'choices', 0), at(answer, 'usage')];
    const [text, details] = [textIn(at(choice, 'message')), at(usage, 'prompt_tokens_details')];
    if (text === undefined) return undefined;
    return {
      text,
      isCut: ['length', 'content_filter'].includes(String(at(choice, 'finish_reason'))),
      usage: {
        input: countIn(at(usage, 'prompt_tokens')),
        output: countIn(at(usage, 'completion_tokens')),
        cacheRead: countIn(
          at(details, 'cached_tokens'),
          at(usage, 'prompt_cache_hit_tokens'),
          at(usage, 'cache_read_input_tokens'),
        ),
        cacheWrite: countIn(at(details, 'cache_write_tokens'), at(usage, 'cache_creation_input_tokens')),
      },
    };
  },
};

const ollama: Protocol = {
  path: '/api/chat',
  bodyOf: (model, request, dialect) => ({
    model: model.name,
    messages: messagesOf(request, dialect),
    stream: false,
    // Thinking would use up the tokens that were meant for the answer.
    think: false,
    format: request.schema && { schema: request.schema, json: 'json', text: undefined }[dialect.format],
    // Ollama's own window is small, and it silently drops what does not fit.
    options: { temperature: 0, num_predict: request.maxTokens, num_ctx: model.contextTokens },
  }),
  completionIn(answer) {
    const text = textIn(at(answer, 'message'));
    if (text === undefined) return undefined;
    const [input, output] = [countIn(at(answer, 'prompt_eval_count')), countIn(at(answer, 'eval_count'))];
    const isCut = at(answer, 'done_reason') === 'length' || at(answer, 'done') === false;
    return { text, isCut, usage: { input, output, cacheRead: null, cacheWrite: null } };
  },
};

export const PROTOCOLS: Readonly<Record<ChatModel['provider'], Protocol>> = { openai, ollama };
