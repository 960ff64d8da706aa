/** Takes in and sums up the test runs that an organisation uploads for a repository. */
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import * as z from 'zod';
import { lastUploadOf } from '../../analysis/runtime/uploads/last-upload.js';
import {
  MAX_UPLOAD_MEBIBYTES,
  MAX_UPLOADED_REPORTS,
  WHOLE_COMMIT,
  type Upload,
} from '../../analysis/runtime/uploads/model.js';
import { receiveUpload } from '../../analysis/runtime/uploads/receive.js';
import { tenantOf, type Tenant } from '../../analysis/tenant.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';
import { errorCodeOf } from '../../workspace/system-error.js';
import { summaryOf } from '../runtime.js';

export const MAX_UPLOAD_BYTES = MAX_UPLOAD_MEBIBYTES * 2 ** 20;
const MAX_PATH_LENGTH = 300;
const GZIP_MARK = '1f8b';
const NO_UPLOAD = 'No test run has been uploaded. Have CI run `sextant runtime upload` after the tests.';

const UPLOAD = z.strictObject({
  commit: z.string().regex(WHOLE_COMMIT, 'must be the whole id of a commit'),
  root: z.string().max(4096).optional(),
  reports: z
    .array(
      z.strictObject({
        kind: z.enum(['coverage', 'junit'], 'must be coverage or junit'),
        path: z
          .string()
          .max(MAX_PATH_LENGTH)
          .regex(/^(?!\/)(?!(?:.*\/)?\.\.(?:\/|$)).+$/, "must be a path from the repository's root"),
        text: z.string(),
      }),
    )
    .min(1, 'must not be empty')
    .max(MAX_UPLOADED_REPORTS, `takes at most ${MAX_UPLOADED_REPORTS}`),
});

async function unpacked(body: Buffer): Promise<Buffer> {
  if (body.toString('hex', 0, 2) !== GZIP_MARK) return body;
  try {
    return await promisify(gunzip)(body, { maxOutputLength: MAX_UPLOAD_BYTES });
  } catch (error) {
    if (errorCodeOf(error) !== 'ERR_BUFFER_TOO_LARGE')
      throw new InputError('invalid_json', `The body's gzip is damaged (${(error as Error).message}).`);
    throw new InputError('body_too_large', `Unpacked, the upload is over the limit of ${MAX_UPLOAD_MEBIBYTES} MiB.`);
  }
}

/** `body` is JSON, gzipped or not. No error quotes it. */
export async function uploadIn(body: Buffer): Promise<Upload> {
  const text = new TextDecoder().decode(await unpacked(body));
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new InputError(
      'invalid_json',
      'The body is not JSON; send {"commit", "reports": [{"kind", "path", "text"}]}.',
    );
  }
  const { data, error } = UPLOAD.safeParse(json);
  if (data) return data;
  const [{ path, message } = { path: [], message: '' }] = error.issues;
  throw new InputError('invalid_argument', `The upload's ${path.join('.') || 'body'}: ${message.slice(0, 200)}.`);
}

function ownTenant({ project }: ToolContext): Tenant {
  const tenant = tenantOf(project);
  if (!tenant) throw new Error('Only a team server has uploads.');
  return tenant;
}

/** What `sextant runtime show` gives, with the commits. `text` is the same for people. */
export async function summarizeUploads(context: ToolContext): Promise<object> {
  const tenant = ownTenant(context);
  const [last, { revision }] = [await lastUploadOf(context.project, tenant), tenant];
  if (!last) return { revision, commit: null, uploaded_at: null, uploads: [], reports: [], text: NO_UPLOAD };
  const { commit_id: commit, uploaded_at, runs, measurements } = last;
  const { text, data } = summaryOf(context, measurements);
  const warning = commit === revision ? '' : ` [stale: the graph is of ${revision.slice(0, 12)}]`;
  return {
    revision,
    commit,
    uploaded_at,
    uploads: runs.toReversed().map(({ code, ran_at }) => ({ commit: code, uploaded_at: ran_at })),
    ...data,
    text: `${tenant.name}: commit ${commit.slice(0, 12)}, uploaded ${uploaded_at}${warning}\n${text}`,
  };
}

export async function saveUpload(context: ToolContext, upload: Upload): Promise<object> {
  await receiveUpload(context, ownTenant(context), upload);
  return summarizeUploads(context);
}
