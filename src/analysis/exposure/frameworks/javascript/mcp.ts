import { textOf, UNKNOWN_PART } from '../../evaluation/values.js';
import { each, root, type Framework } from '../../framework.js';
import { concatenate, type Method, type RouterType } from '../../routers.js';

const SERVER: RouterType = {
  framework: 'mcp-sdk',
  kind: 'mcp',
  join: concatenate,
  methods: {
    ...each<Method>(['tool', 'registerTool'], (server, { args: [name, ...rest], at }) => {
      server.add({ at, name: textOf(name), handlers: rest.slice(-1) });
    }),
    setRequestHandler: (server, { args: [request, ...rest], at }) => {
      // One handler for all tools, which tells them apart itself.
      if (request && /CallTool|tools\/call/.test(request.source.textOf(request.term)))
        server.add({ at, name: UNKNOWN_PART, handlers: rest.slice(-1) });
    },
  },
};

const CLASSES = ['mcp.McpServer', 'mcp.Server'];

export const mcp: Framework = {
  imports: /^@modelcontextprotocol\/(?:sdk\/)?server/,
  words: /\.(?:tool|registerTool|setRequestHandler)\s*[(<]|Server\(/,
  routers: [SERVER],
  functions: each(CLASSES, root(SERVER)),
  types: each(CLASSES, root(SERVER)),
};
