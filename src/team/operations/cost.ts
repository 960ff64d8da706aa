/** What a model's answer cost, by the operator's rates. */
import type { Usage } from '../../search/models/chat/chat-model.js';
import type { Rates } from './operation-settings.js';

const TOKENS_A_RATE = 1_000_000;

/** Undefined when a count that has a rate was not reported, or tokens were used that have none. */
export function costOf({ input, output, cacheRead, cacheWrite }: Usage, rates: Rates): number | undefined {
  if (input === null || output === null) return undefined;
  if (cacheRead === null && rates.cache_read !== undefined) return undefined;
  if (cacheWrite === null && rates.cache_write !== undefined) return undefined;
  const [read, written] = [cacheRead ?? 0, cacheWrite ?? 0];
  const items = [
    [Math.max(input - read - written, 0), rates.input],
    [output, rates.output],
    [read, rates.cache_read],
    [written, rates.cache_write],
  ] as const;
  if (items.some(([tokens, rate]) => tokens > 0 && rate === undefined)) return undefined;
  return items.reduce((sum, [tokens, rate = 0]) => sum + tokens * rate, 0) / TOKENS_A_RATE;
}
