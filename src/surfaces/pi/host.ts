/** The part of pi's extension API that Sextant uses. What older versions of pi lack is optional. */
import type { InputSchema } from '../../app/types.js';

export type Input = Readonly<Record<string, unknown>>;

export interface PiContext {
  readonly cwd: string;
  readonly sessionManager: { getSessionId(): string; getSessionFile?(): string | undefined };
  readonly ui: {
    notify(message: string, level: 'info' | 'warning' | 'error'): void;
    setStatus(key: string, text: string | undefined): void;
  };
}

export interface TextPart {
  readonly type: 'text';
  readonly text: string;
}

export interface PiMessage {
  readonly customType: string;
  readonly content: string;
  /** Whether the person sees it too. */
  readonly display: boolean;
}

export interface ToolCall {
  readonly toolName: string;
  readonly toolCallId: string;
  /** Set when a script made the call, and so gets the result in place of the model. */
  readonly parentToolCallId?: string;
  readonly input: Input;
}

export interface ToolResult extends ToolCall {
  readonly content: readonly unknown[];
  readonly structuredContent?: unknown;
  readonly details?: { readonly truncation?: { readonly truncated: boolean; readonly outputLines: number } };
  readonly isError: boolean;
}

/** Each event, and what its handler may return. */
export interface PiEvents {
  session_start: [unknown, never];
  session_compact: [unknown, never];
  session_tree: [unknown, never];
  before_agent_start: [unknown, { message: PiMessage }];
  tool_call: [ToolCall, { block: true; reason: string }];
  tool_result: [ToolResult, Pick<ToolResult, 'content' | 'structuredContent'>];
  turn_end: [{ readonly entries?: readonly unknown[] }, never];
  agent_end: [{ readonly messages: readonly { readonly role: string; readonly stopReason?: string }[] }, never];
  agent_before_settle: [
    { readonly entries: readonly unknown[]; readonly outcome: string },
    { entries: readonly unknown[]; continue: true },
  ];
}

export type Handler<Name extends keyof PiEvents> = (
  event: PiEvents[Name][0],
  context: PiContext,
) => Promise<PiEvents[Name][1] | void> | void;

export interface PiTool {
  readonly name: string;
  readonly label: string;
  readonly description: string;
  readonly parameters: InputSchema;
  readonly defaultActive?: boolean;
  readonly annotations?: Readonly<Record<string, boolean>>;
  /** It fails by throwing. */
  execute(
    id: string,
    args: Input,
    signal: AbortSignal | undefined,
    onUpdate: unknown,
    context: PiContext,
  ): Promise<{ content: TextPart[]; details: object }>;
}

export interface PiApi {
  on<Name extends keyof PiEvents>(name: Name, handler: Handler<Name>): void;
  registerTool(tool: PiTool): void;
  registerCommand(
    name: string,
    command: { description: string; handler(args: string, context: PiContext): Promise<void> },
  ): void;
  registerFlag(name: string, flag: { description: string; type: 'boolean'; default: boolean }): void;
  getFlag(name: string): boolean | string | undefined;
  sendMessage(message: PiMessage, options: { deliverAs: 'followUp'; triggerTurn: true }): void;
  getActiveTools?(): string[];
  setActiveTools?(names: string[]): void;
}
