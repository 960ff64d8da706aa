// Runs a tool in its workspace, as a command or as an MCP server.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { watchMemory } from './usage.mjs';

const KEPT_ERROR_LENGTH = 2000;

const running = new Set();
process.on('exit', () => running.forEach((child) => child.kill()));

export function start({ tool, root, env }, args) {
  const [program, ...first] = tool.command;
  const child = spawn(program, [...first, ...args], { cwd: root, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const began = performance.now();
  running.add(child);
  const result = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => {
    result.stdout += text;
    result.printedMs = performance.now() - began;
  });
  child.stderr.setEncoding('utf8').on('data', (text) => (result.stderr += text));
  const ended = once(child, 'close').then(([status, signal]) => {
    running.delete(child);
    return { ...result, status, signal, wallMs: performance.now() - began };
  });
  return { child, ended };
}

/** `printedMs` runs to the last byte on stdout, and `wallMs` to the exit. */
export async function run(workspace, args, { withMemory = false } = {}) {
  const { child, ended } = start(workspace, args);
  const peakOf = withMemory ? watchMemory(child.pid) : undefined;
  const result = await ended;
  const peakBytes = peakOf?.();
  if (result.status === 0) return { ...result, peakBytes };
  const cause = result.signal ?? `exit code ${result.status}`;
  const message = (result.stderr || result.stdout).slice(-KEPT_ERROR_LENGTH);
  throw new Error(`${workspace.tool.name} ${args.join(' ')} failed (${cause}): ${message}`);
}

/** Gives `work` a connected server, and stops it afterwards. */
export async function withServer({ tool, root, env }, work, args = tool.serve) {
  const [command, ...first] = tool.command;
  const transport = new StdioClientTransport({ command, args: [...first, ...args], cwd: root, env, stderr: 'ignore' });
  const client = new Client({ name: 'benchmark', version: '1.0.0' }, { versionNegotiation: { mode: 'legacy' } });
  const callersOf = async (symbol) => {
    const { content } = await client.callTool(tool.callersCall(symbol));
    return content.map(({ text }) => text).join('\n');
  };
  try {
    await client.connect(transport);
    return await work({
      pid: transport.pid,
      callersOf,
      call: (name, values) => client.callTool({ name, arguments: values }),
    });
  } finally {
    await client.close();
  }
}
