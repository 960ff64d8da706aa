/** Each client's file with the other things that people keep in it. */
import { APPLICATIONS } from '../support/platform.js';

export const SAMPLES = {
  'claude-code': {
    user: '.claude.json',
    project: '.mcp.json',
    key: 'mcpServers',
    text: `{
  "numStartups": 41,
  "tipsHistory": {
    "shift-enter": 3
  },
  "firstStartTime": 1735689600000000000001,
  "projects": {
    "/srv/caf\\u00e9": {
      "allowedTools": [],
      "mcpServers": {},
      "lastCost": 0.10
    }
  }
}`,
  },
  codex: {
    user: '.codex/config.toml',
    project: '.codex/config.toml',
    key: 'mcp_servers',
    text: `# Mine – do not reorder
model = "large"
developer_instructions = """
[mcp_servers.sextant]
is only quoted here
"""

[mcp_servers.docs] # the handbook
command = 'C:\\tools\\docs.exe'
args = [
  "--port", "4000", # fixed
]

[mcp_servers.docs.env]
TOKEN = "secret"

[projects."/srv/shop"]
trust_level = "trusted"
`,
  },
  cursor: {
    user: '.cursor/mcp.json',
    project: '.cursor/mcp.json',
    key: 'mcpServers',
    text: '{\n  "mcpServers": {}\n}\n',
  },
  gemini: {
    user: '.gemini/settings.json',
    project: '.gemini/settings.json',
    key: 'mcpServers',
    text: `{
    // Set by /theme
    "ui": { "theme": "Dracula" },
    "mcpServers": {
        "docs": { "httpUrl": "https://docs.example/mcp" } // the handbook
        /* "old": { "command": "old" } */
    }
}
`,
  },
  vscode: {
    user: `${APPLICATIONS}/Code/User/mcp.json`,
    project: '.vscode/mcp.json',
    key: 'servers',
    text: `{
\t"servers": {
\t\t// Needs the VPN
\t\t"docs": {
\t\t\t"type": "http",
\t\t\t"url": "https://docs.example/mcp",
\t\t},
\t},
\t"inputs": [],
}`,
  },
  windsurf: { user: '.codeium/windsurf/mcp_config.json', project: undefined, key: 'mcpServers', text: '' },
  opencode: {
    user: '.config/opencode/opencode.jsonc',
    project: 'opencode.jsonc',
    key: 'mcp',
    text: `{
  "$schema": "https://opencode.ai/config.json",
  "mcp": {
    // None yet
  },
}
`,
  },
  'claude-desktop': {
    user: `${APPLICATIONS}/Claude/claude_desktop_config.json`,
    project: undefined,
    key: 'mcpServers',
    text: '{"globalShortcut":"","mcpServers":{"files":{"command":"npx","args":["-y","files","/srv/Ünï"]}}}',
  },
  pi: { user: '.pi/agent/mcp.json', project: '.pi/mcp.json', key: 'mcpServers', text: '{\n}\n' },
};

export const ALL = Object.keys(SAMPLES).join();

export function sampleFiles(scope: 'user' | 'project', save = (text: string): string | Buffer => text) {
  return Object.fromEntries(
    Object.values(SAMPLES).flatMap((sample) => (sample[scope] ? [[sample[scope], save(sample.text)]] : [])),
  );
}
