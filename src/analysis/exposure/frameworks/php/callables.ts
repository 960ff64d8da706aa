/** PHP's ways to name a class and a handler. */
import { isType } from '../../../../graph/hierarchy.js';
import {
  attributeOf,
  itemsOf,
  knownText,
  text,
  valueOf,
  wordOf,
  type Class,
  type Operand,
} from '../../evaluation/values.js';
import type { Host } from '../../framework.js';

/** A class that is named in a string, as `Admin\UserController` is. */
function classNamed(segments: readonly string[], host: Host): Operand | undefined {
  const named = host.snapshot
    .symbolsNamed(segments.at(-1) ?? '', (file) => file.family === 'php' && !file.isTest)
    .filter(isType);
  const fitting = named.filter(({ file }) => `/${file.path}`.endsWith(`/${segments.join('/')}.php`));
  const found = fitting.length > 0 ? fitting : named;
  return found.length === 1 ? host.declared(found[0]) : undefined;
}

/** From `Name::class` or a string. */
export function classOf(
  operand: Operand | undefined,
  host: Host,
  namespace: readonly string[] = [],
): Class | undefined {
  if (!operand) return undefined;
  const { source, term, from } = operand;
  const [name, file] = [knownText(operand), host.load(source.path)];
  const isLiteral = term.op === 'member' && term.name === 'class' && file;
  const spelled = name ? classNamed([...namespace, ...name.split('\\')], host) : undefined;
  const value = valueOf(isLiteral ? host.evaluate(term.object, file) : spelled);
  return value.kind === 'class' ? value : classOf(from, host);
}

export interface Callable {
  readonly type?: Class | undefined;
  readonly name: string;
  readonly handlers: readonly Operand[];
}

export function methodOf(type: Class | undefined, name: string): Callable {
  const method = type && attributeOf(type, name);
  return { type, name, handlers: method ? [method] : [] };
}

/** A closure, `[Name::class, 'method']`, `'Name@method'`, `Name::class . ':method'` or an invokable class. */
export function callableOf(operand: Operand | undefined, host: Host, namespace: readonly string[] = []): Callable {
  if (operand?.value.kind === 'function') return { name: '', handlers: [operand] };
  const spelled =
    operand &&
    knownText(operand)
      ?.split(/[@:]+/)
      .map((name) => ({ ...operand, value: text(name) }));
  const [type, method] = operand?.parts ?? spelled ?? itemsOf(operand);
  return methodOf(classOf(type, host, namespace), wordOf(method).replace(/^[@:]+/, '') || '__invoke');
}
