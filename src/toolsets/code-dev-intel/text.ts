/** The answer of `searchText`. */
import { BYTES_PER_TOKEN, clampedTokens } from '../../toolkit/budget.js';
import type { Data } from '../../toolkit/report.js';
import type { FilesContext } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';
import { excerptOf } from '../text/excerpt.js';
import { findMatches, type Matches } from '../text/matches.js';
import type { Reply } from './reply.js';

interface TextArguments {
  readonly query: string;
  readonly searchPath?: string | undefined;
  readonly maxResults?: number | undefined;
  readonly offset?: number | undefined;
}

const DEFAULT_RESULTS = 200;
// The keys of a row alone take this much.
const MIN_ROW_BYTES = 40;

export async function textMatches(args: TextArguments, context: FilesContext): Promise<Reply> {
  const { query, searchPath: path = '.', maxResults = DEFAULT_RESULTS, offset = 0 } = args;
  const limit = Math.min(maxResults, (clampedTokens(Infinity) * BYTES_PER_TOKEN) / MIN_ROW_BYTES);
  const search = (isFixed: boolean): Promise<Matches> => {
    const pattern = { source: query, isFixed, ignoresCase: false };
    const reach = { path, glob: undefined, isRecursive: true, includesIgnored: false };
    return findMatches({ pattern, ...reach, offset, limit }, context);
  };
  // The one argument takes both plain text, such as `save(`, and regexes.
  const { total, fallbackReason, notices, at } = await search(false).catch(async (error: unknown) => {
    if (!(error instanceof InputError) || error.code !== 'bad_regex') throw error;
    const found = await search(true);
    const note = 'the query is not a valid regex, so it was searched for as plain text';
    return { ...found, notices: [{ note }, ...found.notices] };
  });
  const rowAt = (position: number): Data => {
    const { file, line, column, text, symbol } = at(position);
    return {
      filePath: file,
      line,
      column,
      snippet: excerptOf(text, column).trim(),
      ...(symbol && { symbol: symbol.id }),
    };
  };
  const fieldsOf = (start: number, end: number): Data => ({
    matches: Array.from({ length: end - start }, (_, position) => rowAt(start + position)),
  });
  const engine = fallbackReason === undefined ? 'ripgrep' : 'node-fallback';
  return {
    fields: {
      query,
      count: total,
      engine,
      ...(fallbackReason !== undefined && { engineFallbackReason: fallbackReason }),
    },
    lists: [{ name: 'matches', total, preview: limit, pageSize: limit, fieldsOf }],
    notices,
  };
}
