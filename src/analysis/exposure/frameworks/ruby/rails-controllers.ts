/** A Rails action, and the filters that run before it. */
import { attributeOf, lineageOf, valueOf, type Class, type Operand } from '../../evaluation/values.js';
import type { Host } from '../../framework.js';
import { asGuard, asSpelled, shown, written } from '../../guards.js';
import type { Guard } from '../../routers.js';
import { lastNameOf, partsOf, type Term } from '../../syntax/tree.js';
import { appliesTo } from '../resources.js';

const FILTER = /^(?:prepend_|append_)?(?:before|around)_(?:action|filter)$/;
// These fetch something for the action, whatever else their names say.
const LOADER = /^(?:set|find|load(?!_and)|store|track)_/;
const GUARD_MACRO = /^(?:http_basic_authenticate_with|(?:load_and_)?authorize_resource)$/;
const MACRO = /_(?:action|filter)$|^allow_unauthenticated_access$/;

/** The calls in a class's body, and in a concern's `included` block, that bear on filters. */
function macrosOf(body: Term): Term[] {
  return partsOf(body).flatMap((part) => {
    const name = lastNameOf(part);
    if (name === 'included') return partsOf(part).flatMap(macrosOf);
    return MACRO.test(name) || GUARD_MACRO.test(name) ? part : [];
  });
}

function filtersOf(controller: Class, action: string, host: Host): Guard[] {
  const filters = new Map<string, Guard>();
  const macros = lineageOf(controller)
    .toReversed()
    .flatMap(({ term, scope }) => macrosOf(term).map((each) => host.callAt(each, scope.top)));
  for (const macro of macros) {
    const given = GUARD_MACRO.test(macro.name) ? [asGuard(macro.at, { label: macro.name })] : macro.args.map(asSpelled);
    const applies = appliesTo(macro, action);
    const condition = [...macro.named].find(([key]) => key === 'if' || key === 'unless');
    if (applies && macro.name === 'allow_unauthenticated_access') filters.delete('require_authentication');
    for (const filter of given) {
      const name = shown(filter);
      if (FILTER.test(macro.name) || GUARD_MACRO.test(macro.name)) {
        // A filter that is declared again replaces the earlier one.
        filters.delete(name);
        const label = condition ? `${name}, ${condition[0]}: ${written(condition[1])}` : name;
        const certain = name.startsWith('require_') || GUARD_MACRO.test(name);
        if (applies && !LOADER.test(name)) filters.set(name, { ...filter, label, certain });
      } else if (applies && /^skip_(?:before|around)_/.test(macro.name)) {
        const skipped = filters.get(name);
        if (condition && skipped) filters.set(name, { ...skipped, label: `${name}, at times skipped` });
        else filters.delete(name);
      }
    }
  }
  return [...filters.values()];
}

export function actionOf(file: string, action: string, host: Host): { handlers: Operand[]; filters: Guard[] } {
  const symbol = host.snapshot
    .symbolsIn(file)
    .find(({ kind, name }) => kind === 'class' && name.endsWith('Controller'));
  const controller = valueOf(host.declared(symbol));
  if (controller.kind !== 'class') return { handlers: [], filters: [] };
  const handler = attributeOf(controller, action);
  return { handlers: handler ? [handler] : [], filters: filtersOf(controller, action, host) };
}
