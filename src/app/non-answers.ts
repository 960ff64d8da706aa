/** What a call gives when there is no answer yet. Neither is an error. */
import { worktreeFact } from '../toolkit/worktree-label.js';
import type { Answer, Progress } from './types.js';
import { describeProgress } from './wording.js';

/** A caller that aborts with this reason is told how far indexing is, where any other reason is thrown. */
export const OUT_OF_TIME = new Error('The call has waited as long as it may.');

/** The worktree comes last, since programs know these answers by their first word. */
function inWorktree({ text, data }: Answer, worktree: string | undefined): Answer {
  if (worktree === undefined) return { text, data };
  const label = worktreeFact(worktree).brief;
  return { text: `${text}\n${label.text}`, data: { ...data, ...label.data } };
}

export function staleAnswer(file: string, worktree: string | undefined): Answer {
  const text = `stale: ${file} kept changing while it was being read; ask again once it has been saved.`;
  return inWorktree({ text, data: { states: ['stale'], file } }, worktree);
}

export function indexingAnswer(progress: Progress, worktree: string | undefined): Answer {
  const text = `indexing: ${describeProgress(progress)}. There is no answer yet; indexing goes on, so repeat the call.`;
  return inWorktree({ text, data: { states: ['indexing'], ...progress } }, worktree);
}
