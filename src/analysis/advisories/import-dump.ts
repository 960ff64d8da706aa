/** Takes in an offline dump of OSV, and indexes it by package. */
import { decodeText } from '../../workspace/decoding.js';
import { badDump, dumpFilesIn, type DumpFile } from './dump-files.js';
import { canonicalName } from './packages.js';
import { parseRecord, type Affected, type OsvRecord } from './record.js';
import { AdvisoryStore, newBatch, type DumpedRecord } from './store.js';
import { ORDERED_ECOSYSTEMS } from './versions/order.js';

// A transaction is held in memory until it commits.
const ROWS_PER_WRITE = 2000;

export interface ImportedEcosystem {
  readonly ecosystem: string;
  /** Without the withdrawn ones. */
  records: number;
  /** When its newest record was modified, in milliseconds since the epoch. */
  asOf: number;
}

function recordIn({ place, bytes }: DumpFile): OsvRecord {
  let data: unknown;
  try {
    data = JSON.parse(decodeText(bytes) ?? '');
  } catch {
    throw badDump(place, 'is not valid JSON');
  }
  const record = parseRecord(data);
  if (typeof record === 'string') throw badDump(place, `is no OSV record: ${record}`);
  return record;
}

function byPackage(record: OsvRecord): DumpedRecord[] {
  const parts = new Map<string, DumpedRecord>();
  for (const entry of record.affected) {
    if (!entry.package || !ORDERED_ECOSYSTEMS.includes(entry.package.ecosystem)) continue;
    const { ecosystem } = entry.package;
    const name = canonicalName(ecosystem, entry.package.name);
    const key = `${ecosystem} ${name}`;
    const part = parts.get(key) ?? { ecosystem, name, record: { ...record, affected: [] as Affected[] } };
    part.record.affected.push(entry);
    parts.set(key, part);
  }
  return [...parts.values()];
}

async function fillBatch(store: AdvisoryStore, batch: string, path: string): Promise<ImportedEcosystem[]> {
  const seen = new Map<string, ImportedEcosystem>();
  const covered = new Set<string>();
  const rows: DumpedRecord[] = [];
  for await (const file of dumpFilesIn(path)) {
    const record = recordIn(file);
    const parts = byPackage(record);
    for (const ecosystem of new Set(parts.map((part) => part.ecosystem))) {
      const tally = seen.get(ecosystem) ?? { ecosystem, records: 0, asOf: 0 };
      tally.records += Number(!record.withdrawn);
      tally.asOf = Math.max(tally.asOf, Date.parse(record.modified));
      seen.set(ecosystem, tally);
      // PyPI's dump has records that name an npm package as well, which does not make it a dump of npm.
      const isItsOwn = record.affected.every((entry) => (entry.package?.ecosystem ?? ecosystem) === ecosystem);
      if (isItsOwn && !record.withdrawn) covered.add(ecosystem);
    }
    if (rows.push(...parts) >= ROWS_PER_WRITE) store.addToBatch(batch, rows.splice(0));
  }
  store.addToBatch(batch, rows);
  if (covered.size === 0) throw badDump(path, `holds no dump of ${ORDERED_ECOSYSTEMS.join(', ')}`);
  return ORDERED_ECOSYSTEMS.flatMap((ecosystem) => (covered.has(ecosystem) && seen.get(ecosystem)) || []);
}

/** Replaces the earlier dump of each ecosystem that this one covers. Throws `InputError`, having changed nothing. */
export function importDump(cacheFolder: string, path: string): Promise<ImportedEcosystem[]> {
  return AdvisoryStore.write(cacheFolder, async (store) => {
    const batch = newBatch();
    let imported: ImportedEcosystem[] = [];
    try {
      imported = await fillBatch(store, batch, path);
      return imported;
    } finally {
      store.finishBatch(batch, new Map(imported.map(({ ecosystem, asOf }) => [ecosystem, asOf])));
    }
  });
}
