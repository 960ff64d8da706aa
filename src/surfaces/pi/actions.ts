/** What a call of one of pi's tools means to Sextant. */
import { homedir } from 'node:os';
import { fileURLToPath } from 'node:url';
import type { FileEdit, FileRead, HookAction } from '../../app/hooks/events.js';
import type { Input, ToolCall, ToolResult } from './host.js';

const SHELLS = new Set(['bash', 'powershell']);

/** The file that pi opens for a path as a model or a person writes it. */
export function fileOf(written: string): string {
  const path = written.replace(/^@/, '').replace(/[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g, ' ');
  return path.startsWith('file://') ? fileURLToPath(path) : path.replace(/^~(?=[\\/]|$)/, () => homedir());
}

function countOf(value: unknown): number | undefined {
  return typeof value === 'number' && value >= 1 ? Math.floor(value) : undefined;
}

function readOf({ toolName, input }: ToolCall): FileRead | undefined {
  if (toolName !== 'read' || typeof input.path !== 'string') return undefined;
  return { file: fileOf(input.path), startLine: countOf(input.offset), lineCount: countOf(input.limit) };
}

function editsOf({ toolName, input }: ToolCall): FileEdit[] | undefined {
  if (typeof input.path !== 'string') return undefined;
  if (toolName === 'write') return [{ file: fileOf(input.path), action: 'write', oldTexts: [] }];
  if (toolName !== 'edit') return undefined;
  const pieces = (Array.isArray(input.edits) ? input.edits : [input]) as readonly (Input | null)[];
  const oldTexts = pieces.map((piece) => piece?.oldText).filter((text) => typeof text === 'string');
  return [{ file: fileOf(input.path), action: 'change', oldTexts }];
}

function commandOf({ toolName, input }: ToolCall): string | undefined {
  return SHELLS.has(toolName) && typeof input.command === 'string' ? input.command : undefined;
}

export function actionBefore(call: ToolCall): HookAction | undefined {
  const [read, edits, command] = [readOf(call), editsOf(call), commandOf(call)];
  // A script's read costs the model no context, so there is no reason to turn it back.
  if (read && call.parentToolCallId === undefined) return { kind: 'before_read', read };
  if (edits) return { kind: 'before_edit', edits };
  return command === undefined ? undefined : { kind: 'before_shell', command };
}

export function actionAfter(result: ToolResult, isOwnTool: boolean): HookAction | undefined {
  const [read, edits, command] = [readOf(result), editsOf(result), commandOf(result)];
  // A command that fails may still have changed files.
  if (command !== undefined) return { kind: 'after_shell', command };
  if (result.isError) return undefined;
  if (edits) return { kind: 'after_edit', edits };
  if (isOwnTool) return { kind: 'after_tool', tool: result.toolName, args: result.input };
  if (!read) return undefined;
  const cut = result.details?.truncation;
  if (!cut?.truncated) return { kind: 'after_read', read };
  return cut.outputLines > 0 ? { kind: 'after_read', read: { ...read, lineCount: cut.outputLines } } : undefined;
}
