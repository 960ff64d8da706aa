/** A Rails action, and the filters that run before it. */
import type { CodeSymbol } from '../../../graph/model.js';
import { isGuard } from '../guards.js';
import { lineageOf } from './controllers.js';
import type { Reader } from './reader.js';
import { appliesTo } from './resources.js';
import { blockOf, option, positional, written, type Term } from './syntax/term.js';

const FILTER = /^(?:prepend_|append_)?(?:before|around)_(?:action|filter)$/;
// These fetch something for the action, whatever else their names say.
const LOADER = /^(?:set|find|load(?!_and)|store|track)_/;
const GUARD_MACRO = /^(?:http_basic_authenticate_with|(?:load_and_)?authorize_resource)$/;

/** The calls in a class's body, and in a concern's `included` block. */
function macrosOf({ parts }: Term): Term[] {
  return parts.flatMap((part) => {
    if (part.kind === 'other') return macrosOf(part);
    const block = part.name === 'included' ? blockOf(part) : undefined;
    return block ? macrosOf(block) : part.kind === 'call' || part.kind === 'name' ? [part] : [];
  });
}

function filtersOf(controller: CodeSymbol, action: string, reader: Reader): string[] {
  const filters = new Map<string, string>();
  for (const macro of lineageOf(controller, reader).reverse().flatMap(macrosOf)) {
    const names = positional(macro).map((term) => (term.kind === 'text' ? term.name : written(term)));
    const applies = appliesTo(macro, action);
    if (FILTER.test(macro.name) || GUARD_MACRO.test(macro.name)) {
      const condition = macro.parts.find(({ kind, name }) => kind === 'pair' && (name === 'if' || name === 'unless'));
      // A filter that is declared again replaces the earlier one.
      for (const name of FILTER.test(macro.name) ? names : [macro.name]) {
        filters.delete(name);
        const mayRefuse = isGuard(name) || name.startsWith('require_') || GUARD_MACRO.test(name);
        if (applies && mayRefuse && !LOADER.test(name))
          filters.set(name, condition ? `${name}, ${written(condition)}` : name);
      }
    } else if (applies && macro.name === 'allow_unauthenticated_access') filters.delete('require_authentication');
    else if (applies && /^skip_(?:before|around)_/.test(macro.name))
      for (const name of names) {
        if (!option(macro, 'if', 'unless')) filters.delete(name);
        else if (filters.has(name)) filters.set(name, `${name}, at times skipped`);
      }
  }
  return [...filters.values()];
}

export function actionOf(
  file: string,
  action: string,
  reader: Reader,
): { handler: CodeSymbol | undefined; filters: string[] } {
  const controller = reader.snapshot
    .symbolsIn(file)
    .find(({ kind, name }) => kind === 'class' && name.endsWith('Controller'));
  return {
    handler: reader.methodOf(controller, action),
    filters: controller ? filtersOf(controller, action, reader) : [],
  };
}
