import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { reviews } from '../../src/records/migrations/008-reviews.js';
import {
  appendChange,
  changesOf,
  commentsOf,
  insertReview,
  pageOfReviews,
  talliesOf,
} from '../../src/records/reviews.js';
import type { Tables } from '../../src/records/tables.js';
import { CAN_TEST_POSTGRES, usePostgres } from '../support/postgres.js';

const BY = { source: 'cli', author: 'me', client: 'cli' } as const;
const UNSET = { verdict: null, target: null, commit_id: null, model: null, token_usage: null };
const REVIEW = { ...BY, ...UNSET, id: 'rev-1', kind: 'review', title: 'T', summary: 'S', created_at: '2026' } as const;
const ANCHOR = { path: '😀/a.ts', line: 1, end_line: 1, commit_line: null, kept_lines: 'a', fingerprint: '' };
const COMMENT = {
  ...ANCHOR,
  number: 1,
  severity: 'high',
  category: 'other',
  body: 'B',
  suggestion: null,
  status: 'open',
  changes: 0,
} as const;

describe.runIf(CAN_TEST_POSTGRES)('on PostgreSQL', () => {
  const postgres = usePostgres();

  test('the queries of reviews run, and keep to their scope', async () => {
    const pool = new pg.Pool({ connectionString: await postgres.newDatabase() });
    const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
    onTestFinished(() => db.destroy());
    await reviews(db as Kysely<unknown>);
    for (const scope of ['ours', 'theirs']) await insertReview(db, scope, REVIEW, [COMMENT]);
    await appendChange(db, 'theirs', 'rev-1', {
      ...BY,
      comment_number: 1,
      number: 1,
      status: 'resolved',
      note: null,
      changed_at: '2026',
    });

    const open = (scope: string) =>
      pageOfReviews(db, scope, { status: 'open', path: '😀', kind: 'review' }, { offset: 0, limit: 5 });
    expect([await open('ours'), await open('theirs')]).toMatchObject([{ total: 1, reviews: [REVIEW] }, { total: 0 }]);
    expect(await talliesOf(db, 'ours', ['rev-1'])).toEqual([
      { review_id: 'rev-1', status: 'open', severity: 'high', count: 1 },
    ]);
    expect(await commentsOf(db, 'ours', 'rev-1')).toMatchObject([COMMENT]);
    expect([await changesOf(db, 'ours', 'rev-1'), await changesOf(db, 'theirs', 'rev-1')]).toMatchObject([
      [],
      [{ status: 'resolved' }],
    ]);
  });
});
