/** A chat whose client uses a team server, where its memory then is. */
import type { Turn } from '../../analysis/memory/offload/turns.js';

export interface RemoteFact {
  readonly subject: string;
  readonly predicate: string;
  readonly object: string;
  /** Whether the code that it is about has changed. */
  readonly flagged: boolean;
}

/** Each rejects in a few seconds if the server is away. */
export interface TeamChat {
  register(): Promise<void>;
  /** The newest first. These two register the chat too. */
  facts(limit: number): Promise<{ readonly facts: readonly RemoteFact[]; readonly total: number }>;
  offload(turns: readonly Turn[]): Promise<void>;
}

/** Undefined when that client's tools are answered on this machine. */
export type TeamChatFinder = (root: string, client: string, chat: string) => Promise<TeamChat | undefined>;
