/** What a language model is to its callers, whoever provides it. */

export interface ChatMessage {
  readonly role: 'system' | 'user' | 'assistant';
  readonly content: string;
}

export interface CompletionRequest {
  readonly messages: readonly ChatMessage[];
  /**
   * A JSON Schema for the answer. A server may refuse or ignore it, so the answer still has to be checked. Most do not
   * show it to the model: describe the answer in a message too.
   */
  readonly schema?: object | undefined;
  /** Of the answer. */
  readonly maxTokens: number;
  readonly signal?: AbortSignal | undefined;
  /** For the whole call, with its retries. The default is also the most: just under five minutes. */
  readonly timeLimitMs?: number | undefined;
}

/** Tokens as the provider counted them. Null is what it did not report, which is never taken for zero. */
export interface Usage {
  /** Includes those that were read from the cache. */
  readonly input: number | null;
  readonly output: number | null;
  readonly cacheRead: number | null;
  readonly cacheWrite: number | null;
}

export interface Completion {
  /** Untrusted, and may be empty. */
  readonly text: string;
  /** Whether the token limit or a content filter ended it. */
  readonly isCut: boolean;
  readonly usage: Usage;
}

export interface ChatModel {
  readonly provider: 'openai' | 'ollama';
  readonly name: string;
  /** The origin that messages are sent to. */
  readonly endpoint: string;
  /** Whether messages stay on the user's machine or network. */
  readonly isLocal: boolean;
  /** What a request and its answer may take together. */
  readonly contextTokens: number;
  /** Throws `ModelError`, or the reason of the signal. A `RefusedError` may pass with shorter messages. */
  complete(request: CompletionRequest): Promise<Completion>;
}

/** A sum with an unknown part is unknown. */
export function totalUsage(usages: readonly Usage[]): Usage {
  const sum = (kind: keyof Usage): number | null =>
    usages.reduce<number | null>(
      (total, { [kind]: count }) => (total === null || count === null ? null : total + count),
      0,
    );
  return { input: sum('input'), output: sum('output'), cacheRead: sum('cacheRead'), cacheWrite: sum('cacheWrite') };
}

/** A model may think aloud before it answers, and a chat template may have written the opening tag for it. */
export function withoutThinking(text: string): string {
  const opening = /^\s*<(think|thinking|reasoning)>/i.exec(text);
  const closing = (opening ? new RegExp(`</${opening[1]}>`, 'i') : /<\/think>[ \t]*\r?\n/).exec(text);
  if (closing) return text.slice(closing.index + closing[0].length).trim();
  return opening ? '' : text.trim();
}
