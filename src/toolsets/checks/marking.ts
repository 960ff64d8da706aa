/** The work of `mark_diagnostic`. */
import { engineOf } from '../../analysis/checks/engine.js';
import { knownIn, scanOf } from '../../analysis/checks/scans.js';
import { withoutSecrets } from '../../analysis/documents/secrets.js';
import { recordsOf } from '../../analysis/records.js';
import { clearMark, saveMark, type MarkRow } from '../../records/marks.js';
import type { WriteContext } from '../../toolkit/define-tool.js';
import { workspacePathOf } from '../../toolkit/file-lookup.js';
import type { Part } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { quoted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';

interface Marking {
  readonly id: string;
  readonly status: MarkRow['status'] | 'clear';
  readonly reason?: string | undefined;
  readonly file?: string | undefined;
}

export interface MarkPlan {
  readonly id: string;
  /** Undefined to clear it. */
  readonly row: Omit<MarkRow, 'scope' | 'marked_at'> | undefined;
}

const WAIT_MS = 30_000;

export async function planMark(
  { id, status, reason = '', file }: Marking,
  { project, snapshot, wait }: ToolContext,
): Promise<MarkPlan> {
  if (status === 'clear') return { id, row: undefined };
  const scene = engineOf(project).sceneOf(snapshot);
  const paths = file === undefined ? [] : [workspacePathOf(snapshot, file)].filter(scene.has);
  await wait(() => scanOf(scene, paths, 'turn', { waitMs: WAIT_MS }));
  const found = (await knownIn(scene)).diagnostics.find((each) => each.id === id);
  if (found) return { id, row: { id, status, reason: withoutSecrets(reason), path: found.path, source: found.source } };
  const remedy = file === undefined ? 'give its "file" too, or call diagnostics again' : 'call diagnostics again';
  throw new InputError('unknown_finding', `No present finding has the id ${quoted(id)}; ${remedy}.`);
}

export async function commitMark({ id, row }: MarkPlan, { project, signal }: WriteContext): Promise<Part[]> {
  const records = recordsOf(project);
  const { scope } = records;
  if (row) {
    await records.write((db) => saveMark(db, { ...row, scope, marked_at: new Date().toISOString() }), { signal });
    return [{ text: `${id} in ${row.path} is marked ${row.status}`, data: { id, status: row.status, file: row.path } }];
  }
  if (await records.write((db) => clearMark(db, scope, id), { signal }))
    return [{ text: `${id} has no mark now`, data: { id, status: 'clear' } }];
  throw new InputError('unknown_finding', `No mark has the id ${quoted(id)}, so there is none to clear.`);
}
