/** The work of `sextant records`. It needs no index. */
import { join, resolve } from 'node:path';
import { readBackup, saveBackup, sendBackup } from '../records/backup/files.js';
import type { Backup } from '../records/backup/format.js';
import { backupOf, restore, rowCountOf } from '../records/backup/transfer.js';
import { LocalStore } from '../records/local-store.js';
import { localScopeOf } from '../records/scope.js';
import { dataFolder } from '../storage/folders.js';
import { counted } from '../toolkit/wording.js';
import { resolveRoot } from '../workspace/root.js';

export interface ExportFlags {
  readonly all?: boolean;
  readonly force?: boolean;
}

async function withStore<Result>(work: (store: LocalStore) => Promise<Result>): Promise<Result> {
  const store = new LocalStore(dataFolder());
  return work(store).finally(() => store.close());
}

function scopeOf(root: string | undefined): string {
  return localScopeOf(resolveRoot(root, process.cwd()));
}

/** To standard output without a file. It gives a line that says what was done. */
export async function exportRecords(
  root: string | undefined,
  file: string | undefined,
  { all, force }: ExportFlags,
): Promise<string> {
  const backup = await withStore((store) => backupOf(store, all ? null : scopeOf(root)));
  const isPiped = file === undefined || file === '-';
  await (isPiped
    ? sendBackup(backup, process.stdout)
    : saveBackup(backup, resolve(file), { overwrites: force ?? false }));
  return `exported ${counted(rowCountOf(backup), 'row')}${isPiped ? '' : ` to ${file}`}`;
}

export async function importRecords(root: string | undefined, file: string, { replace = false }): Promise<string> {
  const backup = await readBackup(file);
  let note = '';
  const keep = (replaced: Backup): Promise<void> => {
    const kept = join(dataFolder(), `replaced-${new Date().toISOString().replace(/\W/g, '')}.jsonl.gz`);
    note = `; what they replaced is in ${kept}`;
    return saveBackup(replaced, kept);
  };
  const scope = backup.scope === null ? null : scopeOf(root);
  const { added, known } = await withStore((store) => restore(store, backup, scope, replace ? keep : undefined));
  return `imported ${counted(added, 'row')}${known > 0 ? `, and had ${known} already` : ''}${note}`;
}
