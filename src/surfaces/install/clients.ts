/** The clients that Sextant can be installed in. docs/install.md says how far each row has been tried. */
import type { Client, RemoteShape } from './client.js';
import { JSONC } from './formats/jsonc.js';
import { TOML } from './formats/toml.js';

const MCP_SERVERS = { format: JSONC, key: ['mcpServers'] };
export const PLAIN_JSON = { comments: false, trailingCommas: false, byteOrderMark: false };
export const JSON_WITH_MARK = { ...PLAIN_JSON, byteOrderMark: true };
const WORKSPACE_FOLDER = { variable: '${workspaceFolder}' };
// Above the 45 seconds for which a call waits for the index.
const CALL_LIMIT_SECONDS = 60;

/** What decides where the index, the records, trust and the list of repositories are. */
const FOLDER_VARIABLES = [
  'SEXTANT_CACHE_DIR',
  'SEXTANT_CONFIG_DIR',
  'SEXTANT_DATA_DIR',
  'XDG_CACHE_HOME',
  'XDG_CONFIG_HOME',
  'XDG_DATA_HOME',
];

export function inFolder(...names: string[]): Client['files']['servers']['user'] {
  return (machine, folder) => names.map((name) => machine.join(folder, name));
}

/** `template` is how the client spells a variable that is called NAME. */
function headersWith(template: string): RemoteShape['sending'] {
  const spelled = (variable: string): string => template.replace('NAME', variable);
  return (key, headers) => ({
    headers: {
      Authorization: `Bearer ${spelled(key)}`,
      ...Object.fromEntries(Object.entries(headers).map(([header, variable]) => [header, spelled(variable)])),
    },
  });
}

