/** What a declaration stands for or takes the place of: its definition, its main part, the methods it overrides. */
import { Flag, type Declaration } from '../../facts/declaration.js';
import { environmentOf } from '../ancestors.js';
import { annotationType } from '../annotations.js';
import { EMPTY } from '../environment.js';
import type { Evaluator } from '../evaluator.js';
import { isNominalType } from '../lookup.js';
import { membersOfAncestor } from '../members.js';
import { haveSameParameters } from '../overloads.js';
import { declaredUnder, mainPartOf } from '../qualified-names.js';

/** Several are variants, such as one for each platform. None means that a dependency defines it. */
export function definitionsOf(ev: Evaluator, prototype: Declaration, from: string): Declaration[] {
  const announced = { declaration: prototype, environment: EMPTY };
  return declaredUnder(ev, prototype.context?.name ?? '', from).filter(
    (declaration) =>
      declaration.kind === prototype.kind &&
      !(declaration.flags & Flag.Prototype) &&
      (!(declaration.flags & prototype.flags & Flag.Overload) ||
        haveSameParameters(ev, announced, { declaration, environment: EMPTY })),
  );
}

export function declaredBy(ev: Evaluator, declaration: Declaration): Declaration[] {
  if (declaration.flags & Flag.Prototype) return definitionsOf(ev, declaration, declaration.origin.path);
  if (declaration.receiver && isNominalType(declaration)) {
    const extended = annotationType(ev, declaration.receiver, EMPTY);
    return extended.kind === 'instance' ? [extended.declaration] : [];
  }
  const main = mainPartOf(ev, declaration);
  return main === declaration ? [] : [main];
}

export function overriddenBy(ev: Evaluator, method: Declaration): Declaration[] {
  if (!method.owner) return [];
  const own = { declaration: method, environment: EMPTY };
  return ev.ancestries
    .get(method.owner)
    .order.slice(1)
    .flatMap((ancestor) => {
      const { type } = ancestor;
      if (type.kind !== 'instance') return [];
      const members = membersOfAncestor(ev, ancestor, type.declaration, method.name, false) ?? [];
      const environment = environmentOf(ev.ancestries.get(type.declaration), type);
      return members.filter(
        (declaration) =>
          declaration.kind === method.kind &&
          (!(declaration.flags & Flag.Overload) || haveSameParameters(ev, own, { declaration, environment })),
      );
    });
}
