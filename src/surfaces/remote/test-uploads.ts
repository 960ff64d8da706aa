/** `sextant runtime upload`, and `show` for a team server. */
import { gzipSync } from 'node:zlib';
import type { GivenReports } from '../../analysis/runtime/runs.js';
import { gatherReports } from '../../analysis/runtime/uploads/gather.js';
import { MAX_UPLOAD_MEBIBYTES, WHOLE_COMMIT, type Upload } from '../../analysis/runtime/uploads/model.js';
import { NO_REPORTS } from '../../app/runtime.js';
import type { Answer } from '../../app/types.js';
import { GitError, runGit } from '../../workspace/git.js';
import { InputError } from '../../workspace/input-error.js';
import { resolveRoot } from '../../workspace/root.js';
import { connectionWithKey } from './agent-access.js';
import { checkoutAt, routeOf } from './checkout.js';

export interface Target {
  readonly server: string | undefined;
  readonly root: string | undefined;
  readonly repo: string | undefined;
}

type Summary = Answer['data'] & { readonly text: string };

// The server may first have to fetch and open the graph.
const UPLOAD_LIMIT_MS = 5 * 60_000;

/** A whole id is taken as it is, since a job that only has the reports has no history. */
async function commitOf(root: string, written: string): Promise<string> {
  if (WHOLE_COMMIT.test(written.toLowerCase())) return written.toLowerCase();
  try {
    return (await runGit(root, ['rev-parse', '--verify', '--end-of-options', `${written}^{commit}`])).trim();
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new InputError('invalid_argument', `"${written}" is no commit here; give --commit the whole id of one.`);
  }
}

export async function uploadRun(
  { server, root: folder, repo }: Target,
  given: GivenReports,
  ref = 'HEAD',
): Promise<Answer> {
  const connection = connectionWithKey(server);
  const checkout = await checkoutAt(resolveRoot(folder, process.cwd()), repo);
  const { root } = checkout;
  const upload: Upload = { commit: await commitOf(root, ref), root, reports: await gatherReports(root, given) };
  if (upload.reports.length === 0) throw new InputError('no_report', NO_REPORTS);
  const json = Buffer.from(JSON.stringify(upload));
  if (json.length > MAX_UPLOAD_MEBIBYTES * 2 ** 20)
    throw new InputError('body_too_large', `Together the reports are over the limit of ${MAX_UPLOAD_MEBIBYTES} MiB.`);
  const { text, ...data } = await connection.ask<Summary>('PUT', routeOf(checkout, 'runtime'), {
    headers: { 'Content-Encoding': 'gzip' },
    body: gzipSync(json),
    signal: AbortSignal.timeout(UPLOAD_LIMIT_MS),
  });
  return { text, data };
}

export async function showUploads({ server, root, repo }: Target): Promise<Answer> {
  const connection = connectionWithKey(server);
  const name = repo ?? (await checkoutAt(resolveRoot(root, process.cwd()))).name;
  const { text, ...data } = await connection.ask<Summary>('GET', routeOf({ name }, 'runtime'));
  return { text, data };
}
