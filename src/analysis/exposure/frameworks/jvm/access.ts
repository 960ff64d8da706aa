/** The annotations that restrict access in Spring and JAX-RS. */
import { lineageOf, type Class } from '../../evaluation/values.js';
import type { Host } from '../../framework.js';
import { asGuard, written } from '../../guards.js';
import type { Guard } from '../../routers.js';
import { marksOf, type Action } from '../controllers.js';

const ACCESS_RULE = /^(?:(?:Pre|Post)Authorize|Secured|RolesAllowed|DenyAll|Authenticated|Requires[A-Z]\w+)$/;
// These describe a route or open it, whatever their names suggest.
const NO_RULE = /^(?:Api|Operation|SecurityRequirement|SecurityScheme|Valid|PermitAll$)/;

export function guardsOf(type: Class, action: Action, host: Host): Guard[] {
  const own = marksOf(action.lineage, host);
  // A method's rule replaces its class's.
  const inherited = marksOf(lineageOf(type), host).filter(
    ({ name }) => !own.some((mark) => mark.name === name || mark.name === 'PermitAll'),
  );
  return [...inherited, ...own]
    .filter(({ name, at }) => !NO_RULE.test(name) && !/\("permitAll(?:\(\))?"\)/.test(written(at)))
    .map(({ name, at }) => asGuard(at, { certain: ACCESS_RULE.test(name) }));
}
