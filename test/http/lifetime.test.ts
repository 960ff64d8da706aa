/** The built command starts, finds and stops real servers. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { crc32 } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { keptMode, makeLink, modeOf, needs } from '../support/platform.js';
import { isAlive } from '../support/programs.js';
import { temporaryFolder, unpack } from '../support/txtar.js';
import { CHECKOUT, CLI, scratchEnv, SHOP, start } from '../surfaces/built.js';
import { clientOf } from './support.js';

function workplace(extra = {}, root = unpack(SHOP)) {
  const env = scratchEnv(extra);
  const folder = join(env.SEXTANT_CACHE_DIR, 'servers');
  const run = (args: string[], cli = CLI) =>
    new Promise<{ status: unknown; stderr: string; out: ReturnType<typeof JSON.parse> }>((resolve) => {
      execFile(process.execPath, [cli, ...args, '--json'], { cwd: root, env }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stderr, out: stdout && JSON.parse(stdout) }),
      );
    });
  onTestFinished(async () => {
    await run(['stop']);
  });
  const stateFiles = () => readdirSync(folder).flatMap((name) => (name.endsWith('.json') ? join(folder, name) : []));
  return { root, env, run, stateFiles };
}

test('several ensures at once start one server, and stop saves the index and leaves nothing', async () => {
  const { run, stateFiles } = workplace({ SEXTANT_API_KEY: 'open-sesame' });
  const ensured = await Promise.all(
    [['ensure'], ['ensure'], ['serve', 'ensure']].map((words) => run([...words, '--port', '0'])),
  );
  expect(ensured.map(({ status, stderr }) => [status, stderr])).toEqual(Array.from(ensured, () => [0, '']));
  expect(ensured.filter(({ out }) => out.started)).toHaveLength(1);
  expect(new Set(ensured.map(({ out }) => out.pid)).size).toBe(1);
  const { url, pid, port } = ensured[0].out;
  expect(isAlive(pid)).toBe(true);
  expect(stateFiles().map(modeOf)).toEqual([keptMode(0o600)]);
  expect(readFileSync(stateFiles()[0], 'utf8') + JSON.stringify(ensured)).not.toContain('sesame');
  expect((await clientOf(url).post('/tools/repo_status', {})).status).toBe(401);
  expect((await clientOf(url).post('/tools/repo_status', {}, { 'x-api-key': 'open-sesame' })).status).toBe(200);

  const [status, changed, otherRoot] = await Promise.all([
    run(['status', `--port=${port}`]),
    run(['ensure', '--port', '0', '--toolsets', 'all']),
    run(['ensure', `--port=${port}`, '--root', temporaryFolder()]),
  ]);
  expect(status).toMatchObject({ status: 0, out: { running: true, pid } });
  expect(changed).toMatchObject({ status: 0, out: { pid }, stderr: expect.stringContaining('other flags') });
  expect(otherRoot).toMatchObject({ status: 1, stderr: expect.stringContaining('already serves') });

  expect(await run(['serve', 'stop'])).toMatchObject({ status: 0, out: { stopped: true, pid } });
  expect([isAlive(pid), stateFiles()]).toEqual([false, []]);
  expect(await run(['serve', 'status'])).toMatchObject({ status: 1, out: { running: false } });
  expect((await run(['index'])).out).toMatchObject({ files: 2, parsed: 0 });
});

test('a stale state file ends no other process, and a port held by another program is named', async () => {
  const { run, stateFiles } = workplace();
  const { pid, port } = (await run(['ensure', '--port', '0'])).out;
  const [file] = stateFiles();
  const state = JSON.parse(readFileSync(file, 'utf8'));
  process.kill(pid, 'SIGKILL');

  // Both the process id and the port now belong to others, one of which even claims to be healthy.
  const bystander = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
  onTestFinished(() => void bystander.kill());
  const asked: string[] = [];
  const other = createServer((request, response) => {
    asked.push(request.method!);
    response.end('{"ok":true,"name":"sextant"}');
  });
  onTestFinished(() => void other.close());
  await once(other.listen(0, '127.0.0.1'), 'listening');
  const held = (other.address() as AddressInfo).port;
  const claim = { ...state, pid: bystander.pid, port: held, url: `http://127.0.0.1:${held}` };
  writeFileSync(file.replace(`${port}-${pid}`, `${held}-${bystander.pid}`), JSON.stringify(claim));
  await expect.poll(() => isAlive(pid)).toBe(false);

  expect(await run(['stop'])).toMatchObject({ status: 0, out: { stopped: false } });
  expect([isAlive(bystander.pid!), asked, stateFiles()]).toEqual([true, ['GET'], []]);
  writeFileSync(file, '{"pid":');
  expect(await run(['ensure', `--port=${held}`])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`Another program holds port ${held}`),
  });
  expect((await run(['ensure', '--port', '0'])).out).toMatchObject({ started: true });
});

test('a server of another version is replaced on its port', async () => {
  const older = temporaryFolder();
  cpSync(join(CHECKOUT, 'dist'), join(older, 'dist'), { recursive: true });
  cpSync(join(CHECKOUT, 'package.json'), join(older, 'package.json'));
  makeLink(join(CHECKOUT, 'node_modules'), join(older, 'node_modules'));
  const { version } = JSON.parse(readFileSync(join(older, 'package.json'), 'utf8'));
  const program = join(older, 'dist', 'program.chunks');
  const [launcher, bytes] = [join(older, 'dist', 'cli.cjs'), readFileSync(program)];
  // Of the same length, since the launcher knows where each chunk lies. Its checksum keeps the bytecode apart.
  const olderVersion = version.replace(/\d/g, '0');
  writeFileSync(program, bytes.toString().replaceAll(`"${version}"`, `"${olderVersion}"`));
  writeFileSync(launcher, readFileSync(launcher, 'utf8').replace(`${crc32(bytes)}`, `${crc32(readFileSync(program))}`));

  const { run } = workplace();
  const first = (await run(['ensure', '--port', '0'], launcher)).out;
  expect((await run(['ensure', '--port', '0'])).out).toMatchObject({
    started: true,
    replaced_version: olderVersion,
    version,
    port: first.port,
  });
  expect(isAlive(first.pid)).toBe(false);
});

test('a server in the foreground saves the index on a signal', async () => {
  const { root, env, run, stateFiles } = workplace();
  const { child, ended } = start(root, ['serve', '--port', '0', '--json'], env);
  const { url } = JSON.parse((await once(createInterface(child.stdout), 'line'))[0]);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect((await clientOf(url).post('/tools/repo_status', {})).status).toBe(200);
  needs('signals');
  child.kill('SIGTERM');
  expect(await ended).toEqual({ status: 0, signal: null, stderr: '' });
  expect(stateFiles()).toEqual([]);
  expect((await run(['index'])).out).toMatchObject({ files: 2, parsed: 0 });
});
