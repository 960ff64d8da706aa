/** Follows pi's events. Invariant: no handler throws, since pi would block the tool, and a turn is continued once at most. */
import type { HookSwitches } from '../../workspace/hook-switches.js';
import { actionAfter, actionBefore } from './actions.js';
import type { Handler, PiApi, PiContext, PiEvents, PiMessage } from './host.js';
import type { PiSession } from './session.js';

const FLAGS = {
  'lens-guard': 'Refuse git commit and git push while Sextant has blockers',
  'no-lens-context': "Keep Sextant's rules and findings out of the model's context",
};

function switchesOf(pi: PiApi): HookSwitches {
  const isSilent = pi.getFlag('no-lens-context') === true || process.env.PI_LENS_NO_CONTEXT_INJECTION === '1';
  return { ...(pi.getFlag('lens-guard') === true && { commit_guard: true }), ...(isSilent && { context: false }) };
}

function messageOf(content: string, display: boolean): PiMessage {
  return { customType: 'sextant', content, display };
}

export function followEvents(pi: PiApi, session: PiSession, ownTools: ReadonlySet<string>): void {
  let isContinuation = false;
  let hasSettleEvent = false;

  function on<Name extends keyof PiEvents>(name: Name, handler: Handler<Name>): void {
    pi.on(name, async (event, context) => {
      try {
        return await handler(event, context);
      } catch (error) {
        return session.warn(`Sextant did not check this ${name}: ${String(error)}`, context);
      }
    });
  }

  async function reasonToGoOn(context: PiContext): Promise<PiMessage | undefined> {
    const { deny } = await session.send({ kind: 'stop', isContinuation }, context);
    if (!deny || isContinuation) return undefined;
    isContinuation = true;
    return messageOf(`${session.takeUnsaid()}\n\n${deny}`.trim(), true);
  }

  for (const [name, description] of Object.entries(FLAGS))
    pi.registerFlag(name, { description, type: 'boolean', default: false });

  on('session_start', (_, context) => session.start(switchesOf(pi), context));
  // A move to another branch of the conversation loses what was read, as compaction does.
  for (const name of ['session_compact', 'session_tree'] as const)
    on(name, async (_, context) => {
      // The session's file keeps the turns that compaction has taken from the model.
      const transcript = name === 'session_compact' ? context.sessionManager.getSessionFile?.() : undefined;
      if (transcript) await session.send({ kind: 'compact', transcript }, context);
      await session.send({ kind: 'start', isEmptied: true }, context);
    });

  on('before_agent_start', async (_, context) => {
    isContinuation = false;
    await session.send({ kind: 'prompt' }, context);
    const unsaid = session.takeUnsaid();
    return unsaid ? { message: messageOf(unsaid, false) } : undefined;
  });

  on('tool_call', async (call, context) => {
    const action = actionBefore(call);
    const reason = action && (await session.send(action, context, call.toolCallId)).deny;
    return reason ? { block: true, reason } : undefined;
  });

  on('tool_result', async (result, context) => {
    const action = actionAfter(result, ownTools.has(result.toolName));
    if (action) await session.send(action, context, result.toolCallId);
    // What a script's calls bring waits for the result of the script, which the model sees.
    const text = result.parentToolCallId === undefined ? session.takeUnsaid() : '';
    if (!text) return undefined;
    return { content: [...result.content, { type: 'text', text }], structuredContent: result.structuredContent };
  });

  on('agent_before_settle', async ({ entries, outcome }, context) => {
    const message = outcome === 'completed' && (await reasonToGoOn(context));
    return message ? { entries: [...entries, { type: 'custom_message', ...message }], continue: true } : undefined;
  });

  // The last pi for Node 20 has no `agent_before_settle`. It shows by a `turn_end` without entries.
  on('turn_end', ({ entries }) => void (hasSettleEvent = entries !== undefined));
  on('agent_end', async ({ messages }, context) => {
    if (hasSettleEvent || messages.findLast(({ role }) => role === 'assistant')?.stopReason !== 'stop') return;
    const message = await reasonToGoOn(context);
    if (message) pi.sendMessage(message, { deliverAs: 'followUp', triggerTurn: true });
  });
}
