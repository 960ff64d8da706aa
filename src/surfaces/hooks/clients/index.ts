/** Picks the client that a hook's payload is from. */
import type { HookClient, Payload } from '../hook-client.js';
import { claudeCode } from './claude-code.js';
import { codex } from './codex.js';
import { cursor } from './cursor.js';
import { gemini } from './gemini.js';
import { neutral } from './neutral.js';

const CLIENTS = new Map<string, HookClient>([
  ['claude-code', claudeCode],
  ['codex', codex],
  ['cursor', cursor],
  ['gemini', gemini],
  ['sextant', neutral],
]);

export const HOOK_CLIENT_NAMES: readonly string[] = [...CLIENTS.keys()];

const SILENT: HookClient = { read: () => undefined, write: () => '' };

/** The variable alone is no proof: Claude Code inherits it when Cursor starts it. */
function isFromCursor(payload: Payload, env: NodeJS.ProcessEnv): boolean {
  return (
    'cursor_version' in payload || 'conversation_id' in payload || (!!env.CURSOR_VERSION && 'loop_count' in payload)
  );
}

/** VS Code and Copilot's command line spell keys in camel case, or add the time and have no permission mode. */
function isFromCopilot(payload: Payload): boolean {
  return (
    'sessionId' in payload || 'hookEventName' in payload || ('timestamp' in payload && !('permission_mode' in payload))
  );
}

/**
 * Undefined for a name that is no client's. Without a name it is Claude Code. Other clients run Claude Code's hook
 * files too, beside their own and with no limit on stops, so there they get no answer.
 */
export function hookClientFor(
  name: string | undefined,
  payload: Payload,
  env: NodeJS.ProcessEnv,
): HookClient | undefined {
  const client = CLIENTS.get(name ?? 'claude-code');
  return client === claudeCode && (isFromCursor(payload, env) || isFromCopilot(payload)) ? SILENT : client;
}
