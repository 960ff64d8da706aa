import { scanCode } from '../../../src/analysis/security/flows/index.js';
import { Pacer } from '../../../src/indexer/progress.js';
import { snapshotOf } from '../../support/graph.js';

export async function scan(archive: string) {
  const snapshot = await snapshotOf(archive);
  const paths = snapshot.files.all().map(({ info }) => info.path);
  return { snapshot, ...(await scanCode(snapshot, paths, new Pacer(new AbortController().signal))) };
}
