/** Text to encoded facts. It runs in a worker. */
import { encodeFacts } from '../facts/encode.js';
import type { EncodedFacts } from '../facts/file-facts.js';
import { loadExtractor } from '../languages/extractors.js';
import type { Extractor } from '../languages/language.js';
import { messageOfError } from '../workspace/system-error.js';

export interface ExtractionJob {
  readonly language: string;
  readonly dialect: string;
  readonly text: string;
}

export type ExtractionResult = EncodedFacts | { readonly failure: string };

const extractors = new Map<string, Promise<Extractor>>();

export async function extractFacts({ language, dialect, text }: ExtractionJob): Promise<ExtractionResult> {
  let loading = extractors.get(language);
  if (!loading) extractors.set(language, (loading = loadExtractor(language)));
  const extract = await loading;
  try {
    return encodeFacts(await extract(text, dialect));
  } catch (error) {
    if (error instanceof RangeError && error.message.includes('call stack')) return { failure: 'nested too deeply' };
    return { failure: messageOfError(error) };
  }
}
