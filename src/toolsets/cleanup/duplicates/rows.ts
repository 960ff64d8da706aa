/** How copies appear in an answer, and what a search for them did not cover. */
import type { Likeness } from '../../../analysis/clones/likeness.js';
import { isCompared } from '../../../analysis/clones/store.js';
import { partialFiles } from '../../../analysis/partial-files.js';
import type { CodeSymbol } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { partialNotices } from '../../../toolkit/blind-spots.js';
import type { Notice, Row } from '../../../toolkit/report.js';
import { labelOf, placeOf, symbolData } from '../../../toolkit/rows/symbol-rows.js';
import { counted, someOf } from '../../../toolkit/wording.js';

export interface GroupFilters {
  readonly kind?: 'exact' | 'near' | 'all' | undefined;
  readonly min_lines?: number | undefined;
  readonly include_tests?: boolean | undefined;
}

interface ShownGroup<Member> extends Likeness {
  readonly hash?: string;
  readonly members: readonly Member[];
  readonly redundantLines: number;
}

// A row is never cut by the budget, so a group of hundreds must not be one.
export const MAX_MEMBERS_SHOWN = 8;
const MAX_NAMED = 3;

export function likenessText({ kind, similarity }: Likeness): string {
  return kind === 'exact' ? kind : `near ${Math.round(similarity * 100)}%`;
}

export function memberRow(symbol: CodeSymbol): Row {
  return { text: `${labelOf(symbol)}  ${placeOf(symbol)}`, data: symbolData(symbol) };
}

export function passes(
  group: ShownGroup<Pick<CodeSymbol, 'startLine' | 'endLine'>>,
  { kind = 'all', min_lines: least = 0 }: GroupFilters,
): boolean {
  const isLongEnough = group.members.some(({ startLine, endLine }) => endLine - startLine + 1 >= least);
  return isLongEnough && (kind === 'all' || kind === group.kind);
}

export function redundantLinesOf(groups: readonly { readonly redundantLines: number }[]): number {
  return groups.reduce((sum, { redundantLines }) => sum + redundantLines, 0);
}

export function groupRow<Member>(group: ShownGroup<Member>, rowOf: (member: Member) => Row): Row {
  const { hash, kind, similarity, members, redundantLines } = group;
  const shown = members.slice(0, MAX_MEMBERS_SHOWN).map(rowOf);
  const omitted = members.length - shown.length;
  const counts = `${members.length} copies, ${counted(redundantLines, 'redundant line')}`;
  const lines = [
    `${likenessText(group)}: ${counts}${hash ? `  hash ${hash}` : ''}`,
    ...shown.map(({ text }) => `  ${text}`),
    ...(omitted > 0 ? [`  and ${omitted} more${hash ? ' (refactor_duplicates lists all)' : ''}`] : []),
  ];
  const data = { ...(hash && { hash }), kind, similarity, copies: members.length, redundant_lines: redundantLines };
  return {
    text: lines.join('\n'),
    data: { ...data, members: shown.map((row) => row.data), ...(omitted > 0 && { members_omitted: omitted }) },
  };
}

export function coverageNotices(snapshot: Snapshot, includesTests: boolean): Notice[] {
  const { skipped, unreadKinds } = snapshot.status;
  const unread = [
    ...unreadKinds.map(({ count, extension }) => counted(count, `${extension} file`)),
    ...skipped
      .filter(({ reason }) => reason !== 'minified' && reason !== 'linked-worktree')
      .map(({ path, reason }) => `${path} (${reason})`),
  ];
  const broken = partialFiles(snapshot).filter((file) => isCompared(file, includesTests));
  const note = `not indexed, so not compared: ${someOf(unread, MAX_NAMED)}`;
  return [
    ...partialNotices(broken, 'functions near them may not have been compared'),
    ...(unread.length > 0 ? [{ state: 'unconfirmed', note } as const] : []),
  ];
}
