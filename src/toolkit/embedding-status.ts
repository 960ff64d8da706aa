/** How the state of a repository's vectors is worded, wherever it is shown. */
import type { EmbeddingStatus, Phase } from '../analysis/semantic/types.js';
import type { Data } from './report.js';
import { clipped, counted } from './wording.js';

const MAX_ERROR_LENGTH = 300;

export function howToChooseAModel({ isManaged }: Pick<EmbeddingStatus, 'isManaged'>): string {
  return isManaged ? "the server's operator can set one" : '`sextant config embedding MODEL` sets one';
}

const REMEDIES: Partial<Record<Phase, string>> = {
  stopped: '; `sextant embed` resumes',
  pending: '; `sextant embed` does the rest',
};

export function statusText({ phase, model, chunks, embedded, refused, error, isManaged }: EmbeddingStatus): string {
  if (phase === 'off') return `off, with no model; ${howToChooseAModel({ isManaged })}`;
  const count =
    chunks === undefined ? [] : `${embedded === chunks ? '' : `${embedded} of `}${counted(chunks, 'chunk')}`;
  const parts = [phase, count, refused ? `${refused} refused by the model` : [], model ?? []].flat().join(', ');
  return `${parts}${isManaged ? '' : (REMEDIES[phase] ?? '')}${error === undefined ? '' : `: ${clipped(error, MAX_ERROR_LENGTH)}`}`;
}

export function statusData({ phase, model, chunks, embedded, refused = 0, error }: EmbeddingStatus): Data {
  return {
    status: phase,
    ...(model !== undefined && { model }),
    ...(chunks !== undefined && { chunks, embedded }),
    ...(refused > 0 && { refused }),
    ...(error !== undefined && { error: clipped(error, MAX_ERROR_LENGTH) }),
  };
}
