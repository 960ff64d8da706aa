/** `searchStruct`. */
import type { ToolContext } from '../../toolkit/tool.js';
import { hintFor } from '../text/syntax/hints.js';
import { describeMatch, matchesOf, type PlacedMatch } from '../text/syntax/match-rows.js';
import { scan } from '../text/syntax/scan.js';
import { listOfRows, type Reply } from './reply.js';

// More than the largest budget holds. Describing a match reads its file's symbols.
const MAX_ROWS = 1000;

export async function structuralMatches(
  { query: pattern, language }: { readonly query: string; readonly language?: string | undefined },
  context: ToolContext,
): Promise<Reply> {
  const query = { pattern, lang: language };
  const found = await scan(query, context);
  const matches = matchesOf(found.hits);
  const rowOf = (placed: PlacedMatch): unknown => {
    const { line, column, endLine, endColumn } = placed.match;
    const { text, symbol, captures } = describeMatch(context.snapshot, placed);
    const place = { filePath: placed.hit.path, startLine: line, startColumn: column, endLine, endColumn };
    return { ...place, snippet: text, symbol: symbol?.qualifiedName, captures };
  };
  const fieldsOf = (shown: readonly PlacedMatch[]): Reply['fields'] => ({ matches: shown.map(rowOf) });
  return {
    fields: { pattern, language: language ?? found.grammars.join(','), count: matches.length },
    lists: [listOfRows('matches', matches, { preview: MAX_ROWS, fieldsOf })],
    notices: [...(matches.length === 0 ? [{ note: hintFor(query, found) }] : []), ...found.notices],
  };
}
