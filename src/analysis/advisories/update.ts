/** Asks OSV about a project's dependencies, and stores the answers. Nothing else in this folder uses the network. */
import type { Dependency } from '../dependencies/model.js';
import { fetchRecord, queryReleases, type Endpoint, type Hit } from './osv-client.js';
import { keyOf, releaseOf, type Release } from './packages.js';
import type { OsvRecord } from './record.js';
import { AdvisoryStore } from './store.js';

const PARALLEL_REQUESTS = 8;

export interface UpdateSummary {
  readonly asked: number;
  /** The records that were new or had been modified. */
  readonly fetched: number;
}

/** All that an update sends. */
export function releasesToAsk(dependencies: readonly Dependency[]): Release[] {
  const releases = dependencies.flatMap((dependency) => releaseOf(dependency) ?? []);
  return [...new Map(releases.map((release) => [keyOf(release), release])).values()];
}

async function fetchRecords(endpoint: Endpoint, ids: readonly string[]): Promise<OsvRecord[]> {
  const [waiting, records] = [[...ids], [] as OsvRecord[]];
  const work = async (): Promise<void> => {
    for (let id = waiting.pop(); id !== undefined; id = waiting.pop()) records.push(await fetchRecord(endpoint, id));
  };
  try {
    await Promise.all(Array.from({ length: PARALLEL_REQUESTS }, work));
  } finally {
    // After one failure the others stop asking.
    waiting.length = 0;
  }
  return records;
}

/** Throws `InputError` when the server fails, having stored nothing. */
export function updateAdvisories(
  cacheFolder: string,
  dependencies: readonly Dependency[],
  endpoint: Endpoint,
): Promise<UpdateSummary> {
  return AdvisoryStore.write(cacheFolder, async (store) => {
    const askedAt = Date.now();
    const hits = await queryReleases(endpoint, releasesToAsk(dependencies));
    // The two routes give a time with different numbers of digits.
    const isStored = ({ id, modified }: Hit): boolean =>
      Date.parse(store.record(id)?.modified ?? '') >= Date.parse(modified ?? '');
    const idsOf = (some: readonly Hit[]): string[] => [...new Set(some.map(({ id }) => id))];
    const records = await fetchRecords(endpoint, idsOf([...hits.values()].flat().filter((hit) => !isStored(hit))));
    const answers = [...hits].map(([release, found]) => ({ release, ids: idsOf(found) }));
    store.saveAnswers(answers, records, askedAt);
    return { asked: hits.size, fetched: records.length };
  });
}
