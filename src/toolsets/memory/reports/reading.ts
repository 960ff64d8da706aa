/** The answers of `recall_context`, `search_graph_nodes` and `query_subgraph`. */
import { checked } from '../../../analysis/memory/anchors.js';
import { embeddingFor } from '../../../analysis/memory/embedding.js';
import { MAX_NODES, recall, searchNodes, subgraphOf, type Found } from '../../../analysis/memory/recall/recall.js';
import type { Subgraph } from '../../../analysis/memory/recall/walk.js';
import { modelsOf } from '../../../analysis/semantic/model.js';
import { fitReport } from '../../../toolkit/budget.js';
import { detail, section, type Listing, type Notice, type Part } from '../../../toolkit/report.js';
import { asQuote, QUOTED_DATA } from '../../../toolkit/rows/stored-text.js';
import type { AnswerFormat, ToolContext } from '../../../toolkit/tool.js';
import { counted, quoted } from '../../../toolkit/wording.js';
import { fitInWorktree } from '../../../toolkit/worktree-label.js';
import { InputError } from '../../../workspace/input-error.js';
import { RECALL_BUDGET } from '../arguments.js';
import { memoryOf, type MemoryScope } from './memory-scope.js';
import { jobParts } from './offloading.js';
import { entityRow, entryRow, factRow, isFlagged } from './rows.js';

interface Reading {
  readonly depth?: number | undefined;
  readonly section?: string | undefined;
  readonly offset?: number | undefined;
  readonly limit?: number | undefined;
  readonly max_tokens?: number | undefined;
}

const NODES_SHOWN = 20;

function gapNotices({ gaps }: Found): Notice[] {
  return gaps.map((note) => ({ state: 'partial', note }));
}

async function factParts({ facts, isTruncated }: Subgraph, context: ToolContext): Promise<Part[]> {
  const all = await context.wait(() => checked(context, facts));
  const flagged = all.filter(isFlagged).length;
  const rows = section('facts', `facts: ${all.length}`, all, factRow);
  return [
    { name: 'facts', sections: [rows], share: 4 },
    ...(flagged > 0
      ? [{ note: `${counted(flagged, 'fact is', 'facts are')} about code that has changed or gone since` }]
      : []),
    ...(isTruncated ? [{ state: 'truncated', note: 'there may be more facts; ask about one entity' } as const] : []),
    ...(all.length > 0 ? [QUOTED_DATA] : []),
  ];
}

/** `truncated` covers what the budget cuts as well, which is known only once the report has been fitted. */
function withTruncated(parts: readonly Part[], args: Reading, { worktree }: ToolContext, format: AnswerFormat): Part[] {
  const said = (truncated: boolean): Part[] => [{ text: '', data: { truncated } }, ...parts];
  const maxTokens = Math.min(args.max_tokens ?? Infinity, RECALL_BUDGET.maxTokens);
  const paging = { maxTokens, section: args.section, offset: args.offset ?? 0, limit: args.limit };
  if (parts.some((part) => 'note' in part && part.state === 'truncated')) return said(true);
  const { data } =
    worktree === undefined
      ? fitReport(said(false), paging, format)
      : fitInWorktree(worktree, said(false), paging, format);
  return said((data.states as string[]).includes('truncated'));
}

export async function recallReport(
  args: Reading & { readonly query: string; readonly memory_scope?: MemoryScope | undefined },
  context: ToolContext,
  format: AnswerFormat,
): Promise<Part[]> {
  const { query, depth = 1, memory_scope: scope = 'session' } = args;
  const memory = memoryOf(scope, context);
  const embedding = memory.records.exist() ? embeddingFor(modelsOf(context.project), memory) : undefined;
  const found = await recall(memory, { query, embedding, signal: context.signal }, depth);
  const { entries, ranking, isSmallTalk } = found;
  const holder = scope === 'session' ? "this chat's memory" : "the repository's memory";
  const elsewhere = scope === 'session' ? '; memory_scope=repository reads what is kept for every chat' : '';
  const outcome = isSmallTalk ? 'small talk, so nothing was looked up' : `nothing in ${holder} matches${elsewhere}`;
  const parts: Part[] = [
    {
      text: entries.length > 0 ? `from ${holder}` : outcome,
      data: { memory_scope: scope, ranking, skipped: isSmallTalk },
    },
    { name: 'entries', sections: [section('entries', `entries: ${entries.length}`, entries, entryRow)] },
    ...(await factParts(found, context)),
    ...gapNotices(found),
    ...(scope === 'session' ? await jobParts(context) : []),
  ];
  return withTruncated(parts, args, context, format);
}

export async function nodesReport(
  { query = '', type }: { readonly query?: string | undefined; readonly type?: string | undefined },
  context: ToolContext,
): Promise<Part[]> {
  const memory = memoryOf('repository', context);
  const embedding = memory.records.exist() ? embeddingFor(modelsOf(context.project), memory) : undefined;
  const found = await searchNodes(memory, { query, embedding, signal: context.signal }, type);
  const { entries, ranking } = found;
  const none = "no entity in the repository's memory matches";
  const rows = section('entities', `entities: ${entries.length}`, entries, entryRow, none);
  return [
    detail('', { ranking }),
    { name: 'entities', sections: [rows], defaultLimit: NODES_SHOWN },
    ...(found.isTruncated
      ? [{ state: 'truncated', note: `only the first ${MAX_NODES} were looked at; narrow the query` } as const]
      : []),
    ...gapNotices(found),
    ...(entries.length > 0 ? [QUOTED_DATA] : []),
  ];
}

export async function subgraphReport(
  args: Reading & { readonly entities: readonly string[] },
  context: ToolContext,
  format: AnswerFormat,
): Promise<Part[]> {
  const { entities, depth = 1 } = args;
  const found = await subgraphOf(memoryOf('repository', context), entities, { depth, signal: context.signal });
  const misses = found.unknown.map(({ name, similar }) => {
    const names = similar.map((entity) => asQuote(entity.name, 80)).join(', ');
    return `no entity called ${quoted(name)}; ${names ? `similar: ${names}` : 'try search_graph_nodes'}`;
  });
  if (found.starts.length === 0) throw new InputError('unknown_entity', `The repository's memory has ${misses[0]}.`);
  const starts: Listing = { name: 'entities', sections: [section('entities', 'entities:', found.starts, entityRow)] };
  const parts = [starts, ...(await factParts(found, context)), ...misses.map((note) => ({ note }))];
  return withTruncated(parts, args, context, format);
}
