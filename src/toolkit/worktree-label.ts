/** Says which of a repository's worktrees an answer speaks of. */
import { fitReport, type Paging } from './budget.js';
import type { Fact, Part } from './report.js';
import type { Answer, AnswerFormat } from './tool.js';

// Even at three bytes a character, this leaves most of the smallest budget.
const MAX_BRIEF_LENGTH = 100;

export function worktreeFact(folder: string): Fact & { readonly brief: Fact } {
  const factOf = (worktree: string): Fact => ({ text: `worktree: ${worktree}`, data: { worktree } });
  // Worktrees differ at the end of their paths.
  const end = folder.slice(1 - MAX_BRIEF_LENGTH).replace(/^[\uDC00-\uDFFF]/, '');
  return { ...factOf(folder), brief: factOf(folder.length <= MAX_BRIEF_LENGTH ? folder : `…${end}`) };
}

export function fitInWorktree(folder: string, parts: readonly Part[], paging: Paging, format: AnswerFormat): Answer {
  const label = worktreeFact(folder);
  const answer = fitReport([label, ...parts], paging, format);
  if (answer.text.startsWith('worktree: ')) return answer;
  // The budget has dropped every fact, which leaves room for this one.
  return { text: `${label.brief.text}\n${answer.text}`, data: { ...label.brief.data, ...answer.data } };
}
