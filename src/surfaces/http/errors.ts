/** Invariant: every failure is `{"error":{"code","message"}}`, and its code decides its status. */
import type { Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { failureOf, logStackIfDebugging } from '../../app/errors.js';
import { InputError } from '../../workspace/input-error.js';

const CODES_BY_STATUS: readonly (readonly [ContentfulStatusCode, readonly string[]])[] = [
  [400, ['invalid_argument', 'missing_argument', 'unknown_argument', 'invalid_json', 'no_root', 'bad_diff']],
  [400, ['bad_regex', 'bad_glob', 'multiline_pattern']],
  [400, ['weak_password']],
  [401, ['unauthorized']],
  [403, ['foreign_host', 'foreign_origin', 'outside_root', 'access_denied', 'writing_off', 'switched_off']],
  [403, ['forbidden', 'session_missing', 'session_refused', 'session_closed']],
  [403, ['source_refused']],
  [403, ['wrong_password']],
  [404, ['unknown_route']],
  [405, ['wrong_method']],
  [409, ['intent_finished', 'other_worktree', 'file_changed', 'stale_index', 'memory_closed', 'memory_full']],
  [409, ['name_taken', 'session_taken', 'not_synced']],
  [409, ['already_set_up', 'already_member', 'already_owned', 'last_owner', 'too_many_keys', 'too_many_invitations']],
  [410, ['retired_symbol', 'gone']],
  [413, ['body_too_large']],
  [415, ['not_json']],
  [429, ['too_many_jobs']],
  [429, ['rate_limited']],
  [500, ['unexpected', 'bad_setting', 'bad_registry', 'git_failed', 'records_damaged', 'records_newer']],
  [503, ['stopping', 'missing_repo', 'bad_root', 'audit_unavailable', 'store_unavailable']],
  [504, ['timeout']],
];

function statusOf(code: string): ContentfulStatusCode {
  const listed = CODES_BY_STATUS.find(([, codes]) => codes.includes(code));
  if (listed) return listed[0];
  if (code.startsWith('unknown_')) return 404;
  // Any other call was well formed, and cannot be answered from this repository as it stands.
  return code.startsWith('ambiguous_') ? 409 : 422;
}

export function errorResponse(error: unknown, context: Context): Response {
  if (!context.req.raw.signal.aborted) logStackIfDebugging(error);
  const failure = failureOf(error);
  if (failure.code === 'unauthorized') context.header('WWW-Authenticate', 'Bearer realm="sextant"');
  return context.json({ error: failure }, statusOf(failure.code));
}

/** It ends the wait, and not the work. */
export async function inTime<Result>(subject: string, limitMs: number, work: Promise<Result>): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const overdue = new Promise<never>((_, reject) => {
    const message = `${subject} gave no answer in ${limitMs / 1000} seconds; ask about less.`;
    timer = setTimeout(() => reject(new InputError('timeout', message)), limitMs);
  });
  return Promise.race([work, overdue]).finally(() => clearTimeout(timer));
}
