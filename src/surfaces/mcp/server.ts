/** One MCP server, for either protocol era and any transport. It is cheap to make: the SDK makes one for each probe. */
import { McpServer, type Tool as ListedTool } from '@modelcontextprotocol/server';
import { describeTool } from '../../app/tool-description.js';
import type { ToolDescription } from '../../app/types.js';
import { VERSION } from '../../app/version.js';
import { instructionsFor } from './instructions.js';
import { callTool, type ServerSettings } from './tool-calls.js';

function listed({ name, title, description, inputSchema, readOnly }: ToolDescription): ListedTool {
  return {
    name,
    title,
    description,
    inputSchema: inputSchema as unknown as ListedTool['inputSchema'],
    annotations: { readOnlyHint: readOnly, destructiveHint: false, idempotentHint: readOnly, openWorldHint: false },
  };
}

/** `onClientReady` runs when a client shows that it will stay, which one that only probes the version does not. */
export function createServer(settings: ServerSettings, onClientReady: () => void): McpServer {
  const mcp = new McpServer(
    { name: 'sextant', version: VERSION },
    { instructions: instructionsFor(settings.toolsets) },
  );
  // Not `registerTool`: it would check arguments itself, and answer a mistake with a dump of the validator's issues.
  const { server } = mcp;
  server.registerCapabilities({ tools: { listChanged: false } });
  server.oninitialized = onClientReady;
  server.setRequestHandler('tools/list', () => {
    onClientReady();
    return { tools: settings.toolsets.flatMap(({ tools }) => tools.map(describeTool).map(listed)) };
  });
  server.setRequestHandler('tools/call', async ({ params }, context) =>
    server.projectCallToolResult(await callTool(settings, params, context), undefined),
  );
  return mcp;
}
