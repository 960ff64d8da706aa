/** Sextant's hooks in a client's settings. Invariant: other hooks stay, even in a group with one of Sextant's. */
import { InputError } from '../../../workspace/input-error.js';
import { withoutValue, type Addition } from '../addition.js';
import { edit, isTable, valueAt, type KeyPath, type Table } from '../formats/format.js';
import { JSONC } from '../formats/jsonc.js';
import type { Installation } from '../installation.js';
import { hookCallOf, hookCommand, type HookCall } from './command.js';
import type { HookTable, Subscription } from './setups.js';

export interface OwnHook {
  readonly event: string;
  readonly call: HookCall;
  readonly hook: Table;
  readonly matcher: unknown;
  /** Of its item in the event's list, or of the hook itself if it shares that item. */
  readonly path: KeyPath;
  readonly isShared: boolean;
}

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function ownHooksIn(text: string): OwnHook[] {
  const { hooks } = JSONC.parse(text);
  return Object.entries(isTable(hooks) ? hooks : {}).flatMap(([event, items]) =>
    listOf(items).flatMap((item, index) => {
      if (!isTable(item)) return [];
      const group = item.hooks === undefined ? [item] : listOf(item.hooks);
      const isShared = group.length > 1;
      return group.flatMap((hook, at): OwnHook[] => {
        const call = isTable(hook) && hookCallOf(hook.command);
        const path = ['hooks', event, index, ...(isShared ? ['hooks', at] : [])];
        return call ? [{ event, call, hook, matcher: item.matcher, path, isShared }] : [];
      });
    }),
  );
}

/** `old` keeps what the user set in it, such as a longer time limit. */
export function itemFor(
  table: HookTable,
  client: string,
  installation: Installation,
  { event, matcher, seconds }: Subscription,
  old: Table = {},
): Table {
  const command = hookCommand(installation, client, event, table.windowsShell);
  const timeout = old.timeout ?? seconds * (table.countsMilliseconds ? 1000 : 1);
  if (table.isFlat) return { ...old, command, matcher, timeout };
  return { matcher, hooks: [{ type: 'command', ...old, command, timeout }] };
}

function withoutHooks(text: string, isUnwanted: (own: OwnHook, all: readonly OwnHook[]) => boolean): string {
  const all = ownHooksIn(text);
  const own = all.find((each) => isUnwanted(each, all));
  if (own === undefined) return text;
  const list = own.path.slice(0, -1);
  const isLast = listOf(valueAt(JSONC.parse(text), list)).length === 1;
  return withoutHooks(isLast ? withoutValue(JSONC, text, list) : JSONC.remove(text, own.path), isUnwanted);
}

export function hooksAddition(table: HookTable, client: string, installation: Installation): Addition {
  const subscribe = (text: string, subscription: Subscription): string => {
    const path = ['hooks', subscription.event];
    const old = ownHooksIn(text).find(({ event }) => event === subscription.event);
    const item = itemFor(table, client, installation, subscription, old?.hook);
    if (old) return edit(JSONC, text, old.path, item);
    const items = valueAt(JSONC.parse(text), path);
    if (items === undefined) return edit(JSONC, text, path, [item]);
    if (Array.isArray(items)) return edit(JSONC, text, [...path, items.length], item);
    throw new InputError('bad_file', `has an unexpected kind of value at ${path.join('.')}`);
  };
  const isSpare = (own: OwnHook, all: readonly OwnHook[]): boolean =>
    own.isShared ||
    all.find(({ event }) => event === own.event) !== own ||
    !table.subscriptions.some(({ event }) => event === own.event);
  return {
    name: 'hooks',
    blank: table.isFlat ? '{ "version": 1, "hooks": {} }\n' : JSONC.blank,
    add(text) {
      const tidy = withoutHooks(text, isSpare);
      const lacksVersion = table.isFlat && JSONC.parse(tidy).version === undefined;
      return table.subscriptions.reduce(subscribe, lacksVersion ? edit(JSONC, tidy, ['version'], 1) : tidy);
    },
    remove(text) {
      const left = withoutHooks(text, () => true);
      if (left === text || !table.isFlat) return left;
      if (/^\s*\{\s*"version": 1,?\s*\}\s*$/.test(left)) return '';
      // Cursor refuses a file without this table.
      return JSONC.parse(left).hooks === undefined ? edit(JSONC, left, ['hooks'], {}) : left;
    },
  };
}