export const CLIENTS: readonly Client[] = [
  {
    id: 'claude-code',
    title: 'Claude Code',
    aliases: ['claude'],
    folder: (machine) => machine.named('CLAUDE_CONFIG_DIR') ?? machine.home('.claude'),
    programs: ['claude'],
    files: {
      servers: {
        ...MCP_SERVERS,
        user: (machine) => [machine.join(machine.named('CLAUDE_CONFIG_DIR') ?? machine.home(), '.claude.json')],
        project: ['.mcp.json'],
        dialect: JSON_WITH_MARK,
      },
    },
    entries: {
      team: 'bridge',
      // This loads all of a server's tools, which suits `checks` too, since hooks refer to them. With more toolsets,
      // the server's own mark on each core tool does the job.
      local: {
        type: 'stdio',
        tuning: (toolsets) => ({ alwaysLoad: toolsets.every((name) => name === 'checks') || undefined }),
      },
    },
    perProject: {
      key: (root) => ['projects', process.platform === 'win32' ? root.replaceAll('\\', '/') : root, 'mcpServers'],
      removal: 'claude mcp remove sextant --scope local',
    },
    consent: { project: 'Approve the server when Claude Code asks.' },
  },
  {
    id: 'codex',
    title: 'Codex',
    folder: (machine) => machine.named('CODEX_HOME') ?? machine.home('.codex'),
    programs: ['codex'],
    files: {
      servers: { format: TOML, key: ['mcp_servers'], user: inFolder('config.toml'), project: ['.codex/config.toml'] },
    },
    entries: {
      team: { sending: (key, headers) => ({ bearer_token_env_var: key, env_http_headers: headers }) },
      local: {
        tuning: () => ({
          // Codex passes on only the variables that are named.
          env_vars: FOLDER_VARIABLES,
          startup_timeout_sec: 30,
          tool_timeout_sec: CALL_LIMIT_SECONDS,
          omit_tools_from: ['deferred'],
        }),
      },
    },
    consent: { project: 'Codex reads this file only in a project that you trust.' },
  },
  {
    id: 'cursor',
    title: 'Cursor',
    folder: (machine) => machine.home('.cursor'),
    programs: ['cursor', 'cursor-agent'],
    files: { servers: { ...MCP_SERVERS, user: inFolder('mcp.json'), project: ['.cursor/mcp.json'] } },
    entries: {
      team: { sending: headersWith('${env:NAME}') },
      local: { type: 'stdio' },
    },
    root: { user: WORKSPACE_FOLDER, project: WORKSPACE_FOLDER },
  },
  {
    id: 'gemini',
    title: 'Gemini CLI',
    aliases: ['gemini-cli'],
    folder: (machine) => machine.join(machine.named('GEMINI_CLI_HOME') ?? machine.home(), '.gemini'),
    programs: ['gemini'],
    files: {
      servers: {
        ...MCP_SERVERS,
        user: inFolder('settings.json'),
        project: ['.gemini/settings.json'],
        dialect: { ...PLAIN_JSON, comments: true },
      },
    },
    entries: {
      team: { urlKey: 'httpUrl', sending: headersWith('${NAME}') },
      local: {},
    },
    consent: {
      user: 'Gemini CLI starts servers only in a folder that you trust.',
      project: 'Gemini CLI starts servers only in a folder that you trust.',
    },
  },
  {
    id: 'vscode',
    title: 'VS Code',
    aliases: ['code', 'vs-code'],
    folder(machine) {
      const stable = machine.application('Code', 'User');
      return machine.firstFolder(stable, machine.application('Code - Insiders', 'User')) ?? stable;
    },
    programs: ['code'],
    files: { servers: { format: JSONC, key: ['servers'], user: inFolder('mcp.json'), project: ['.vscode/mcp.json'] } },
    entries: {
      team: { type: 'http', sending: headersWith('${env:NAME}') },
      local: { type: 'stdio' },
    },
    // In the user's file the variable may not resolve, and then the server is not started at all.
    root: { user: 'none', project: WORKSPACE_FOLDER },
  },
  {
    id: 'windsurf',
    title: 'Windsurf',
    folder: (machine) => machine.home('.codeium', 'windsurf'),
    programs: ['windsurf'],
    files: { servers: { ...MCP_SERVERS, user: inFolder('mcp_config.json'), project: [] } },
    entries: {
      team: { urlKey: 'serverUrl', sending: headersWith('${env:NAME}') },
      local: {},
    },
    root: { user: 'none' },
  },
  {
    id: 'opencode',
    title: 'OpenCode',
    folder: (machine) => machine.xdg('opencode'),
    programs: ['opencode'],
    files: {
      servers: {
        format: JSONC,
        key: ['mcp'],
        user: inFolder('opencode.json', 'opencode.jsonc'),
        project: ['opencode.json', 'opencode.jsonc', '.opencode/opencode.json', '.opencode/opencode.jsonc'],
      },
    },
    entries: {
      team: { type: 'remote', sending: headersWith('{env:NAME}') },
      local: {
        type: 'local',
        isOneArray: true,
        envKey: 'environment',
        tuning: () => ({ timeout: CALL_LIMIT_SECONDS * 1000 }),
      },
    },
  },
  {
    id: 'claude-desktop',
    title: 'Claude Desktop',
    folder: (machine) =>
      machine.firstFolder(machine.packaged('Claude_pzs8sxrjxfjjc', 'Claude')) ?? machine.application('Claude'),
    programs: [],
    files: {
      servers: { ...MCP_SERVERS, user: inFolder('claude_desktop_config.json'), project: [], dialect: PLAIN_JSON },
    },
    entries: { local: {} },
    root: { user: 'none' },
  },
  {
    id: 'pi',
    title: 'pi',
    folder: (machine) => machine.named('PI_CODING_AGENT_DIR') ?? machine.home('.pi', 'agent'),
    // Other programs go by that name too.
    programs: [],
    files: {
      servers: { ...MCP_SERVERS, user: inFolder('mcp.json'), project: ['.pi/mcp.json'], dialect: JSON_WITH_MARK },
    },
    entries: {
      team: { sending: headersWith('${NAME}') },
      local: { tuning: () => ({ exposure: 'direct' }) },
    },
    consent: { project: 'pi reads this file only in a project that you trust.' },
  },
];
