import { textOf, valueOf, type Operand } from '../../evaluation/values.js';
import { argument, each, mountGiven, root, type Call, type Framework } from '../../framework.js';
import type { Router, RouterType } from '../../routers.js';
import { decorator, guardsAround, nameOf } from './views.js';

function addTool(server: Router, { at }: Call, tool: Operand, name: Operand | undefined): void {
  server.add({ at, name: textOf(name) || nameOf(tool), handlers: [tool], guards: guardsAround(tool) });
}

const SERVER: RouterType = {
  framework: 'fastmcp',
  kind: 'mcp',
  join: (prefix, name) => (prefix === '' ? name : `${prefix}_${name}`),
  methods: {
    tool: (server, call) => {
      const [first] = call.args;
      if (first && valueOf(first).kind === 'function') return addTool(server, call, first, call.named.get('name'));
      return decorator((tool) => addTool(server, call, tool, argument(call, 0, 'name')));
    },
    add_tool: (server, call) => call.args[0] && addTool(server, call, call.args[0], argument(call, 1, 'name')),
    mount: (server, call) => {
      const prefix = textOf(call.named.get('namespace') ?? argument(call, 1, 'prefix'));
      mountGiven(server, call, argument(call, 0, 'server'), { prefix });
    },
  },
};

const CLASSES = [
  'fastmcp.FastMCP',
  'mcp.server.FastMCP',
  'mcp.server.fastmcp.FastMCP',
  'mcp.server.mcpserver.MCPServer',
];

export const fastmcp: Framework = {
  imports: /^(?:fastmcp|mcp\.server)(?:\.|$)/,
  words: /\b(?:FastMCP|MCPServer)\(|\.(?:tool|add_tool)\b/,
  routers: [SERVER],
  functions: each(CLASSES, root(SERVER)),
  types: each(CLASSES, root(SERVER)),
};
