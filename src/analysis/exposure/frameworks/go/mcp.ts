/** The official SDK and mark3labs/mcp-go. */
import { fieldOf, textOf, UNKNOWN_PART, type Operand } from '../../evaluation/values.js';
import { each, root, type Call, type Framework, type Meaning } from '../../framework.js';
import { concatenate, type Router, type RouterType } from '../../routers.js';

const OFFICIAL = 'modelcontextprotocol/go-sdk/mcp';
const COMMUNITY = 'mark3labs/mcp-go';

function addTool(server: Router, { at }: Call, [tool, ...handlers]: readonly (Operand | undefined)[]): void {
  server.add({ at, name: textOf(fieldOf(tool, 'Name'), UNKNOWN_PART), handlers: handlers.flatMap((one) => one ?? []) });
}

const SERVER: RouterType = {
  framework: 'mcp-go',
  kind: 'mcp',
  join: concatenate,
  methods: {
    AddTool: (server, call) => addTool(server, call, call.args),
    AddTools: (server, call) => {
      for (const pair of call.args) addTool(server, call, [fieldOf(pair, 'Tool'), fieldOf(pair, 'Handler')]);
    },
  },
};

const newTool: Meaning = ({ args: [name] }) => name && { kind: 'record', fields: new Map([['Name', name]]) };

export const mcp: Framework = {
  imports: /^github\.com\/(?:modelcontextprotocol\/go-sdk\/mcp|mark3labs\/mcp-go\/server)$/,
  words: /\.AddTools?[([]|\.New(?:MCP)?Server\(/,
  routers: [SERVER],
  functions: {
    ...each([`${OFFICIAL}.NewServer`, `${COMMUNITY}/server.NewMCPServer`], root(SERVER)),
    ...each([`${COMMUNITY}/mcp.NewTool`, `${COMMUNITY}/mcp.NewToolWithRawSchema`], newTool),
    [`${OFFICIAL}.AddTool`]: (call) => addTool(root(SERVER)(call), call, call.args.slice(1)),
  },
  types: each([`${OFFICIAL}.Server`, `${COMMUNITY}/server.MCPServer`], root(SERVER)),
};
