/** One server of the official SDK, for either protocol era and any transport. The SDK makes one for each probe. */
import { McpServer, type Result, type ServerContext } from '@modelcontextprotocol/server';
import { instructionsFor } from './instructions.js';
import { CAPABILITIES, methodsOf, SERVER_INFO, type Methods } from './methods.js';
import { clientNamedIn, type JsonObject, type McpRequest } from './request.js';
import type { ServerSettings } from './tool-calls.js';

function requestOf(params: JsonObject | undefined, { mcpReq }: ServerContext, client: string | undefined): McpRequest {
  const controller = new AbortController();
  if (mcpReq.signal.aborted) controller.abort();
  mcpReq.signal.addEventListener('abort', () => controller.abort());
  return {
    params: { ...params, _meta: mcpReq._meta },
    client: client ?? clientNamedIn({ _meta: mcpReq.envelope }),
    controller,
    notify: (method, values) => mcpReq.notify({ method, params: values }),
  };
}

export function createServer(settings: ServerSettings, onClientReady: () => void): McpServer {
  const mcp = new McpServer(SERVER_INFO, { instructions: instructionsFor(settings.toolsets, settings.isOfTeam) });
  // Not `registerTool`: it would check arguments itself, and answer a mistake with a dump of the validator's issues.
  const { server } = mcp;
  server.registerCapabilities(CAPABILITIES);
  server.oninitialized = onClientReady;
  const handle = server.setRequestHandler.bind(server) as (
    method: keyof Methods,
    handler: (request: { params?: JsonObject }, context: ServerContext) => Result | Promise<Result>,
  ) => void;
  for (const [method, answer] of Object.entries(methodsOf(settings, onClientReady)))
    handle(method as keyof Methods, ({ params }, context) =>
      answer(requestOf(params, context, server.getClientVersion()?.name)),
    );
  return mcp;
}
