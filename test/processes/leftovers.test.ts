/** Workers are threads, and end with their process. This looks for every process that the server started. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { IS_LINUX } from '../support/platform.js';
import { isAlive } from '../support/programs.js';
import { CHECKOUT, CLI, largeRepository, scratchEnv } from '../surfaces/built.js';

// Prints the server's process id once it is indexing, or once it has answered.
const CLIENT = `
  import { Client } from '@modelcontextprotocol/client';
  import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
  const [cli, root, moment] = process.argv.slice(1);
  const args = [cli, 'mcp', '--root', root];
  const transport = new StdioClientTransport({ command: process.execPath, args, env: process.env, stderr: 'ignore' });
  const client = new Client({ name: 'test', version: '1.0.0' });
  await client.connect(transport);
  const report = () => console.log(String(transport.pid));
  await client.callTool({ name: 'repo_status' }, moment === 'indexing' ? { onprogress: report } : {});
  if (moment === 'idle') report();
`;

/** An orphan has lost its parent, but keeps its environment. */
function processesWith(cacheFolder: string) {
  const hasInherited = (pid: number) => {
    try {
      return readFileSync(`/proc/${pid}/environ`, 'utf8').includes(`SEXTANT_CACHE_DIR=${cacheFolder}\0`);
    } catch {
      return false;
    }
  };
  return readdirSync('/proc').map(Number).filter(Number.isInteger).filter(hasInherited);
}

test.for([
  ['client', 'indexing'],
  ['client', 'idle'],
  ['server', 'indexing'],
])('no process is left when the %s is killed while the server is %s', async ([victim, moment]) => {
  const [root, env] = [largeRepository(moment === 'idle' ? 50 : 1000), scratchEnv()];
  const client = spawn(process.execPath, ['--input-type=module', '-e', CLIENT, CLI, root, moment], {
    cwd: CHECKOUT,
    env,
  });
  onTestFinished(() => void client.kill('SIGKILL'));
  const server = parseInt(String((await once(client.stdout, 'data'))[0]));
  // Elsewhere a process's environment cannot be read, so only these two are known.
  const left = () => (IS_LINUX ? processesWith(env.SEXTANT_CACHE_DIR) : [client.pid!, server].filter(isAlive));
  expect(left()).toEqual(expect.arrayContaining([client.pid, server]));
  process.kill(victim === 'client' ? client.pid! : server, 'SIGKILL');
  await expect.poll(left, { timeout: 30_000 }).toEqual([]);
});
