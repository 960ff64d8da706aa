/** How one agent's client spells its hooks. All of this runs before every edit, so it imports nothing heavy. */
import type { HookEvent, HookReply } from '../../app/hooks/events.js';

export type Payload = Readonly<Record<string, unknown>>;

export interface HookClient {
  /** Undefined for what is no concern of Sextant's. It throws for a payload that lacks what the event must have. */
  read(eventName: string, payload: Payload): HookEvent | undefined;
  /** What to print, which may be empty. The exit code is always 0. */
  write(eventName: string, payload: Payload, reply: HookReply): string;
}
