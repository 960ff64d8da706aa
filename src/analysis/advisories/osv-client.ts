/** OSV's HTTP API. */
import { setTimeout as delay } from 'node:timers/promises';
import * as z from 'zod';
import { slicesOf } from '../../facts/grouping.js';
import { InputError } from '../../workspace/input-error.js';
import { errorCodeOf } from '../../workspace/system-error.js';
import type { Release } from './packages.js';
import { parseRecord, type OsvRecord } from './record.js';

export const PUBLIC_OSV_URL = 'https://api.osv.dev';

// The API's own limit.
const MAX_QUERIES = 1000;
// A page holds about a thousand hits, so a server that goes on past this will never end.
const MAX_PAGES = 100;
const ATTEMPTS = 4;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 30_000;
const TIME_LIMIT_MS = 60_000;

const HIT = z.object({ id: z.string().min(1), modified: z.string().nullish() });
const PAGE = z.object({
  results: z.array(z.object({ vulns: z.array(HIT).nullish(), next_page_token: z.string().nullish() })),
});

export type Hit = z.output<typeof HIT>;

export interface Endpoint {
  readonly url: string;
  /** Each further pause before a retry is twice as long. */
  readonly firstPauseMs?: number;
}

interface Query {
  readonly release: Release;
  readonly token?: string;
}

function failure({ url }: Endpoint, cause: string): InputError {
  const remedy = 'Try again, check osv_url in `sextant config`, or use `sextant advisories import`.';
  return new InputError('advisories_unreachable', `${url} ${cause}; the stored advisories are unchanged. ${remedy}`);
}

async function request(endpoint: Endpoint, path: string, body?: object): Promise<unknown> {
  const sent = body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  for (let attempt = 1; ; attempt++) {
    let [cause, isPassing, askedPauseMs] = ['', true, 0];
    try {
      // A redirect would send the list of packages to a host that the user did not choose.
      const response = await fetch(`${endpoint.url.replace(/\/+$/, '')}${path}`, {
        ...sent,
        redirect: 'manual',
        signal: AbortSignal.timeout(TIME_LIMIT_MS),
      });
      const text = await response.text();
      if (response.ok) return JSON.parse(text);
      cause = `answered ${response.status} for ${path}`;
      isPassing = response.status >= 500 || response.status === 408 || response.status === 429;
      askedPauseMs = Number(response.headers.get('retry-after')) * 1000 || 0;
    } catch (error) {
      const { cause: inner, message } = error as Error;
      cause =
        error instanceof SyntaxError
          ? 'did not answer in JSON'
          : `could not be reached (${errorCodeOf(inner) ?? message})`;
    }
    if (!isPassing || attempt >= ATTEMPTS || askedPauseMs > LONGEST_PAUSE_MS) throw failure(endpoint, cause);
    const backOff = (endpoint.firstPauseMs ?? FIRST_PAUSE_MS) * 2 ** (attempt - 1) * (0.75 + Math.random() / 2);
    await delay(Math.max(askedPauseMs, backOff));
  }
}

/** The records that affect each release, from all pages. */
export async function queryReleases(endpoint: Endpoint, releases: readonly Release[]): Promise<Map<Release, Hit[]>> {
  const hits = new Map(releases.map((release) => [release, [] as Hit[]]));
  for (const some of slicesOf(releases, MAX_QUERIES)) {
    let open: Query[] = some.map((release) => ({ release }));
    for (let page = 1; open.length > 0; page++) {
      if (page > MAX_PAGES) throw failure(endpoint, `gave more than ${MAX_PAGES} pages`);
      const queries = open.map(({ release: { ecosystem, name, version }, token }) => ({
        package: { ecosystem, name },
        version,
        page_token: token,
      }));
      const results = PAGE.safeParse(await request(endpoint, '/v1/querybatch', { queries })).data?.results;
      if (results?.length !== open.length) throw failure(endpoint, 'did not give one result for each query');
      open = open.flatMap(({ release }, at) => {
        hits.get(release)?.push(...(results[at]?.vulns ?? []));
        const token = results[at]?.next_page_token;
        return token ? { release, token } : [];
      });
    }
  }
  return hits;
}

export async function fetchRecord(endpoint: Endpoint, id: string): Promise<OsvRecord> {
  const record = parseRecord(await request(endpoint, `/v1/vulns/${encodeURIComponent(id)}`));
  if (typeof record === 'string') throw failure(endpoint, `gave no OSV record for ${id}: ${record}`);
  // Asked for by an alias, a server may answer under the record's main id.
  return record.id === id ? record : { ...record, id, aliases: [record.id, ...record.aliases] };
}
