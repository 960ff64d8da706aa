/** What the server says of itself and the requests that it answers, whichever session carries them. */
import type { Tool as ListedTool, Result } from '@modelcontextprotocol/server';
import { describeTool } from '../../app/tools/tool-description.js';
import type { ToolDescription } from '../../app/types.js';
import { VERSION } from '../../app/version.js';
import { isObject } from '../../workspace/strings/json.js';
import { InvalidParamsError, type McpRequest } from './request.js';
import { callTool, type ServerSettings } from './tool-calls.js';

export const SERVER_INFO = { name: 'sextant', version: VERSION };
export const CAPABILITIES = { tools: { listChanged: false }, prompts: { listChanged: false } };

type MethodName = 'tools/list' | 'tools/call' | 'prompts/list' | 'prompts/get';
export type Methods = Readonly<Record<MethodName, (request: McpRequest) => Result | Promise<Result>>>;

// Claude Code otherwise shows a model only a tool's name, until the model searches for it.
const NEVER_DEFERRED = { 'anthropic/alwaysLoad': true };

function listed(tool: ToolDescription): ListedTool {
  const { name, toolset, title, description, inputSchema, readOnly, destructive = false } = tool;
  return {
    name,
    title,
    description,
    inputSchema: inputSchema as unknown as ListedTool['inputSchema'],
    annotations: {
      readOnlyHint: readOnly,
      destructiveHint: destructive,
      idempotentHint: readOnly,
      openWorldHint: false,
    },
    ...(toolset === 'core' && { _meta: NEVER_DEFERRED }),
  };
}

/** `onClientReady` runs when a client shows that it will stay, which one that only probes the version does not. */
export function methodsOf(settings: ServerSettings, onClientReady: () => void): Methods {
  return {
    'tools/list'() {
      onClientReady();
      return { tools: settings.toolsets.flatMap(({ tools }) => tools.map(describeTool).map(listed)) };
    },
    'tools/call'(request) {
      const { name, arguments: args } = request.params;
      if (typeof name !== 'string' || (args !== undefined && !isObject(args)))
        throw new InvalidParamsError('tools/call takes a name, and arguments as an object.');
      return callTool(settings, { name, arguments: args }, request);
    },
    'prompts/list': async () => (await import('./prompts.js')).listPrompts(settings.toolsets),
    'prompts/get': async ({ params }) => (await import('./prompts.js')).getPrompt(settings.toolsets, params),
  };
}
