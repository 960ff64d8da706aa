/** A page of a memory's facts, for people and programs. Its `limit` bounds it, and no token budget. */
import { checked } from '../../../analysis/memory/anchors.js';
import { listFacts } from '../../../analysis/memory/keeping.js';
import { recall } from '../../../analysis/memory/recall/recall.js';
import type { Part } from '../../../toolkit/report.js';
import { QUOTED_DATA } from '../../../toolkit/rows/stored-text.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { counted } from '../../../toolkit/wording.js';
import { InputError } from '../../../workspace/input-error.js';
import { memoryOf, type MemoryScope } from './memory-scope.js';
import { factRow } from './rows.js';

const DEFAULT_LIMIT = 100;

export async function factsReport(
  scope: MemoryScope,
  {
    q,
    limit = DEFAULT_LIMIT,
    after,
  }: { readonly q?: string | undefined; readonly limit?: number | undefined; readonly after?: string | undefined },
  context: ToolContext,
): Promise<Part[]> {
  if (q !== undefined && after !== undefined)
    throw new InputError('invalid_argument', 'A search has one page; give "q" or "after", not both.');
  const memory = memoryOf(scope, context);
  const page = await listFacts(memory, { limit: q === undefined ? limit : 1, after });
  const found = q === undefined ? undefined : await recall(memory, { query: q, signal: context.signal }, 1);
  const rows = (await checked(context, (found ?? page).facts.slice(0, limit))).map(factRow);
  const next = found ? undefined : page.next;
  const truncated = found ? found.isTruncated || found.facts.length > limit : next !== undefined;
  const life = page.isClosed ? ', which is closed' : page.expiresAt ? `, until ${page.expiresAt}` : '';
  const holder = scope === 'session' ? `chat ${memory.chat}${life}` : "the repository's memory";
  const heading = `${rows.length < page.total ? `${rows.length} of ` : ''}${counted(page.total, 'fact')} in ${holder}`;
  return [
    {
      text: [heading, ...rows.map(({ text }) => text), ...(next ? [`next page: --after ${next}`] : [])].join('\n'),
      data: {
        memory_scope: scope,
        total: page.total,
        truncated,
        next: next ?? null,
        ...(scope === 'session' && { session: memory.chat, closed: page.isClosed, expires_at: page.expiresAt ?? null }),
        facts: rows.map(({ data }) => data),
      },
      isBeyondBudget: true,
    },
    { ...QUOTED_DATA, text: '' },
  ];
}
