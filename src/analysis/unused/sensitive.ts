/** Unused things that are also a risk: nobody looks after them, and they can still be made to run. */
import { groupedBy } from '../../facts/grouping.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { sensitiveOperationsIn } from '../security/flows/index.js';
import type { UnusedItem } from './model.js';

/** The dependencies, and the code that holds a sensitive operation, with the calls that make it so. */
export async function sensitiveAmong(
  snapshot: Snapshot,
  items: readonly UnusedItem[],
): Promise<Map<UnusedItem, string[]>> {
  const found = new Map<UnusedItem, string[]>(
    items.flatMap((item) => (item.kind === 'dependency' ? [[item, []]] : [])),
  );
  const code = items.filter(({ symbol }) => symbol !== undefined);
  for (const [path, own] of groupedBy(code, (item) => item.path)) {
    const operations = await sensitiveOperationsIn(snapshot, path);
    for (const item of own) {
      const held = operations.filter(({ line }) => line >= item.startLine && line <= item.endLine);
      if (held.length > 0) found.set(item, [...new Set(held.map(({ call, kind }) => `${call} (${kind})`))]);
    }
  }
  return found;
}
