/** What is told of one match. */
import { enclosingSymbol } from '../../../graph/positions.js';
import type { CodeSymbol } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import type { Match, Span } from '../../../search/syntax/protocol.js';
import { clipped } from '../../../toolkit/wording.js';
import type { Hit } from './scan.js';

const MAX_TEXT_LENGTH = 400;
const MAX_CAPTURE_LENGTH = 120;

export interface PlacedMatch {
  readonly hit: Hit;
  readonly match: Match;
}

export interface DescribedMatch {
  readonly text: string;
  readonly symbol: CodeSymbol | undefined;
  readonly captures: Readonly<Record<string, string>>;
}

export function matchesOf(hits: readonly Hit[]): PlacedMatch[] {
  return hits.flatMap((hit) => hit.matches.map((match) => ({ hit, match })));
}

export function describeMatch(snapshot: Snapshot, { hit, match }: PlacedMatch): DescribedMatch {
  const textOf = ({ start, end }: Span, limit: number): string => clipped(hit.text.slice(start, end), limit);
  const captures = Object.entries(match.captures).map(
    ([name, span]) => [name, textOf(span, MAX_CAPTURE_LENGTH)] as const,
  );
  return {
    text: textOf(match, MAX_TEXT_LENGTH),
    symbol: enclosingSymbol(snapshot, hit.path, match.line, ({ endLine }) => endLine >= match.endLine),
    captures: Object.fromEntries(captures),
  };
}
