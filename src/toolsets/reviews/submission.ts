/** Checks what `submit_review` was given against the files. */
import { anchorPlaces } from '../../analysis/reviews/anchoring.js';
import { readSuggestion } from '../../analysis/reviews/suggestion.js';
import type { Remark, Review } from '../../records/review-model.js';
import { workspacePathOf } from '../../toolkit/file-lookup.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';
import type { Draft } from './saving.js';
import { placeText } from './wording.js';

interface WrittenComment {
  readonly file: string;
  readonly line: number;
  readonly end_line?: number | undefined;
  readonly severity?: Remark['severity'] | undefined;
  readonly category?: Remark['category'] | undefined;
  readonly body: string;
  readonly suggestion?: string | undefined;
}

export interface Submission extends Pick<Review, 'title' | 'summary'> {
  readonly kind?: Review['kind'] | undefined;
  readonly verdict?: Review['verdict'] | undefined;
  readonly target?: string | undefined;
  readonly commit?: string | undefined;
  readonly repo?: string | undefined;
  readonly comments?: readonly WrittenComment[] | undefined;
}

const MAX_PROBLEMS_NAMED = 10;

/** Throws `bad_comment`, which names every comment that is wrong so that one retry is enough. */
export async function draftOf(submission: Submission, context: ToolContext): Promise<Draft> {
  const { kind = 'review', title, summary, target = null, repo, comments: written = [] } = submission;
  const { verdict = kind === 'review' ? 'comment' : null } = submission;
  const places = written.map(({ file, line, end_line = line }) => ({
    path: workspacePathOf(context.snapshot, file),
    line,
    end_line,
  }));
  const { commit, anchors } = await anchorPlaces(context, places, submission.commit);
  const problems: string[] = [];
  const comments = written.flatMap((comment, at) => {
    const { file, line, end_line = line, severity = 'medium', category = 'other', body, suggestion = null } = comment;
    const [anchor = '', reading] = [anchors[at], readSuggestion(suggestion ?? '')];
    if (typeof anchor !== 'string' && !('problem' in reading))
      return { ...anchor, severity, category, body, suggestion };
    const causes = [typeof anchor === 'string' && anchor, 'problem' in reading && reading.problem].filter(Boolean);
    problems.push(`Comment ${at + 1} (${placeText(file, { line, end_line })}): ${causes.join(', and ')}.`);
    return [];
  });
  if (problems.length === 0) return { kind, title, summary, verdict, target, commit_id: commit, comments, repo };
  const rest = problems.length > MAX_PROBLEMS_NAMED ? ` ${problems.length - MAX_PROBLEMS_NAMED} more are wrong.` : '';
  throw new InputError('bad_comment', `Nothing was saved. ${problems.slice(0, MAX_PROBLEMS_NAMED).join(' ')}${rest}`);
}
