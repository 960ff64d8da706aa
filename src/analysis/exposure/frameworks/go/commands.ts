/** Commands that are struct literals, whose fields may also be set afterwards. */
import { textOf } from '../../evaluation/values.js';
import type { Call } from '../../framework.js';
import type { Router, RouterType } from '../../routers.js';

export function commandOf(
  type: RouterType,
  { named, host, at }: Call,
  nameField: string,
  actions: readonly string[],
): Router {
  // What follows the name describes the arguments.
  const command = host.registry.router(type, 'root', textOf(named.get(nameField)).split(' ')[0]);
  for (const [name, field] of named) command.fields.set(name, field);
  command.add({
    at,
    name: '',
    needsHandler: true,
    get handlers() {
      return actions.flatMap((action) => command.fields.get(action) ?? []);
    },
  });
  return command;
}
