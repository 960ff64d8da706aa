/** `sextant team` as people use it, against `sextant serve --team`. */
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../support/txtar.js';
import { scratchEnv, sextant, start } from '../../surfaces/built.js';
import { onEachStore } from '../support.js';
import { PASSWORD } from './support.js';

const lastLine = ({ stdout }) => stdout.trim().split('\n').at(-1);

function person(extra = {}) {
  const [cwd, env] = [temporaryFolder(), scratchEnv(extra)];
  return (line: string, input = '', more = {}) =>
    sextant(cwd, ['team', ...line.split(' ')], { env: { ...env, ...more }, input });
}

test('a missing or unsafe server is told before any password is read', () => {
  expect(person()('login ada@example.test')).toMatchObject({ status: 2, stderr: expect.stringContaining('--server') });
  expect(person()('login ada@example.test --server ftp://localhost').stderr).toContain('must be a URL');
});

onEachStore((newStore) => {
  test('from an empty server to a key, and a password that the operator resets', async () => {
    const store = { SEXTANT_DATA_DIR: temporaryFolder(), ...(await newStore('bare')) };
    const { child, ended } = start(temporaryFolder(), ['serve', '--team', '--port', '0', '--json'], scratchEnv(store));
    let log = '';
    child.stderr.on('data', (chunk) => (log += chunk));
    const { url } = JSON.parse(String(await once(child.stdout, 'data')));
    await expect.poll(() => log, { timeout: 20_000 }).toMatch(/sxs_\w+\n/);
    expect(log).toContain(`sextant team setup EMAIL --server ${url}`);
    const [root, ada] = [person(), person()];

    expect(root(`login root@example.test --server ${url}`, PASSWORD).stderr).toContain('has no accounts yet');
    const setUp = root(`setup root@example.test --server ${url}`, `\uFEFF${/sxs_\w+/.exec(log)[0]}\r\n${PASSWORD}\r\n`);
    expect(setUp.stdout).toContain(`Signed in to ${url} as root@example.test.`);
    const found = (slug: string) => lastLine(root(`orgs create ${slug} ada@example.test`));
    const joined = ada(`join --server ${url} --json`, `${found('acme')}\n`, { SEXTANT_PASSWORD: PASSWORD });
    expect(JSON.parse(joined.stdout)).toMatchObject({ invitation: { role: 'owner' } });
    expect(joined.stdout).not.toContain('sxl_');
    // A key that is meant for another server must not be sent to the one last signed in to.
    expect(ada('members list', '', { SEXTANT_API_TOKEN: 'sxk_other' }).stdout).toBe(
      'EMAIL             NAME  ROLE   STATUS\nada@example.test  ada   owner  active\n',
    );
    expect(ada('join', found('beta')).stdout).toContain('Joined beta as owner.');
    expect(ada('teams list')).toMatchObject({
      status: 2,
      stderr: 'sextant: Choose an organisation with --org: acme, beta.\n',
    });
    expect(ada('keys create laptop --org beta --expires-in-days 0').stderr).toMatch(/^sextant: --expires-in-days /);
    const agent = person({
      SEXTANT_SERVER_URL: url,
      SEXTANT_API_TOKEN: lastLine(ada('keys create laptop --org beta --expires-in-days 3')),
    });
    expect(agent('audit log --operation create_key').stdout).toMatch(
      /ada@example.test +create_key .*"expires_in_days":"3"/,
    );
    expect(agent('invitations create x@example.test')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('A key cannot'),
    });

    expect(person(store)('reset-password ada@example.test --revoke-keys', 'quiet copper meadow').stdout).toContain(
      'ended 1 sign-in and revoked 1 key',
    );
    expect(agent('whoami').stderr).toContain('revoked');
    expect(ada('login ada@example.test', 'quiet copper meadow').status).toBe(0);
    expect(root('audit server --operation reset_password').stdout).toContain('ada@example.test');
    expect(ada('logout').status).toBe(0);
    expect(ada('whoami').stderr).toContain('You are not signed in');
    child.kill('SIGTERM');
    await ended;
  }, 90_000);
});
