/** How the state of a repository's vectors is worded, wherever it is shown. */
import type { EmbeddingStatus } from '../analysis/semantic/status.js';
import type { Data } from './report.js';
import { clipped, counted } from './wording.js';

const MAX_ERROR_LENGTH = 300;

export const HOW_TO_CHOOSE_A_MODEL = '`sextant config embedding MODEL` sets one';

export function statusText({ phase, model, chunks, embedded, error }: EmbeddingStatus): string {
  if (phase === 'off') return `off, with no model; ${HOW_TO_CHOOSE_A_MODEL}`;
  const count =
    chunks === undefined ? [] : `${embedded === chunks ? '' : `${embedded} of `}${counted(chunks, 'chunk')}`;
  const remedy = phase === 'stopped' ? '; `sextant embed` resumes' : '';
  const parts = [phase, count, model ?? []].flat().join(', ');
  return `${parts}${remedy}${error === undefined ? '' : `: ${clipped(error, MAX_ERROR_LENGTH)}`}`;
}

export function statusData({ phase, model, chunks, embedded, error }: EmbeddingStatus): Data {
  return {
    status: phase,
    ...(model !== undefined && { model }),
    ...(chunks !== undefined && { chunks, embedded }),
    ...(error !== undefined && { error: clipped(error, MAX_ERROR_LENGTH) }),
  };
}
