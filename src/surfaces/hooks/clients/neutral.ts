/** The client `sextant`, for any other agent: its payload is a `HookEvent`, and it prints the `HookReply`. */
import type { HookEvent } from '../../../app/hooks/events.js';
import { isObject } from '../../../workspace/strings/json.js';
import type { HookClient } from '../hook-client.js';
import { requiredText } from './payload.js';

type Check = readonly [fits: (value: unknown) => boolean, expected: string];

const isText = (value: unknown): boolean => typeof value === 'string' && value !== '';
const isCount = (value: unknown, least: number): boolean =>
  value === undefined || (typeof value === 'number' && Number.isInteger(value) && value >= least);
const isListOf = (value: unknown, fits: Check[0]): boolean => Array.isArray(value) && value.every(fits);

const TEXT: Check = [isText, 'text'];
const FLAG: Check = [(value) => typeof value === 'boolean', 'true or false'];
const READ: Check = [
  (read) => isObject(read) && isText(read.file) && isCount(read.startLine, 1) && isCount(read.lineCount, 0),
  '{file, startLine?, lineCount?}, with lines from 1',
];
const isEdit = (edit: unknown): boolean =>
  isObject(edit) &&
  isText(edit.file) &&
  (edit.action === 'write' || edit.action === 'change' || edit.action === 'delete') &&
  isListOf(edit.oldTexts, (text) => typeof text === 'string');
const EDITS: Check = [(edits) => isListOf(edits, isEdit), 'a list of {file, action: write|change|delete, oldTexts}'];

const FIELDS: Readonly<Record<HookEvent['kind'], Readonly<Record<string, Check>>>> = {
  start: { isEmptied: FLAG },
  prompt: {},
  before_read: { read: READ },
  after_read: { read: READ },
  before_edit: { edits: EDITS },
  after_edit: { edits: EDITS },
  before_shell: { command: TEXT },
  after_shell: { command: TEXT },
  after_tool: { tool: TEXT, args: [isObject, 'an object'] },
  stop: { isContinuation: FLAG },
  compact: { transcript: [(file) => file === undefined || isText(file), 'the path of a file'] },
  allow_edit: { file: TEXT },
  toggle: { what: [(what) => what === 'all' || what === 'context', '"all" or "context"'] },
};

export const neutral: HookClient = {
  read(eventName, payload) {
    const kind = payload.kind ?? eventName;
    const fields = Object.entries(FIELDS).find(([name]) => name === kind)?.[1];
    if (fields === undefined)
      throw new Error(`${JSON.stringify(kind)} is no event; use one of ${Object.keys(FIELDS).join(', ')}`);
    for (const [key, [fits, expected]] of Object.entries(fields))
      if (!fits(payload[key])) throw new Error(`the payload's "${key}" must be ${expected}`);
    requiredText(payload, 'cwd');
    // A person's command may be for every session.
    const session =
      kind === 'allow_edit' || kind === 'toggle' ? (payload.session ?? '') : requiredText(payload, 'session');
    return { ...payload, kind, session } as HookEvent;
  },
  write: (_eventName, _payload, reply) => JSON.stringify(reply),
};
