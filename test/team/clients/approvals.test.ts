import { expect, test } from 'vitest';
import { now } from '../../../src/team/store/team-store.js';
import { refusal } from '../../http/support.js';
import { onEachStore } from '../support.js';
import { commitAll, run, teamWith, userEnv } from './support.js';

const RISKY = `
-- app.ts --
import express from 'express';
import { exec } from 'node:child_process';
express().get('/run', (req, res) => { exec('ls ' + req.query.dir); });
-- .sextant.yaml --
suppressions:
  - rule: command-injection
    reason: Only reachable from the office
    expires: 2999-01-01
`;
const ROUTE = '/api/v1/repos/shop/suppression-approvals';

onEachStore((newStore) => {
  test("suppressions count only while the caller's organisation has approved exactly these", async () => {
    const { server, project, org, owner, repo, rows, rival } = await teamWith(await newStore(), RISKY);
    const other = await rival();
    expect(await rows('snapshots')).toHaveLength(1);
    const env = userEnv({ SEXTANT_API_TOKEN: owner.login, SEXTANT_SERVER_URL: server.url });
    const sextant = async (words: string) => (await run(project.root, words.split(' '), env)).stdout;
    const digest = JSON.parse(await sextant('config inspect --json')).suppressions_digest;
    const stateFor = async ({ agent }) => {
      const { body, text } = await agent.call('security_report');
      const state = /approval is (\w+) for the digest/.exec(text)?.[1] ?? 'applied';
      expect([body.score === 100, body.suppressed?.length ?? 0]).toEqual(state === 'applied' ? [true, 1] : [false, 0]);
      return state;
    };
    expect(await stateFor(owner)).toBe('missing');
    expect(await sextant('team suppressions show shop')).toContain(`${digest}  approval missing`);

    const expires = now(86_400_000).slice(0, 10);
    for (const bad of ['2020-01-01', '2999-01-01', `${expires.slice(0, 8)}32`, 'soon'])
      expect(await owner.person.put(`${ROUTE}/${digest}`, { expires: bad })).toMatchObject(
        refusal(400, 'invalid_argument'),
      );
    const writer = await server.user('writer', org, 'member');
    await server.grant(repo, writer.id, 'WRITE');
    expect(await writer.person.put(`${ROUTE}/${digest}`, { expires })).toMatchObject(refusal(403, 'forbidden'));
    expect(await sextant(`team suppressions approve shop ${digest} --expires ${expires}`)).toContain('active');
    expect([await stateFor(writer), await stateFor(other), await stateFor(owner)]).toEqual([
      'applied',
      'missing',
      'applied',
    ]);
    expect(await other.agent.delete(`${ROUTE}/${digest}`)).toMatchObject(refusal(404, 'unknown_approval'));
    // The tests' servers have SEXTANT_TEAM_TREND=off.
    expect((await rows('jobs')).map(({ kind }) => kind)).toEqual(['sync', 'sync']);
    // A trend's points are stored, and would outlast the approval.
    await owner.agent.call('repo_trend');
    expect(JSON.parse((await rows('trend_points'))[0].measures).serious_findings).toBe(1);

    await owner.agent.delete(`${ROUTE}/${digest}`);
    expect(await stateFor(owner)).toBe('revoked');
    await owner.person.put(`${ROUTE}/${digest}`, { expires });
    await server.store.write(null, (db) =>
      db
        .updateTable('suppression_approvals')
        .set({ expires_at: now(-1) })
        .execute(),
    );
    expect(await stateFor(owner)).toBe('expired');
    await owner.person.put(`${ROUTE}/${digest}`, { expires });

    const afterEdit = async (before: string, after: string) => {
      project.replace('.sextant.yaml', before, after);
      commitAll(project.root);
      await server.sync(repo);
      return stateFor(owner);
    };
    expect(await afterEdit('suppressions:', '# Reviewed\r\nsuppressions:')).toBe('applied');
    expect(await afterEdit('2999', '3000')).toBe('missing');
  });
});
