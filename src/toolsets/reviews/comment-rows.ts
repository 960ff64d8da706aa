/** One comment of `get_review`, and one entry of its history. */
import {
  linesInCommit,
  type AnchorReader,
  type ReviewedCode,
  type Whereabouts,
} from '../../analysis/reviews/anchor-reading.js';
import type { Links } from '../../analysis/reviews/permalinks.js';
import { diffOf } from '../../analysis/reviews/suggestion-diff.js';
import { readSuggestion } from '../../analysis/reviews/suggestion.js';
import type { CommentChange, CommentStatus, ReviewComment } from '../../records/review-model.js';
import type { Data, Row } from '../../toolkit/report.js';
import { asBlockQuote, asQuote } from '../../toolkit/rows/stored-text.js';
import { placeText, provenanceText, shortTime } from './wording.js';

const ORIGINS = { commit: 'at the commit', kept: 'as reviewed, uncommitted', working_tree: 'from the working tree' };

function whereaboutsText({ state, file, line, end_line }: Whereabouts): string {
  if (state === 'unchanged') return 'unchanged';
  if (file === null) return 'the file is gone';
  if (state === 'gone') return 'the lines are gone';
  const place = placeText(file, line === null || end_line === null ? undefined : { line, end_line });
  return state === 'moved' ? `moved to ${place}` : `changed, now in ${place}`;
}

function codeData({ from, line, lines, above, below, isClipped }: ReviewedCode): Data {
  return { from, line, lines, above, below, clipped: isClipped };
}

function labelled(label: string, text: string): string {
  return `  ${label}:\n${asBlockQuote(text, '  ')}`;
}

function changeData({ status, note, source, author, client, changed_at }: CommentChange): Data {
  return { status, note, source, author, client, changed_at };
}

function changeText(change: CommentChange): string {
  return `by ${provenanceText(change)} ${shortTime(change.changed_at)}${change.note === null ? '' : `: ${asQuote(change.note)}`}`;
}

export function commentRow(
  comment: ReviewComment,
  latest: CommentChange | undefined,
  reader: AnchorReader,
  links: Links | undefined,
): Row {
  const { number, path, line, end_line, severity, category, status, body, suggestion } = comment;
  const { code, now } = reader.read(comment);
  const reading = readSuggestion(suggestion ?? '');
  const { replacement, prose } = 'problem' in reading ? { replacement: undefined, prose: suggestion } : reading;
  const diff =
    code && replacement ? diffOf(code.from === 'working_tree' ? (now.file ?? path) : path, code, replacement) : null;
  const committed = linesInCommit(comment);
  const url = (committed && links?.lines(path, committed)) ?? null;
  // A diff shows both the code and the block, so the text repeats neither.
  const advice = diff === null ? suggestion : prose;
  const lines = [
    `#${number} ${status} ${severity} ${category}  ${placeText(path, comment)}  [${whereaboutsText(now)}]`,
    asBlockQuote(body, '  '),
    code &&
      diff === null &&
      labelled(`code ${ORIGINS[code.from]}`, code.lines.map((each, at) => `${code.line + at} ${each}`).join('\n')),
    advice && labelled('suggestion', advice),
    code && diff && labelled(`diff of the code ${ORIGINS[code.from]}`, diff.slice(diff.indexOf('\n@@') + 1, -1)),
    url && `  ${url}`,
    latest && `  last change ${changeText(latest)}`,
  ];
  return {
    text: lines.filter(Boolean).join('\n'),
    data: {
      id: number,
      file: path,
      line,
      end_line,
      severity,
      category,
      status,
      body,
      suggestion,
      code: code && codeData(code),
      diff,
      now,
      url,
      last_change: latest ? changeData(latest) : null,
    },
  };
}

export function changeRow(change: CommentChange, previous: CommentStatus): Row {
  const step = previous === change.status ? 'note' : `${previous} to ${change.status}`;
  return {
    text: `  #${change.comment_number} ${step} ${changeText(change)}`,
    data: { comment_id: change.comment_number, previous_status: previous, ...changeData(change) },
  };
}
