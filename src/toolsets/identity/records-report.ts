/** The work of `code_records`. Invariant: a record whose source the caller may not read leaves no trace but one flag. */
import { checkPins, type PinState } from '../../analysis/identity/pins.js';
import { groupedBy } from '../../facts/grouping.js';
import { latestCodeRecords, type CodeRecordRow } from '../../records/code-records.js';
import { section, type Part, type Row } from '../../toolkit/report.js';
import { asQuote, QUOTED_DATA } from '../../toolkit/rows/stored-text.js';
import { symbolData } from '../../toolkit/rows/symbol-rows.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { counted, tagsOf } from '../../toolkit/wording.js';
import { readableRepository, type Endpoint } from './endpoints.js';
import { Ledger } from './ledger.js';
import type { Claims } from './record-writes.js';

type EndpointState = PinState | { readonly state: 'unavailable' | 'restricted'; readonly symbol?: undefined };

interface CodeRecord {
  readonly row: CodeRecordRow;
  readonly endpoints: readonly Endpoint[];
}

const STORAGE_WINDOW = 1000;
const DEFAULT_LIMIT = 25;

async function statesIn(
  repo: string | undefined,
  endpoints: readonly Endpoint[],
  context: ToolContext,
): Promise<EndpointState[]> {
  const check = ({ project, snapshot }: ToolContext): Promise<PinState[]> => checkPins(project, snapshot, endpoints);
  if (repo === undefined) return check(context);
  const others = await context.repositories();
  const source = await readableRepository(others, repo);
  const [visit] = source ? await others.visit([source], check) : [];
  return visit && 'result' in visit
    ? visit.result
    : endpoints.map(() => ({ state: source ? 'unavailable' : 'restricted' }));
}

async function statesOf(endpoints: readonly Endpoint[], context: ToolContext): Promise<Map<Endpoint, EndpointState>> {
  const states = new Map<Endpoint, EndpointState>();
  for (const [repo, group] of groupedBy(endpoints, (each) => (each.is_own ? undefined : each.repo))) {
    const found = await statesIn(repo, group, context);
    for (const [at, endpoint] of group.entries()) states.set(endpoint, found[at] as EndpointState);
  }
  return states;
}

function recordRow({ row, endpoints }: CodeRecord, stateOf: (endpoint: Endpoint) => EndpointState): Row {
  const { id, kind, actor, client, created_at } = row;
  const claims = JSON.parse(row.claims) as Claims;
  const needsReview = endpoints.some((each) => stateOf(each).state !== 'unchanged');
  const endpointLine = (endpoint: Endpoint): string => {
    const { state, symbol } = stateOf(endpoint);
    const place = `${endpoint.is_own ? '' : `${endpoint.repo} `}${symbol?.id ?? endpoint.locator}`;
    return `  ${endpoint.role} ${endpoint.symbol_id}  ${place}${tagsOf(state === 'unchanged' ? [] : [state])}`;
  };
  const claimLines = Object.entries(claims).flatMap(([name, value = []]) =>
    value.length > 0
      ? `  ${name}: ${[value]
          .flat()
          .map((each) => asQuote(each))
          .join(' ')}`
      : [],
  );
  const heading = `${id}  ${kind} by ${asQuote(actor)} on ${created_at.slice(0, 10)}${tagsOf(needsReview ? ['needs review'] : [])}`;
  return {
    text: [heading, ...endpoints.map(endpointLine), ...claimLines].join('\n'),
    data: {
      id,
      kind,
      ...claims,
      freshness: needsReview ? 'needs review' : 'current',
      ...(endpoints.some((each) => stateOf(each).state === 'unavailable') && { source_unavailable: true }),
      endpoints: endpoints.map((endpoint) => {
        const { state, symbol } = stateOf(endpoint);
        return { ...endpoint, state, ...(symbol && { current: symbolData(symbol) }) };
      }),
      actor,
      client,
      created_at,
    },
  };
}

/** The latest first, of those that the caller may see. With `ids`, only those about one of them. */
export async function codeRecordsOf(
  ids: readonly string[] | undefined,
  { records }: Ledger,
  context: ToolContext,
): Promise<{ rows: Row[]; isRestricted: boolean; isTruncated: boolean }> {
  const stored = await records.read((db) => latestCodeRecords(db, records.scope, ids, STORAGE_WINDOW + 1));
  const all = stored
    .slice(0, STORAGE_WINDOW)
    .map((row) => ({ row, endpoints: JSON.parse(row.endpoints) as Endpoint[] }));
  const states = await statesOf(
    all.flatMap(({ endpoints }) => endpoints),
    context,
  );
  const stateOf = (endpoint: Endpoint): EndpointState => states.get(endpoint) as EndpointState;
  const visible = all.filter(({ endpoints }) => endpoints.every((each) => stateOf(each).state !== 'restricted'));
  return {
    rows: visible.map((record) => recordRow(record, stateOf)),
    isRestricted: visible.length < all.length,
    isTruncated: stored.length > STORAGE_WINDOW,
  };
}

export async function recordsReport(
  { symbol }: { readonly symbol?: string | undefined },
  context: ToolContext,
): Promise<Part[]> {
  const ledger = await Ledger.of(context);
  const ids = symbol === undefined ? undefined : await ledger.idsOf(symbol);
  const { rows, isRestricted, isTruncated } = await codeRecordsOf(ids, ledger, context);
  const list = section('records', counted(rows.length, 'record'), rows, (row) => row, 'no records');
  return [
    { text: '', data: { total: rows.length, storage_truncated: isTruncated, sources_restricted: isRestricted } },
    ...(rows.length > 0 ? [QUOTED_DATA] : []),
    { name: 'records', sections: [list], defaultLimit: DEFAULT_LIMIT },
    ...(isRestricted ? [{ note: 'records from a repository that cannot be read here are left out' }] : []),
    ...(isTruncated
      ? [{ state: 'truncated' as const, note: `only the latest ${STORAGE_WINDOW} were read; give "symbol"` }]
      : []),
  ];
}
