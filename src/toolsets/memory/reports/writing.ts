/** The work of the calls that change memory. */
import { embeddingFor, indexMemory, isIndexed, type Embedding } from '../../../analysis/memory/embedding.js';
import { forget, prepare, preparePromotion, promote, save } from '../../../analysis/memory/keeping.js';
import type { Kept, Prepared, Promotion } from '../../../analysis/memory/keeping.js';
import type { Triple } from '../../../analysis/memory/model.js';
import { closeChatMemory, deleteChatMemory, type Memory } from '../../../analysis/memory/spaces.js';
import { recordsOf } from '../../../analysis/records.js';
import { modelsOf } from '../../../analysis/semantic/model.js';
import { requestJob, tenantOf, type Tenant } from '../../../analysis/tenant.js';
import { ModelError } from '../../../search/models/embedder.js';
import type { WriteContext } from '../../../toolkit/define-tool.js';
import type { Notice, Part } from '../../../toolkit/report.js';
import { asQuote, QUOTED_DATA, REDACTION } from '../../../toolkit/rows/stored-text.js';
import { SHARED_CHAT, type ToolContext } from '../../../toolkit/tool.js';
import { counted, someOf } from '../../../toolkit/wording.js';
import { InputError } from '../../../workspace/input-error.js';
import { memoryOf, type MemoryScope } from './memory-scope.js';
import { statementOf } from './rows.js';

export interface SavePlan extends Prepared {
  readonly scope: MemoryScope;
}

const MAX_SHOWN = 5;
const MAX_LISTED_IDS = 50;
// A route must answer within its server's limit on time.
const INDEX_LIMIT_MS = 20_000;

/** The facts are saved by now, so nothing that goes wrong here may fail the call. */
async function embedNew(memory: Memory, { project, signal }: WriteContext): Promise<Notice[]> {
  const tenant = tenantOf(project);
  let failure: string | undefined;
  try {
    const embedding = embeddingFor(modelsOf(project), memory);
    if (embedding && tenant) await requestJob(tenant, { kind: 'memory_index', payload: { chat: memory.chat } });
    else failure = embedding && (await indexMemory(memory, embedding, { signal })).failure;
  } catch (error) {
    // The server's own errors may name its database.
    failure = tenant ? 'the server could not queue that' : (error as Error).message;
  }
  return failure ? [{ note: `saved, but found by words alone until it is embedded: ${failure}` }] : [];
}

function keptParts(verb: string, scope: MemoryScope, { facts, added, replaced, expiresAt }: Kept): Part[] {
  const ids = facts.map(({ id }) => id);
  const holder = scope === 'session' ? `this chat's memory, until ${expiresAt}` : "the repository's memory";
  const pinned = facts.filter(({ anchors }) => anchors.length > 0).length;
  const lost = replaced.slice(0, MAX_SHOWN).map((fact) => `replaced: ${statementOf(fact, 120)}`);
  const counts = `${added} new, ${replaced.length} replaced, ${pinned} about code`;
  return [
    {
      text: [`${verb} ${counted(ids.length, 'fact')} in ${holder} (${counts}): ${ids.join(' ')}`, ...lost].join('\n'),
      data: {
        memory_scope: scope,
        fact_ids: ids,
        added,
        replaced: replaced.length,
        about_code: pinned,
        expires_at: expiresAt ?? null,
      },
    },
    ...(lost.length > 0 ? [QUOTED_DATA] : []),
  ];
}

export async function planSave(
  scope: MemoryScope,
  given: { readonly triples: readonly Triple[]; readonly source?: string | undefined },
  context: ToolContext,
): Promise<SavePlan> {
  return { scope, ...(await context.wait(() => prepare(memoryOf(scope, context), context, context.caller, given))) };
}

export async function commitSave(
  { scope, drafts, isRedacted, unresolved }: SavePlan,
  context: WriteContext,
): Promise<Part[]> {
  const memory = memoryOf(scope, context);
  const kept = await save(memory, drafts, { signal: context.signal });
  const names = someOf(
    unresolved.map((name) => asQuote(name, 80)),
    MAX_SHOWN,
  );
  return [
    ...keptParts('saved', scope, kept),
    { text: '', data: { redacted: isRedacted } },
    ...(isRedacted ? [REDACTION] : []),
    ...(names
      ? [{ note: `no one symbol is called ${names}, so no change to it will be flagged; write it as file#name` }]
      : []),
    ...(await embedNew(memory, context)),
  ];
}

export function planPromotion(ids: readonly string[], context: ToolContext): Promise<Promotion> {
  return context.wait(() => preparePromotion(memoryOf('session', context), context, context.caller, ids));
}

export async function commitPromotion(promotion: Promotion, context: WriteContext): Promise<Part[]> {
  const kept = await promote(memoryOf('session', context), promotion, { signal: context.signal });
  return [...keptParts('promoted', 'repository', kept), ...(await embedNew(memoryOf('repository', context), context))];
}

export async function commitForgetting(
  given: {
    readonly fact_ids?: readonly string[] | undefined;
    readonly entity?: string | undefined;
    readonly memory_scope?: MemoryScope | undefined;
  },
  context: WriteContext,
): Promise<Part[]> {
  const { fact_ids: ids = [], entity, memory_scope: scope = 'repository' } = given;
  const facts = await forget(memoryOf(scope, context), { ids, entity }, { signal: context.signal });
  const lines = facts.slice(0, MAX_SHOWN).map((fact) => `  ${statementOf(fact, 120)}`);
  const data = { forgotten: facts.length, fact_ids: facts.slice(0, MAX_LISTED_IDS).map(({ id }) => id) };
  return [{ text: [`forgot ${counted(facts.length, 'fact')}`, ...lines].join('\n'), data }];
}

/** Callers without a chat of their own share one, which is emptied but stays open for the next of them. */
export async function commitClosing({ project, caller: { session }, signal }: WriteContext): Promise<Part[]> {
  const closed = session !== SHARED_CHAT;
  await (closed ? closeChatMemory : deleteChatMemory)(recordsOf(project), session, { signal });
  return [
    { text: `the memory of chat ${session} is deleted${closed ? ' and closed' : ''}`, data: { session, closed } },
  ];
}

async function queueIndexing(tenant: Tenant, memory: Memory, embedding: Embedding): Promise<Part[]> {
  const complete = await isIndexed(memory, embedding).catch((error: unknown) => {
    throw error instanceof ModelError ? new InputError('model_failed', error.message) : error;
  });
  if (!complete) await requestJob(tenant, { kind: 'memory_index', payload: { chat: memory.chat } });
  const text = complete ? 'every entity has a vector' : 'a worker will embed the entities that have no vector';
  return [{ text, data: { embedded: 0, complete } }];
}

export async function commitIndexing(context: WriteContext): Promise<Part[]> {
  const memory = memoryOf('repository', context);
  const [embedding, tenant] = [embeddingFor(modelsOf(context.project), memory), tenantOf(context.project)];
  if (!embedding) {
    const remedy = tenant ? "the server's operator can set one" : 'choose one with `sextant config embedding`';
    throw new InputError('no_model', `No embedding model is set, so memory is found by words alone; ${remedy}.`);
  }
  if (tenant) return queueIndexing(tenant, memory, embedding);
  const { embedded, isComplete, failure } = await indexMemory(memory, embedding, {
    limitMs: INDEX_LIMIT_MS,
    signal: context.signal,
  });
  if (failure && embedded === 0) throw new InputError('model_failed', failure);
  return [{ text: `embedded ${counted(embedded, 'entity', 'entities')}`, data: { embedded, complete: isComplete } }];
}
