/** What the clients' replies share. Invariant: none says "allow", which would skip the user's permission prompt. */
import type { HookReply } from '../../../app/hooks/events.js';
import type { Payload } from '../hook-client.js';

const CUT = '\n[Cut to fit this client. `diagnostics` lists all findings.]';

// It opens every reason to go on, which some clients submit as if it were the user's prompt.
const FOLLOW_UP_MARK = '[Sextant, automatic]';

/** Limits count UTF-8 bytes, which are never fewer than the characters that some clients count. */
export function fitted(limit: number, ...parts: (string | undefined)[]): string | undefined {
  const text = parts.filter(Boolean).join('\n\n');
  if (Buffer.byteLength(text) <= limit) return text || undefined;
  const head = Buffer.from(text).toString('utf8', 0, limit - CUT.length);
  const lineEnd = head.lastIndexOf('\n');
  return (lineEnd > head.length / 2 ? head.slice(0, lineEnd) : head.replace(/\uFFFD$/, '')) + CUT;
}

export function printed(output: Payload): string {
  const text = JSON.stringify(output);
  return text === '{}' ? '' : text;
}

export function isFollowUp({ prompt }: Payload): boolean {
  return typeof prompt === 'string' && prompt.startsWith(FOLLOW_UP_MARK);
}

/** What a reply can do at an event. After a tool nothing is refused, since some clients would drop its result. */
export type Moment = 'before_tool' | 'context' | 'stop' | 'notice';

export interface Parts {
  readonly reason?: string | undefined;
  readonly context?: string | undefined;
  readonly notice?: string | undefined;
}

/** Folds what the moment cannot carry into what it can. */
export function partsOf(moment: Moment | undefined, reply: HookReply, limit: number): Parts {
  const { deny, context } = reply;
  const notice = fitted(limit, reply.notice);
  if (moment === 'notice' || moment === undefined) return { notice };
  if (moment === 'context' || (moment === 'before_tool' && !deny))
    return { context: fitted(limit, deny, context), notice };
  if (deny) return { reason: fitted(limit, deny, context), notice };
  // Context at a stop would keep the turn going, so the person gets it.
  return { notice: notice ?? fitted(limit, context) };
}
