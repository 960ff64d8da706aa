import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLIENTS } from '../../src/surfaces/install/clients.js';
import { localEntryOf } from '../../src/surfaces/install/entry.js';
import { lastingNameOf } from '../../src/surfaces/install/installation.js';
import { Machine } from '../../src/surfaces/install/machine.js';
import { pathsOf, USER } from '../../src/surfaces/install/places.js';
import { makeLink } from '../support/platform.js';
import { temporaryFolder } from '../support/txtar.js';
import { put } from './home.js';

function userFiles(platform: NodeJS.Platform, home: string, env = {}, folders: string[] = []) {
  const machine = new Machine({ platform, home, env, isFolder: (path) => folders.includes(path) });
  return Object.fromEntries(
    CLIENTS.map((client) => [client.id, pathsOf(client, client.files.servers, USER, machine)[0]]),
  );
}

test("the user's files on macOS", () => {
  expect(userFiles('darwin', '/Users/me', { XDG_CONFIG_HOME: 'relative' })).toEqual({
    'claude-code': '/Users/me/.claude.json',
    codex: '/Users/me/.codex/config.toml',
    cursor: '/Users/me/.cursor/mcp.json',
    gemini: '/Users/me/.gemini/settings.json',
    vscode: '/Users/me/Library/Application Support/Code/User/mcp.json',
    windsurf: '/Users/me/.codeium/windsurf/mcp_config.json',
    opencode: '/Users/me/.config/opencode/opencode.json',
    'claude-desktop': '/Users/me/Library/Application Support/Claude/claude_desktop_config.json',
    pi: '/Users/me/.pi/agent/mcp.json',
  });
});

test("the user's files on Windows", () => {
  expect(userFiles('win32', 'C:\\Users\\me', { APPDATA: 'D:\\Roaming' })).toEqual({
    'claude-code': 'C:\\Users\\me\\.claude.json',
    codex: 'C:\\Users\\me\\.codex\\config.toml',
    cursor: 'C:\\Users\\me\\.cursor\\mcp.json',
    gemini: 'C:\\Users\\me\\.gemini\\settings.json',
    vscode: 'D:\\Roaming\\Code\\User\\mcp.json',
    windsurf: 'C:\\Users\\me\\.codeium\\windsurf\\mcp_config.json',
    opencode: 'C:\\Users\\me\\.config\\opencode\\opencode.json',
    'claude-desktop': 'D:\\Roaming\\Claude\\claude_desktop_config.json',
    pi: 'C:\\Users\\me\\.pi\\agent\\mcp.json',
  });
  const packaged = 'C:\\Users\\me\\AppData\\Local\\Packages\\Claude_pzs8sxrjxfjjc\\LocalCache\\Roaming\\Claude';
  const insiders = 'C:\\Users\\me\\AppData\\Roaming\\Code - Insiders\\User';
  expect(userFiles('win32', 'C:\\Users\\me', {}, [packaged, insiders])).toMatchObject({
    'claude-desktop': `${packaged}\\claude_desktop_config.json`,
    vscode: `${insiders}\\mcp.json`,
  });
});

test("the user's files where variables have moved them", () => {
  const env = { XDG_CONFIG_HOME: '/x', GEMINI_CLI_HOME: '/g', PI_CODING_AGENT_DIR: '~/pi', CODEX_HOME: '' };
  expect(userFiles('linux', '/home/me', env)).toMatchObject({
    codex: '/home/me/.codex/config.toml',
    gemini: '/g/.gemini/settings.json',
    vscode: '/x/Code/User/mcp.json',
    opencode: '/x/opencode/opencode.json',
    pi: '/home/me/pi/mcp.json',
  });
});

test.each([
  [['C:\\nodejs\\node.exe', 'C:\\npm\\sextant\\dist\\cli.cjs', 'mcp', '--typed'], ['--typed']],
  [['cmd', '/c', 'sextant.cmd', 'mcp'], []],
  [
    ['npx', '-p', 'sextant', 'sextant', '--root', 'mcp', 'mcp'],
    ['--root', 'mcp'],
  ],
  [['star-charts', 'mcp', '--root', '/srv/sextant'], undefined],
])('the flags of %j', ([command, ...args], flags) => {
  expect(localEntryOf({ command, args })?.flags).toEqual(flags);
});

test("Homebrew's Node is named by the link that survives an upgrade, if there is one", () => {
  const brew = temporaryFolder();
  const node = join(brew, 'Cellar/node@22/22.1.0/bin/node');
  put(brew, { 'Cellar/node@22/22.1.0/bin/node': '', 'opt/other': '' });
  expect(lastingNameOf(node)).toBe(node);
  makeLink('../Cellar/node@22/22.1.0', join(brew, 'opt/node@22'));
  expect(lastingNameOf(node)).toBe(join(brew, 'opt/node@22/bin/node'));
});
