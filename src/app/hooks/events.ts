/** What an agent's client tells Sextant, and what it is told back, in no client's own spelling. */
import type { HookSwitches } from '../../workspace/hook-switches.js';

/** Files are absolute, or relative to the event's `cwd`. */
export interface FileEdit {
  readonly file: string;
  /** `write` replaces the whole file, or creates it. */
  readonly action: 'write' | 'change' | 'delete';
  /** For `change`: the pieces of the present text that are replaced. Empty when the client does not say. */
  readonly oldTexts: readonly string[];
  /** Whether every occurrence of them is replaced. */
  readonly replacesAll?: boolean | undefined;
}

export interface FileRead {
  readonly file: string;
  /** From 1. The default is the first line. */
  readonly startLine?: number | undefined;
  /** The default is to the end. */
  readonly lineCount?: number | undefined;
}

export type HookAction =
  /** `isEmptied` when the model has lost what it read, as after compaction. */
  | { readonly kind: 'start'; readonly isEmptied: boolean }
  /** The user has spoken, so a turn begins. `isMute` when the reply cannot reach the model. */
  | { readonly kind: 'prompt'; readonly isMute?: boolean | undefined }
  | { readonly kind: 'before_read'; readonly read: FileRead }
  | { readonly kind: 'after_read'; readonly read: FileRead }
  | { readonly kind: 'before_edit'; readonly edits: readonly FileEdit[] }
  | { readonly kind: 'after_edit'; readonly edits: readonly FileEdit[] }
  | { readonly kind: 'before_shell'; readonly command: string }
  | { readonly kind: 'after_shell'; readonly command: string }
  /** One of Sextant's own, without the client's prefix. */
  | { readonly kind: 'after_tool'; readonly tool: string; readonly args: Readonly<Record<string, unknown>> }
  /** `isContinuation` when a stop hook has already kept this turn going. */
  | { readonly kind: 'stop'; readonly isContinuation: boolean }
  /** `transcript` is the file in which the client keeps the chat. */
  | { readonly kind: 'compact'; readonly transcript?: string | undefined }
  /** A person's commands. Without a session, they reach every session of the worktree. */
  | { readonly kind: 'allow_edit'; readonly file: string }
  | { readonly kind: 'toggle'; readonly what: 'all' | 'context' };

export type HookEvent = HookAction & {
  readonly session: string;
  /** As `sextant mcp install --only` spells it. */
  readonly client?: string | undefined;
  /** A subagent, which has read only what it read itself. */
  readonly agent?: string | undefined;
  readonly cwd: string;
  /** The client's id of the tool call, by which a hook that fires twice is answered once. */
  readonly call?: string | undefined;
  /** They come before any configuration. Sent with every event, they outlast a server that exits. */
  readonly switches?: HookSwitches | undefined;
};

/** An empty one lets the agent go on, and says nothing. */
export interface HookReply {
  /** Why the call is refused. For `stop`, why the turn should go on. */
  readonly deny?: string | undefined;
  /** For the model. */
  readonly context?: string | undefined;
  /** For the person. */
  readonly notice?: string | undefined;
  /** Why the event could not be answered. `sendHookEvent` turns it into the fields above. */
  readonly failure?: string | undefined;
  /** What this session has brought in and not yet put right, for a status line. */
  readonly counts?: { readonly blockers: number; readonly advisories: number } | undefined;
}
