/** What the routers that follow Express's conventions have in common. */
import { itemsOf, knownText, routerOf, textOf, valueOf, type Operand } from '../../evaluation/values.js';
import type { Call } from '../../framework.js';
import type { Router } from '../../routers.js';

export const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'options', 'head', 'all'];

export function methodsOf(verb: string): string[] | undefined {
  return verb === 'all' ? undefined : [verb];
}

/** The last of `chain` handles the request, and the others come before it. */
export function addRoute(
  router: Router,
  { at }: Call,
  methods: readonly string[] | undefined,
  names: readonly string[],
  chain: readonly Operand[],
): void {
  const all = chain.flatMap((each) => itemsOf(each));
  for (const name of names) router.add({ at, methods, name, handlers: all.slice(-1), guards: all.slice(0, -1) });
}

export function pathsOf(operand: Operand | undefined): string[] {
  return itemsOf(operand).map((each) => textOf(each));
}

/** An unknown first argument may be a path or middleware, and only its name tells. */
function isNamedLikePath(operand: Operand | undefined): boolean {
  const written = operand?.source.textOf(operand.term) ?? '';
  return (
    valueOf(operand).kind !== 'function' && /(?:prefix|path|url|base|root|route)$/i.test(written) && !routerOf(operand)
  );
}

/** `use(path?, ...middleware)`, where a router among the middleware is mounted. */
export function use(router: Router, { args }: Call): void {
  const [first, ...others] = args;
  const hasPath = knownText(itemsOf(first)[0]) !== undefined || (others.length > 0 && isNamedLikePath(first));
  for (const prefix of hasPath ? pathsOf(first) : ['']) {
    for (const each of (hasPath ? others : args).flatMap((operand) => itemsOf(operand))) {
      const child = routerOf(each);
      const value = valueOf(each);
      // A function of four parameters handles errors, and sees no request before its route does.
      const handlesErrors = value.kind === 'function' && value.closure.term.parameters.length === 4;
      if (child) router.mount(child, { prefix });
      else if (!handlesErrors) router.use([each], prefix);
    }
  }
}
