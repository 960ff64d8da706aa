/** Plays pi, as its docs/extensions.md describes it, with built-in tools that really read and write. */
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CHECKOUT } from '../surfaces/built.js';

/** `old` is pi 0.74, without `agent_before_settle` and `defaultActive`. `bare` also cannot switch tools. */
type Version = 'current' | 'old' | 'bare';

export async function startPi(cwd: string, { version = 'current' as Version, flags = [] as string[] } = {}) {
  const [handlers, tools, commands, known] = [new Map(), new Map(), new Map(), new Set()];
  const id = randomUUID();
  const seen = { notices: [] as string[], status: undefined as string | undefined, active: ['read', 'edit', 'bash'] };
  const queued: string[] = [];
  const context = {
    cwd,
    sessionManager: { getSessionId: () => id },
    ui: { notify: (text) => seen.notices.push(text), setStatus: (_key, text) => (seen.status = text) },
  };
  const { default: extension } = await import(pathToFileURL(join(CHECKOUT, 'dist', 'pi-extension.js')).href);
  await extension({
    on: (name, handler) => handlers.set(name, [...(handlers.get(name) ?? []), handler]),
    registerTool(tool) {
      tools.set(tool.name, tool);
      if (version !== 'current' || tool.defaultActive !== false) seen.active.push(tool.name);
    },
    registerCommand: (name, command) => commands.set(name, command),
    registerFlag: (name) => known.add(name),
    getFlag: (name) => (known.has(name) ? flags.includes(name) : undefined),
    sendMessage: ({ content }) => queued.push(content),
    ...(version !== 'bare' && {
      getActiveTools: () => [...seen.active],
      setActiveTools: (names) => (seen.active = names),
    }),
  });

  async function emit(type: string, event = {}) {
    let result;
    for (const handler of handlers.get(type) ?? []) result = (await handler({ type, ...event }, context)) ?? result;
    return result;
  }

  async function execute(name: string, input, toolCallId: string) {
    const file = resolve(cwd, input.path?.replace(/^@/, '') ?? '');
    if (name === 'read') return [{ type: 'text', text: readFileSync(file, 'utf8') }];
    if (name === 'edit') {
      const apply = (text, { oldText, newText }) => text.replace(oldText, newText);
      writeFileSync(file, input.edits.reduce(apply, readFileSync(file, 'utf8')));
    }
    if (!tools.has(name)) return [{ type: 'text', text: 'done' }];
    return (await tools.get(name).execute(toolCallId, input, undefined, undefined, context)).content;
  }

  await emit('session_start', { reason: 'startup' });
  return {
    seen,
    context,
    emit,
    /** What is added to the user's message. */
    prompt: async () => (await emit('before_agent_start', { prompt: 'Go.' }))?.message.content,
    /** What the model gets back. `more` is what else pi says of the call and its result. */
    async call(toolName: string, input = {}, more = {}): Promise<string> {
      if (!seen.active.includes(toolName)) return `failed: Tool ${toolName} not found`;
      const call = { toolName, input, toolCallId: randomUUID(), ...more };
      const verdict = await emit('tool_call', call);
      if (verdict?.block) return `blocked: ${verdict.reason}`;
      const result = await execute(toolName, input, call.toolCallId).then(
        (content) => ({ content, isError: false }),
        (error) => ({ content: [{ type: 'text', text: `failed: ${error.message}` }], isError: true }),
      );
      const { content } = { ...result, ...(await emit('tool_result', { ...call, ...result })) };
      return content.map(({ text }) => text).join('\n');
    },
    /** The model has finished. Returns the message with which it is sent back to work, if it is. */
    async stop(outcome = 'completed'): Promise<string | undefined> {
      await emit('turn_end', version === 'current' ? { entries: [] } : {});
      await emit('agent_end', {
        messages: [{ role: 'assistant', stopReason: outcome === 'completed' ? 'stop' : outcome }],
      });
      if (queued.length > 0 || version !== 'current') return queued.shift();
      const boundary = await emit('agent_before_settle', { entries: [], continue: false, outcome });
      return boundary?.continue ? boundary.entries.at(-1).content : undefined;
    },
    async command(name: string, words = '') {
      await commands.get(name).handler(words, context);
      return seen.notices.at(-1);
    },
  };
}
