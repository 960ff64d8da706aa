/** Where each client keeps its hooks, and which of its events Sextant takes. */
import { InputError } from '../../../workspace/input-error.js';
import { CLAUDE_CODE_TOOLS } from '../../hooks/clients/claude-code.js';
import { CODEX_TOOLS } from '../../hooks/clients/codex.js';
import { CURSOR_TOOLS } from '../../hooks/clients/cursor.js';
import { GEMINI_TOOLS } from '../../hooks/clients/gemini.js';
import { FOLLOWED_TOOLS, type ToolTable } from '../../hooks/clients/tool-calls.js';
import type { Client, Scope, SettingsFiles } from '../client.js';
import { inFolder, JSON_WITH_MARK, PLAIN_JSON } from '../clients.js';
import type { KeyPath } from '../formats/format.js';
import { clientsNamed } from '../places.js';
import type { Shell } from './command.js';

export interface Subscription {
  readonly event: string;
  readonly matcher?: string;
  readonly seconds: number;
}

export interface HookTable {
  readonly subscriptions: readonly Subscription[];
  /** Cursor's form: each hook has its own matcher, and the file a `version`. In the other, a group of hooks has one. */
  readonly isFlat?: boolean;
  readonly countsMilliseconds?: boolean;
  readonly windowsShell: Shell;
  /** A setting that switches all hooks off, in their own file or in that of the servers. */
  readonly off?: { readonly key: KeyPath; readonly value: boolean; readonly isWithServers?: boolean };
}

export interface HookSetup extends Pick<SettingsFiles, 'user' | 'project' | 'dialect'> {
  /** Without one, the file loads an extension. */
  readonly table?: HookTable;
  /** What the user must still do before the client runs new or changed hooks. */
  readonly consent?: Partial<Record<Scope, string>>;
}

const SECONDS = { before: 15, after: 30, stop: 120 };
const FOLLOWED = `(${FOLLOWED_TOOLS.join('|')})`;

interface EventNames {
  readonly start: string;
  readonly prompt: string;
  readonly before: string;
  readonly after: string;
  readonly stop: string;
}

function subscriptions(
  names: EventNames,
  tools: ToolTable,
  mcpPrefix: string,
  ...more: Subscription[]
): Subscription[] {
  const own = Object.keys(tools).join('|');
  return [
    { event: names.start, seconds: SECONDS.before },
    { event: names.prompt, seconds: SECONDS.before },
    { event: names.before, matcher: `^(${own})$`, seconds: SECONDS.before },
    { event: names.after, matcher: `^(${own}|${mcpPrefix}${FOLLOWED})$`, seconds: SECONDS.after },
    { event: names.stop, seconds: SECONDS.stop },
    ...more,
  ];
}

const CLAUDE_EVENTS: EventNames = {
  start: 'SessionStart',
  prompt: 'UserPromptSubmit',
  before: 'PreToolUse',
  after: 'PostToolUse',
  stop: 'Stop',
};

const PRE_COMPACT: Subscription = { event: 'PreCompact', seconds: SECONDS.before };

export const CLAUDE_CODE_HOOKS: HookTable = {
  subscriptions: subscriptions(CLAUDE_EVENTS, CLAUDE_CODE_TOOLS, 'mcp__.+__', PRE_COMPACT),
  windowsShell: 'sh',
  off: { key: ['disableAllHooks'], value: true },
};

const CODEX_CONSENT = 'Open /hooks in Codex and trust them: it skips new and changed hooks until then.';

const SETUPS: Readonly<Record<string, HookSetup>> = {
  'claude-code': {
    user: inFolder('settings.json'),
    // The commands name paths of this machine, and this file is the one that is not committed.
    project: ['.claude/settings.local.json'],
    dialect: JSON_WITH_MARK,
    table: CLAUDE_CODE_HOOKS,
  },
  codex: {
    user: inFolder('hooks.json'),
    project: ['.codex/hooks.json'],
    dialect: PLAIN_JSON,
    table: {
      subscriptions: subscriptions(CLAUDE_EVENTS, CODEX_TOOLS, 'mcp__.+__', PRE_COMPACT),
      windowsShell: 'powershell',
      off: { key: ['features', 'hooks'], value: false, isWithServers: true },
    },
    consent: { user: CODEX_CONSENT, project: CODEX_CONSENT },
  },
  cursor: {
    user: inFolder('hooks.json'),
    project: ['.cursor/hooks.json'],
    table: {
      subscriptions: subscriptions(
        {
          start: 'sessionStart',
          prompt: 'beforeSubmitPrompt',
          before: 'preToolUse',
          after: 'postToolUse',
          stop: 'stop',
        },
        CURSOR_TOOLS,
        'MCP:',
        { event: 'preCompact', seconds: SECONDS.before },
      ),
      isFlat: true,
      windowsShell: 'powershell',
    },
    consent: { project: 'Cursor runs them only in a workspace that you trust.' },
  },
  gemini: {
    user: inFolder('settings.json'),
    project: ['.gemini/settings.json'],
    dialect: { ...PLAIN_JSON, comments: true },
    table: {
      subscriptions: subscriptions(
        { start: 'SessionStart', prompt: 'BeforeAgent', before: 'BeforeTool', after: 'AfterTool', stop: 'AfterAgent' },
        GEMINI_TOOLS,
        'mcp_.+_',
        { event: 'PreCompress', matcher: 'manual', seconds: SECONDS.before },
      ),
      countsMilliseconds: true,
      windowsShell: 'powershell',
      off: { key: ['hooksConfig', 'enabled'], value: false },
    },
    consent: { project: 'Gemini CLI runs them only in a folder that you trust.' },
  },
  pi: {
    user: (machine, folder) => [machine.join(folder, 'extensions', 'sextant.js')],
    project: ['.pi/extensions/sextant.js'],
    consent: { project: 'pi loads it only in a project that you trust.' },
  },
};

export const HOOKED_IDS = Object.keys(SETUPS).join(', ');

export interface Hooked {
  readonly client: Client;
  readonly setup: HookSetup;
}

export function hooked(client: Client): Hooked | undefined {
  const setup = SETUPS[client.id];
  return setup && { client, setup };
}

/** All that have hooks if no name is given. */
export function hookedNamed(names: readonly string[] | undefined): Hooked[] {
  const clients = clientsNamed(names);
  const other = names && clients.find((client) => !hooked(client));
  if (other) throw new InputError('invalid_argument', `Sextant has no hooks for ${other.title}; use ${HOOKED_IDS}.`);
  return clients.flatMap((client) => hooked(client) ?? []);
}
