/** Sextant's tools as pi's own, which keeps their names free of a prefix and lets the situational ones wait. */
import { selectToolsets } from '../../app/tools/catalog.js';
import { describeTool } from '../../app/tools/tool-description.js';
import type { ToolDescription } from '../../app/types.js';
import { askTool } from './ask-tool.js';
import type { PiApi, PiTool } from './host.js';

const LOADER = 'pi_lens_activate_tools';
// Beside `core`: what the hooks' messages name, and what pi-lens keeps active.
const ALWAYS_ACTIVE = new Set([
  'diagnostics',
  'lens_diagnostics',
  'lsp_diagnostics',
  'symbol_search',
  'module_report',
  'read_enclosing',
  'project_report',
]);
// pi has its own, and a tool named `grep` would replace that.
const LEFT_TO_PI = new Set(['grep', 'glob', 'read_file_by_lines']);

function said(text: string): Awaited<ReturnType<PiTool['execute']>> {
  return { content: [{ type: 'text', text }], details: {} };
}

function piToolOf(tool: ToolDescription, defaultActive: boolean): PiTool {
  const { name, title, description, inputSchema, readOnly, destructive = false } = tool;
  return {
    name,
    label: title,
    description,
    parameters: inputSchema,
    defaultActive,
    annotations: { readOnlyHint: readOnly, destructiveHint: destructive, openWorldHint: false },
    execute: async (_id, args, signal, _onUpdate, context) => said((await askTool(name, args, context, signal)).text),
  };
}

type Loading = Required<Pick<PiApi, 'getActiveTools' | 'setActiveTools'>>;

function canLoadTools(pi: PiApi): pi is PiApi & Loading {
  return typeof pi.getActiveTools === 'function' && typeof pi.setActiveTools === 'function';
}

function registerLoader(pi: PiApi & Loading, situational: readonly string[]): void {
  let when = 'Available starting next turn.';
  pi.on('session_start', () => {
    // An older pi ignores `defaultActive`. If only some are active, that was the user's or the model's choice.
    const active = pi.getActiveTools();
    if (!situational.every((name) => active.includes(name))) return;
    pi.setActiveTools(active.filter((name) => !situational.includes(name)));
    when = "Available starting next turn, which in an older pi begins with the user's next message.";
  });
  pi.registerTool({
    name: LOADER,
    label: 'Activate tools',
    description: "Activate more of Sextant's tools, by name. They can be called from your next turn, not in this one.",
    parameters: {
      type: 'object',
      properties: { tools: { type: 'array', items: { type: 'string', enum: situational } } },
      required: ['tools'],
    },
    // pi has checked the arguments against the schema.
    execute(_id, args) {
      const names = [...new Set(args.tools as string[])];
      if (names.length === 0) return Promise.reject(new Error(`${LOADER} needs one of: ${situational.join(', ')}.`));
      pi.setActiveTools([...new Set([...pi.getActiveTools(), ...names])]);
      return Promise.resolve(said(`Activated ${names.join(', ')}. ${when}`));
    },
  });
}

/** Returns their names. */
export function registerTools(pi: PiApi): Set<string> {
  const tools = selectToolsets(['all', 'pi-lens'])
    .flatMap((toolset) => toolset.tools)
    .filter(({ name }) => !LEFT_TO_PI.has(name) && !name.startsWith('pilens_'));
  const situational = tools.flatMap(({ name, toolset }) => (toolset === 'core' || ALWAYS_ACTIVE.has(name) ? [] : name));
  for (const tool of tools)
    pi.registerTool(piToolOf(describeTool(tool), !canLoadTools(pi) || !situational.includes(tool.name)));
  if (canLoadTools(pi)) registerLoader(pi, situational);
  return new Set(tools.map(({ name }) => name));
}
