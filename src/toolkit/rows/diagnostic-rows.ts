/** How findings and the gaps of a check are worded, for tools and for hooks. */
import type { CheckGap, Diagnostic } from '../../analysis/checks/review.js';
import type { Data } from '../report.js';
import { someOf } from '../wording.js';

const MAX_NAMED_FILES = 3;

export function isDismissed({ mark }: Diagnostic): boolean {
  return mark?.status === 'false_positive' || mark?.status === 'suppressed';
}

/** Without its file. */
export function diagnosticText({ line, column, message, source, rule, id, mark }: Diagnostic): string {
  const origin = [source, rule ?? [], `id ${id}`, mark?.status ?? []].flat().join(' ');
  return `${line}${column === undefined ? '' : `:${column}`} ${message} [${origin}]`;
}

export function diagnosticData({ id, path, line, column, severity, source, rule, message, mark }: Diagnostic): Data {
  return {
    id,
    file: path,
    line,
    ...(column !== undefined && { column }),
    severity,
    source,
    ...(rule !== undefined && { rule }),
    message,
    ...(mark && { mark: mark.status, mark_reason: mark.reason }),
  };
}

/** Without its state. */
export function gapText({ sources, paths, reason }: CheckGap): string {
  const files = paths.length > 0 ? ` (${someOf(paths, MAX_NAMED_FILES)})` : '';
  return `${sources.length > 0 ? `${sources.join(', ')}: ` : ''}${reason.replace(/\.$/, '')}${files}`;
}
