/** A repository whose every file calls `target`, and the ways to ask the built Sextant who those callers are. */
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished } from 'vitest';
import { unpack } from '../support/txtar.js';
import { CLI, scratchEnv, start } from '../surfaces/built.js';

/** For the tests that do thousands of things, on a machine that may be busy. */
export const LONG = { timeout: 300_000 };

const QUESTION = { symbol: 'lib.ts#target', direction: 'callers', limit: 200, max_tokens: 20_000 };

export function sourceOf(path: string, caller: string) {
  const up = '../'.repeat(path.split('/').length - 1) || './';
  return `import { target } from '${up}lib';\nexport function ${caller}() {\n  target();\n}\n`;
}

/** Holds the function that calls `target` in each file, as the test last wrote it. */
export function createProject({ useGit = true } = {}) {
  const root = unpack('-- lib.ts --\nexport function target() {}\n', { useGit });
  const callers = new Map<string, string>();
  return {
    root,
    callers,
    write(path: string, caller: string, filler = '') {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), sourceOf(path, caller) + filler);
      callers.set(path, caller);
    },
    expected: () => [...callers].map(([path, caller]) => `${path}#${caller}`).sort(),
  };
}

export type Project = ReturnType<typeof createProject>;

export class StaleError extends Error {}

/** An answer that is cut short, `stale` or still `indexing` is not the right one. */
function callersIn(answer: unknown) {
  if ((answer as { states: string[] }).states.includes('stale')) throw new StaleError(JSON.stringify(answer));
  expect(answer).toMatchObject({ states: [] });
  return (answer as { callers: { in: string }[] }).callers.map((site) => site.in).sort();
}

export async function askCommand(root: string, env: Record<string, string>) {
  const { child, ended } = start(root, ['call', 'get_call_graph', JSON.stringify(QUESTION), '--json'], env);
  let stdout = '';
  child.stdout.on('data', (chunk) => (stdout += chunk));
  expect(await ended).toEqual({ status: 0, signal: null, stderr: '' });
  return callersIn(JSON.parse(stdout));
}

/** `launcher` is a command that runs the rest of its arguments. */
export async function connect(root: string, env = scratchEnv(), launcher: string[] = []) {
  const [command, ...args] = [...launcher, process.execPath, CLI, 'mcp', '--root', root, '--output', 'json'];
  const transport = new StdioClientTransport({ command, args, env, stderr: 'pipe' });
  let stderr = '';
  transport.stderr!.on('data', (chunk) => (stderr += chunk));
  const client = new Client({ name: 'test', version: '1.0.0' });
  onTestFinished(() => client.close());
  await client.connect(transport);
  const call = async (name: string, input = {}) => {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(`${name} failed: ${JSON.stringify(content)}`);
    return structuredContent as Record<string, unknown>;
  };
  return {
    pid: transport.pid!,
    call,
    callers: async () => callersIn(await call('get_call_graph', QUESTION)),
    stderr: () => stderr,
    close: () => client.close(),
  };
}

export function filesUnder(folder: string, suffix: string) {
  const paths = readdirSync(folder, { recursive: true }) as string[];
  return paths.filter((path) => path.endsWith(suffix)).map((path) => join(folder, path));
}
