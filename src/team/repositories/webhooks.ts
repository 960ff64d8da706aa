/**
 * Reads a git host's word that something was pushed.
 *
 * Invariant: a delivery can only ask for a sync from the stored URL, so one that is replayed does no harm.
 */
import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import * as z from 'zod';
import { InputError } from '../../workspace/input-error.js';
import type { Repository } from '../access/principal.js';
import type { Server } from './management.js';
import { openWebhookSecret } from './secrets.js';

export interface Delivery {
  readonly headers: Headers;
  readonly body: Buffer;
}

const MIN_SECRET_LENGTH = 16;
const WITH_DEFAULT = z.object({ default_branch: z.string().nullish() }).nullish();
const PUSH = z.object({ ref: z.string(), after: z.string(), repository: WITH_DEFAULT, project: WITH_DEFAULT });

/** No refusal quotes what was given. */
export function webhookSecretFrom(given: unknown): string | undefined {
  if (given === undefined) return undefined;
  const secret = typeof given === 'string' ? given.trim() : '';
  if (secret.length >= MIN_SECRET_LENGTH && /^[ -~]{1,1000}$/.test(secret)) return secret;
  throw new InputError(
    'invalid_argument',
    `"webhook_secret" must be one line of ${MIN_SECRET_LENGTH} or more ASCII characters.`,
  );
}

/** Through their hashes, so that not even a length shows in the time taken. */
function isSame(given: string, expected: string): boolean {
  const hashOf = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(hashOf(given), hashOf(expected));
}

function isSigned({ headers, body }: Delivery, secret: string): boolean {
  const signature = createHmac('sha256', secret).update(body).digest('hex');
  const expected = {
    'X-Hub-Signature-256': `sha256=${signature}`,
    'X-Forgejo-Signature': signature,
    'X-Gitea-Signature': signature,
    'X-Gitlab-Token': secret,
  };
  return Object.entries(expected).some(([name, value]) => isSame(headers.get(name) ?? '', value));
}

/** An id that nothing has is refused as a wrong signature is, after hashing the body too. */
export async function signerOf({ store, settings }: Server, id: string, delivery: Delivery): Promise<Repository> {
  const row = await store.read((db) =>
    db
      .selectFrom('sync_settings as own')
      .innerJoin('repositories', (join) =>
        join.onRef('repositories.org_id', '=', 'own.org_id').onRef('repositories.id', '=', 'own.id'),
      )
      .selectAll('repositories')
      .select('webhook_secret')
      .where('own.id', '=', id)
      .executeTakeFirst(),
  );
  const secret = row?.webhook_secret ? openWebhookSecret(settings, id, row.webhook_secret) : undefined;
  if (!isSigned(delivery, secret ?? randomBytes(32).toString('hex')) || !row)
    throw new InputError('unauthorized', 'No webhook has this address and this secret.');
  const { webhook_secret: _secret, ...repository } = row;
  return repository;
}

/** GitHub and Forgejo can send the JSON as a field of a form. */
function payloadOf({ body }: Delivery): unknown {
  const text = body.toString('utf8');
  try {
    return JSON.parse(text.startsWith('payload=') ? (new URLSearchParams(text).get('payload') ?? '') : text);
  } catch {
    throw new InputError('invalid_json', 'The delivery is signed, but it is not JSON.');
  }
}

/** Undefined for a push to the branch that the repository follows. */
export function reasonToIgnore(delivery: Delivery, { branch }: Repository): string | undefined {
  const push = PUSH.safeParse(payloadOf(delivery)).data;
  if (!push?.ref.startsWith('refs/heads/')) return 'It is not a push to a branch.';
  const followed = branch ?? push.repository?.default_branch ?? push.project?.default_branch;
  if (followed && push.ref !== `refs/heads/${followed}`) return 'It is not the branch that is followed.';
  return /^0+$/.test(push.after) ? 'The branch was deleted.' : undefined;
}
