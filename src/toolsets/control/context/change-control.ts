/** The `change_control` block, which an active intent adds. */
import { builtInBoundaries } from '../../../analysis/control/boundaries.js';
import { reviewContextOf } from '../../../analysis/control/context/review.js';
import { activeIntentsOf } from '../../../analysis/control/intents.js';
import { hasWorktree } from '../../../analysis/tenant.js';
import { collection, type Collection, type Entry, type Question } from './model.js';

const BLOCK = 'change_control';

function patternEntry(pattern: string): Entry {
  return { text: pattern, data: { pattern } };
}

export async function changeControl({ context: { project }, basis }: Question): Promise<Collection[]> {
  const { intent, manifest } = basis;
  if (!intent) return [];
  const others = (await activeIntentsOf(project)).filter(
    ({ id, worktree }) => id !== intent.id && hasWorktree(project, worktree),
  );
  const { config } = project.view();
  const { boundaries } = intent;
  const forbidden = [
    ...boundaries.do_not_touch.map((pattern) => ({ text: pattern, data: { pattern, source: 'explicit' } })),
    ...builtInBoundaries(boundaries, config, manifest.keys()).map((pattern) => ({
      text: `${pattern} [built in]`,
      data: { pattern, source: 'built_in' },
    })),
  ];
  const review = collection(
    BLOCK,
    'review_context',
    reviewContextOf(basis, intent, config, others),
    ({ path, reasons }) => ({
      text: `${path}: ${reasons.join('; ')}`,
      data: { path, reasons },
    }),
  );
  return [
    { ...collection(BLOCK, 'do_not_touch', forbidden, (entry) => entry), isSafety: true },
    { ...review, isSafety: true },
    collection(BLOCK, 'allowed_files', boundaries.allowed, patternEntry),
    collection(BLOCK, 'allowed_related', boundaries.related, patternEntry),
  ];
}
