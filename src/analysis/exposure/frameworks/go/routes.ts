/** What Go's routers have in common. */
import { callOf, externalName, routerOf, textOf, type Operand } from '../../evaluation/values.js';
import { verbsOf, type Guard, type Router, type RouterType } from '../../routers.js';

export const VERBS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS', 'CONNECT', 'TRACE'];
export const CAPITALIZED_VERBS = VERBS.map((verb) => verb.charAt(0) + verb.slice(1).toLowerCase());

/** Matches a call of any of these methods. */
export function callsOf(type: RouterType, ...others: string[]): RegExp {
  return new RegExp(`\\.(?:${[...verbsOf(type), ...others].join('|')})\\(`);
}

/** The router inside a handler such as `auth(http.StripPrefix("/api", mux))`, and what is on the way to it. */
export function routerInside(
  handler: Operand | undefined,
): { router: Router; prefix: string; guards: Guard[] } | undefined {
  const call = callOf(handler);
  const router = routerOf(handler);
  // Middleware may return what it wraps, or a function that passes it on, so the arguments are looked at first.
  const inner = call?.args.map(routerInside).find(Boolean);
  if (!handler || !call || !inner || (router && router !== inner.router))
    return router && { router, prefix: '', guards: [] };
  if (externalName(call.callee) === 'net/http.StripPrefix')
    return { ...inner, prefix: textOf(call.args[0]).replace(/\/$/, '') + inner.prefix };
  return { ...inner, guards: [call.callee, ...inner.guards] };
}

/** A handler that is a router sees the whole path, less what is stripped on the way. */
export function mountHandler(parent: Router, handler: Operand | undefined, prefix = ''): boolean {
  const inner = routerInside(handler);
  if (inner) parent.mount(inner.router, { prefix: prefix || inner.prefix, guards: inner.guards });
  return inner !== undefined;
}
