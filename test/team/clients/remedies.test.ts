import { expect, test } from 'vitest';
import { onEachStore } from '../support.js';
import { teamWith } from './support.js';

const APP = `
-- requirements.txt --
flask==2.0.0
-- app.py --
import flask
`;

onEachStore((newStore) => {
  test('an answer tells a member to run no command that only works on the server', async () => {
    const { owner } = await teamWith(await newStore(), APP);
    for (const tool of ['security_report', 'repo_trend', 'cleanup_plan', 'shared_code']) {
      const { text } = await owner.agent.call(tool);
      expect(text).toMatch(/operator can import advisories|admins add repositories/);
      expect(text).not.toContain('`sextant ');
    }
  });
});
